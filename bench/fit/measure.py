"""Prints the range of the true noise in folders of real pairs, beside that of the simulator."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

import simulator
from arrays import Array
from scenes import Photographs
from simulator import Kind, Pair
from spectra import octaves

FIGURES = ["deviation", "octave 1", "octave 2", "octave 3", "colour 0", "colour 3", "across/down"]


def figures_of(pair: Pair) -> Array:
    """The deviation; the first plane's densities, and the next one's, over the first's finest."""
    noise = np.moveaxis(pair.noisy - pair.clean, 2, 0)
    densities, anisotropies = octaves(noise, 4)
    relative = densities / densities[0, 0]
    colour = relative[1, [0, 3]] if len(noise) > 1 else [np.nan] * 2
    return np.array([noise.std(), *relative[0, 1:], *colour, np.exp(anisotropies[0, 0])])


def real_pairs(folder: Path) -> Iterator[Pair]:
    for noisy in sorted(folder.glob("*.noisy.*")):
        files = noisy, noisy.with_name(noisy.name.replace(".noisy.", ".clean."))
        yield Pair(*(np.atleast_3d(np.asarray(Image.open(file), np.float32)) for file in files))


def print_row(name: str, pairs: list[Pair]) -> None:
    columns = (column[~np.isnan(column)] for column in np.array(list(map(figures_of, pairs))).T)
    cells = (f"{each.min():.2g} to {each.max():.3g}" if each.size else "" for each in columns)
    print(f"| {name} | {' | '.join(cells)} |")


def report(photographs: Photographs, real: Path) -> None:
    print(f"| | {' | '.join(FIGURES)} |\n|{'---|' * (len(FIGURES) + 1)}")
    for folder in sorted(real.iterdir()):
        if pairs := list(real_pairs(folder)):
            print_row(folder.name, pairs)
    kinds: list[Kind] = [simulator.Simulator.camera, simulator.Simulator.microscope]
    for kind in kinds:
        pairs = [simulator.nth(number, [kind], photographs) for number in range(200)]
        print_row(f"Simulated {kind.__name__}", pairs)

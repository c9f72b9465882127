"""A recipe through the atomsmith command: the whole process, files included."""

import re
import subprocess
from pathlib import Path

import numpy as np
from recipe import Array, Measured, Recipe, best_time, rmse
from scipy.io import mmread

COMMAND = Path(__file__).parent.parent / "build/native/bin/atomsmith"


def saved(recipe: Recipe, name: str, array: Array) -> Path:
    path = recipe.folder / f"{name}.npy"
    np.save(path, array.squeeze(2) if array.shape[2:] == (1,) else array)
    return path


def timed(recipe: Recipe, *arguments: str | Path) -> float:
    line = [COMMAND, recipe.call, *arguments, "--threads=1", "--json"]
    for name, value in recipe.options.items():
        line.append(f"--{re.sub('([A-Z])', r'-\1', name).lower()}={value}")
    return best_time(lambda: subprocess.run(line, check=True, stdout=subprocess.DEVNULL))[0]


def error_under_omp(recipe: Recipe, dictionary: Array) -> float:
    """Everyone's dictionaries are scored by the same coder."""
    signals = recipe["unseen" if "unseen" in recipe.arrays else "signals"]
    codes = recipe.folder / "scored.mtx"
    line = [COMMAND, "encode", saved(recipe, "signals", signals), "-o", codes, "--json"]
    line += ["--dictionary", saved(recipe, "scored", dictionary)]
    line += [f"--sparsity={recipe.options['sparsity']}"]
    subprocess.run(line, check=True, stdout=subprocess.DEVNULL)
    return rmse(mmread(codes) @ dictionary, signals)


def run(recipe: Recipe) -> Measured:
    output = recipe.folder / "output.npy"
    if recipe.call == "learn":
        seconds = timed(recipe, saved(recipe, "signals", recipe["signals"]), "-o", output)
        return seconds, error_under_omp(recipe, np.load(output))
    if recipe.call == "encode":
        signals, dictionary = (saved(recipe, n, recipe[n]) for n in ("signals", "dictionary"))
        codes = output.with_suffix(".mtx")
        seconds = timed(recipe, signals, "--dictionary", dictionary, "-o", codes)
        return seconds, rmse(mmread(codes) @ recipe["dictionary"], recipe["signals"])

    def restore(i: int) -> tuple[float, Array]:
        arguments = [saved(recipe, "image", recipe.arrays["image"][i]), "-o", output]
        if recipe.call == "inpaint":
            arguments += ["--mask", saved(recipe, "mask", recipe.arrays["mask"][i])]
        return timed(recipe, *arguments), np.load(output)

    return recipe.restore_pictures(restore)

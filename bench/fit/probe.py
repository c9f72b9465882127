"""Calls the core with other tables than it was built with. probe.cpp is the other end."""

import ctypes
import json
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from arrays import Array
from simulator import Pair
from tables import ROOT, Table


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(str(ROOT / "build/native/lib/libatomsmith_probe.so"))
    floats = np.ctypeslib.ndpointer(np.float32, flags="C_CONTIGUOUS")
    library.atomsmith_probe.argtypes = [ctypes.c_char_p, floats, floats]
    library.atomsmith_probe.restype = ctypes.c_char_p
    return library


def _call(picture: Array, **request: object) -> tuple[Any, Array]:
    samples = np.ascontiguousarray(picture, np.float32)
    output = np.concatenate([samples, samples])  # With room for what `measure` adds.
    text = json.dumps({"shape": samples.shape, **request}).encode()
    return json.loads(_library().atomsmith_probe(text, samples, output)), output


def table(name: str) -> Table:
    """As the core was built with it."""
    tables: dict[str, Table] = _call(np.zeros(1), call="tables")[0]
    return tables[name]


@dataclass
class Measurement:
    """The estimator's evidence beside the truth. Each array has a row for each channel or plane."""

    noise: Array
    """The true noise, divided by the steps and levels. NaN where the picture is noise-free."""
    levels: Array
    shading: Array
    """The part of the log level that depends on position, for all channels."""
    steps: Array
    white_sigmas: Array
    features: Array
    orientations: Array
    flat_densities: Array


def measure(pair: Pair, level_prior: Table, trust: Array) -> Measurement | None:
    """None if the estimator finds nothing to measure."""
    both = np.dstack([pair.noisy, pair.clean])
    reply, output = _call(both, call="measure", level_prior=level_prior, trust=trust.tolist())
    if reply is None:
        return None
    channels, height, width = reply.pop("shape")
    planes = output.ravel()[: (2 * channels + 1) * height * width].reshape(-1, height, width)
    noise, levels, shading = np.split(planes, [channels, 2 * channels])
    rest = {name: np.array(rows) for name, rows in reply.items()}
    return Measurement(noise, levels, shading, **rest)


def denoise(noisy: Array, sigma: float | None, recipe: Table, rules: Table) -> tuple[Array, int]:
    """The result, and the number of atoms in all its groups."""
    atoms, result = _call(noisy, call="denoise", sigma=sigma, recipe=recipe, scale_rules=rules)
    return result[: len(noisy)], atoms


def inpaint(damaged: Array, schedule: Table) -> Array:
    return _call(damaged, call="inpaint", inpainting_schedule=schedule)[1][: len(damaged)]

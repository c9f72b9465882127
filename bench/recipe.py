"""The job that the native benchmark has written down, and the rule by which it is timed."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Array = np.ndarray
Measured = tuple[float, float | None]
"""Seconds and quality."""


def whole_if_possible(number: str) -> int | float:
    return int(number[:-2]) if number.endswith(".0") else float(number)


@dataclass
class Recipe:
    folder: Path
    call: str
    options: dict[str, Any]
    arrays: dict[str, list[Array]]

    @staticmethod
    def read(folder: Path) -> "Recipe":
        stored = json.loads((folder / "recipe.json").read_text(), parse_float=whole_if_possible)
        arrays = {
            name: [np.fromfile(folder / a["file"], a["type"]).reshape(a["shape"]) for a in entries]
            for name, entries in stored["arrays"].items()
        }
        return Recipe(folder, stored["call"], stored["options"], arrays)

    def __getitem__(self, name: str) -> Array:
        return self.arrays[name][0]

    def restore_pictures(self, restore: Callable[[int], tuple[float, Array]]) -> Measured:
        """The mean time and PSNR, where `restore(i)` gives those seconds and picture i."""
        measured = []
        for i, clean in enumerate(self.arrays["clean"]):
            seconds, picture = restore(i)
            error = rmse(picture.reshape(clean.shape).clip(0, 255), clean)
            measured.append((seconds, 20 * np.log10(255 / error)))
        seconds, psnr = np.mean(measured, axis=0)
        return seconds, psnr


def rmse(a: Array, b: Array) -> float:
    return float(np.sqrt(np.mean(np.square(a.astype(np.float64) - b))))


def best_time[T](work: Callable[[], T]) -> tuple[float, T]:
    """The fastest of as many runs as start within a second, and the last result."""
    times: list[float] = []
    while sum(times) < 1:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result

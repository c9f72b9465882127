"""Pictures as the fitters hold them: height × width × channels, with white at 255."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

Array = NDArray[np.floating]
Random = np.random.Generator

OPPONENT: Array = np.array([[1, 1, 1], [1, 0, -1], [1, -2, 1]]) / np.sqrt([[3], [2], [6]])


def log_uniform(random: Random, low: float, high: float) -> float:
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def blurred(picture: Array, down: float, across: float | None = None) -> Array:
    """A Gaussian blur of each channel, with these deviations in pixels."""
    widths = (down, down if across is None else across, 0)
    return np.asarray(ndimage.gaussian_filter(picture, widths, truncate=3))


def resized(
    picture: Array, side: int, kernel: Image.Resampling = Image.Resampling.LANCZOS
) -> Array:
    planes = (Image.fromarray(plane) for plane in np.moveaxis(picture.astype(np.float32), 2, 0))
    return np.dstack([np.asarray(plane.resize((side, side), kernel)) for plane in planes])


def grey(picture: Array) -> Array:
    return np.asarray(picture.mean(axis=2, keepdims=True))


def as_bytes(picture: Array) -> Array:
    return np.clip(np.round(picture), 0, 255)


def white_noise(random: Random, like: Array) -> Array:
    return random.standard_normal(like.shape, dtype=np.float32)


def mean_square(values: Array) -> float:
    return float(np.mean(np.square(values, dtype=np.float64)))

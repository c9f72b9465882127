"""How well a fitted level explains the true noise, as a function of the trust in it."""

import numpy as np
from scipy import linalg

from arrays import Array
from probe import Measurement

FULL_TRUST: Array = np.ones(2)
GRID: Array = np.indices((5, 5)).reshape(2, -1).T / 4
"""Pairs of the trust in brightness and in position. The first is none, and the last is full."""


def _block_means(planes: Array) -> Array:
    """Of 8×8 pixels, in one row for each plane."""
    count, height, width = planes.shape
    whole = planes[:, : height // 8 * 8, : width // 8 * 8].reshape(count, height // 8, 8, -1, 8)
    return np.asarray(np.einsum("cyixj->cyx", whole).reshape(count, -1) / 64, np.float64)


def deviances(measured: Measurement) -> Array:
    """The Gaussian deviance for each pair in GRID, of a measurement with full trust.

    The level may take any scale in each channel. Noisier places count for more, as they do in the
    error of a denoised picture.
    """
    energies = _block_means((measured.noise * measured.levels) ** 2)
    known = ~np.isnan(energies).any(axis=0)
    if not energies[:, known].any():
        return np.zeros(len(GRID))
    shading = _block_means(measured.shading)[:, known]
    by_brightness = np.log(_block_means(measured.levels**2)[:, known]) / 2 - shading
    logs = 2 * (GRID[:, 0, None, None] * by_brightness + GRID[:, 1, None, None] * shading)
    energies = energies[:, known] + 1e-9
    weights = np.sqrt(energies) / np.sqrt(energies).sum(axis=1, keepdims=True)
    scales = np.log((weights * energies * np.exp(-logs)).sum(axis=2))
    return np.asarray((scales + (weights * logs).sum(axis=2)).mean(axis=1))


def paraboloid(values: Array) -> tuple[Array, Array]:
    """The slope at no trust and the Hessian of the quadratic that fits values on the GRID."""
    a, b = GRID.T
    terms = np.column_stack([a, b, a * a / 2, a * b, b * b / 2, np.ones_like(a)])
    weights = linalg.lstsq(terms, values)[0]
    return weights[:2], weights[[[2, 3], [3, 4]]]

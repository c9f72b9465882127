"""The spectrum of known noise, in the octaves of the core's noise model."""

import numpy as np
from scipy import fft

from arrays import Array


def octaves(noise: Array, count: int) -> tuple[Array, Array]:
    """The density and the log anisotropy of each opponent plane in each octave.

    The noise is channels × height × width, with NaN where there is none to measure.
    """
    known = ~np.isnan(noise)
    power = fft.dctn(np.where(known, noise, 0), norm="ortho") ** 2 / known.mean()
    _, height, width = noise.shape
    densities, anisotropies = [], []
    for octave in range(count):
        rows, columns = max(height >> octave, 2), max(width >> octave, 2)
        across, down, diagonal = (
            quarter.mean(axis=(1, 2)) + 1e-12
            for quarter in (
                power[:, : rows // 2, columns // 2 : columns],
                power[:, rows // 2 : rows, : columns // 2],
                power[:, rows // 2 : rows, columns // 2 : columns],
            )
        )
        densities.append(np.sqrt((across + down + diagonal) / 3))
        anisotropies.append(np.log(across / down) / 2)
    return np.column_stack(densities), np.column_stack(anisotropies)

"""Fluorescence microscopes: scanning ones with a photomultiplier, and wide-field ones."""

import numpy as np
from scipy import signal

from arrays import Array, Random, as_bytes, blurred, log_uniform, white_noise


def scan(random: Random, light: Array) -> tuple[Array, Array]:
    """Photons of random pulse height, an amplifier that lags along each line, and line offsets."""
    photons = light * log_uniform(random, 2, 150)
    counts = random.poisson(photons)
    spread = random.uniform(0.02, 0.5)
    pulses = random.gamma(counts / spread, spread)
    gain = random.uniform(80, 300) / photons.max()
    noisy, clean = gain * pulses, gain * photons
    noisy = noisy + log_uniform(random, 0.3, 5) * white_noise(random, light)
    if random.random() < 0.3:
        noisy = noisy + log_uniform(random, 0.2, 2) * white_noise(random, light[:, :1])
    lag = max(random.uniform(-0.5, 0.55), 0)
    noisy, clean = (signal.lfilter([1 - lag], [1, -lag], shot, axis=1) for shot in (noisy, clean))
    offset = random.uniform(0, 20)
    return noisy + offset, clean + offset


def wide_field(random: Random, light: Array) -> tuple[Array, Array]:
    """Out-of-focus haze, and a camera whose noise is spread over neighbouring pixels."""
    clean = light + random.uniform(0, 1.5) * blurred(light, random.uniform(5, 15))
    clean = random.uniform(5, 40) + clean / clean.max() * random.uniform(60, 220)
    shot = random.uniform(0, 1) ** 2
    noise = np.sqrt(1 - shot + shot * clean / clean.mean()) * white_noise(random, light)
    narrow = random.uniform(0.3, 0.9)
    noise = blurred(noise, narrow) + random.uniform(0, 1.5) * blurred(noise, random.uniform(1, 3))
    return clean + noise / noise.std() * log_uniform(random, 3, 20), clean


def micrograph(random: Random, specimen: Array) -> tuple[Array, Array]:
    """A noisy picture of a specimen that glows from 0 to about 1, and its expectation."""
    scanning = random.random() < 0.6
    light = blurred(specimen, random.uniform(0.5, 1.6) if scanning else random.uniform(1, 3))
    noisy, clean = (scan if scanning else wide_field)(
        random, light + log_uniform(random, 1e-3, 0.1)
    )
    if random.random() < 0.2:
        noisy, clean = np.rot90(noisy), np.rot90(clean)
    return (as_bytes(noisy), np.clip(clean, 0, 255)) if random.random() < 0.7 else (noisy, clean)

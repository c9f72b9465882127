"""A camera, from photons to a JPEG file."""

import io

import numpy as np
from PIL import Image
from scipy import ndimage

from arrays import OPPONENT, Array, Random, as_bytes, blurred, log_uniform, white_noise


def jpeg(picture: Array, quality: int, subsampling: int) -> Array:
    """Through a JPEG file. The subsampling is 0, 1 or 2 for 4:4:4, 4:2:2 or 4:2:0."""
    file = io.BytesIO()
    image = Image.fromarray(as_bytes(picture).astype(np.uint8).squeeze())
    image.save(file, "JPEG", quality=quality, subsampling=subsampling)
    return np.atleast_3d(np.asarray(Image.open(file), np.float32))


def bayer_pattern(side: int) -> Array:
    return np.tile(np.eye(3, dtype=np.float32)[[[0, 1], [1, 2]]], (side // 2, side // 2, 1))


def demosaicked(mosaic: Array) -> Array:
    """Green by gradient-corrected interpolation, then red and blue by their difference from it."""
    pattern = bayer_pattern(len(mosaic))
    taps = np.array([-1, 2, 2, 2, -1], np.float32) / 8
    guess = sum(ndimage.correlate1d(mosaic, taps, axis, mode="mirror") for axis in (0, 1))
    green = np.where(pattern[..., 1:2] > 0, mosaic, guess)
    differences = (mosaic - green) * pattern
    for axis in (0, 1):
        differences = ndimage.correlate1d(differences, [0.5, 1, 0.5], axis, mode="mirror")
    return np.asarray(green + differences)


def expose(random: Random, scene: Array) -> tuple[Array, Array]:
    """A noisy shot and its expectation, demosaicked, in colour and on a tone curve."""
    saturation = random.uniform(1, 1.9)
    colours = (saturation * np.eye(3) + (1 - saturation) / 3).astype(np.float32)
    balance = np.array([random.uniform(1.2, 2.4), 1, random.uniform(1.2, 2.6)], np.float32)
    light = blurred((scene / 255) ** 2.2, log_uniform(random, 0.3, 2)) * log_uniform(
        random, 0.2, 1.6
    )
    sensed = light @ np.linalg.inv(colours) / balance
    pattern = bayer_pattern(len(scene))
    raw = (sensed * pattern).sum(axis=2, keepdims=True)
    photon = log_uniform(random, 2.5e-4, 1e-2)
    variance = photon * raw + (photon * log_uniform(random, 0.7, 4)) ** 2
    toe, contrast = log_uniform(random, 0.003, 0.04), random.uniform(0, 0.8)

    def develop(mosaic: Array) -> Array:
        linear = demosaicked(mosaic * (pattern @ balance)[..., None]) @ colours
        floor = toe ** (1 / 2.2)
        tone = (np.maximum(linear + toe, toe / 4) ** (1 / 2.2) - floor) / (1 - floor)
        within = np.clip(tone, 0, 1)
        return np.asarray(255 * (tone + contrast * within * (1 - within) * (2 * within - 1)))

    return develop(raw + np.sqrt(variance) * white_noise(random, raw)), develop(raw)


def smooth(random: Random, noisy: Array, clean: Array) -> tuple[Array, Array]:
    """In-camera noise reduction, which thins the finest octaves where they hold no edge."""
    shots = [picture @ OPPONENT.T.astype(np.float32) for picture in (noisy, clean)]
    results = [np.zeros_like(noisy), np.zeros_like(noisy)]
    luma, chroma = log_uniform(random, 0.08, 1), log_uniform(random, 0.02, 0.6)
    reach = random.uniform(0.5, 0.9)
    threshold = log_uniform(random, 1, 10)
    effort = 1 + random.uniform(0, 1) * np.exp(-np.abs(shots[1][..., :1]) / 60)  # More in shadows.
    for octave in range(4):
        coarse = [blurred(shot, 0.85 * 2**octave) for shot in shots]
        details = [shot - rest for shot, rest in zip(shots, coarse, strict=True)]
        noise = threshold * np.square(details[0] - details[1]).mean(axis=(0, 1))
        edges = blurred(np.square(details[1]), 2**octave)
        kept = np.array([luma, chroma, chroma], np.float32) ** (reach**octave * effort)
        gain = (edges + kept * noise) / (edges + noise + 1e-9)
        results = [result + gain * detail for result, detail in zip(results, details, strict=True)]
        shots = coarse
    amount, radius = random.uniform(0, 1), random.uniform(0.7, 1.5)
    softness, colour_blur = random.uniform(0.3, 0.8), random.uniform(0.3, 1.3)

    # Some cameras hide the colour noise of shadows by draining their colour.
    shadows = max(random.uniform(-80, 120), 1e-3)
    vividness = np.clip((results[1] + shots[1])[..., :1] / shadows, 0.1, 1)

    def finish(planes: Array) -> Array:
        bright = planes[..., :1] + amount * (planes[..., :1] - blurred(planes[..., :1], radius))
        return (
            np.dstack(
                [blurred(bright, softness), vividness * blurred(planes[..., 1:], colour_blur)]
            )
            @ OPPONENT
        )

    return finish(results[0] + shots[0]), finish(results[1] + shots[1])


def photograph(random: Random, scene: Array) -> tuple[Array, Array]:
    """What a camera makes of a colour scene, and what the mean of many shots would be."""
    noisy, clean = expose(random, scene)
    if random.random() < 0.9:
        noisy, clean = smooth(random, noisy, clean)
    if random.random() < 0.85:
        noisy = jpeg(noisy, int(random.integers(70, 99)), int(random.choice([0, 1, 2, 2])))
    return as_bytes(noisy), np.clip(clean, 0, 255)

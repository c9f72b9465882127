"""Noisy pictures with their clean originals, of every kind that `denoise` should know."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import signal

import camera
import microscope
import scenes
from arrays import Array, Random, as_bytes, blurred, grey, log_uniform, resized, white_noise


@dataclass
class Pair:
    noisy: Array
    clean: Array
    white: Array | None = None
    """Each channel's deviation before clipping, if the noise is white and the same everywhere."""

    def crop(self, random: Random, side: int) -> "Pair":
        top, left = random.integers(len(self.noisy) - side + 1, size=2)
        square = np.s_[top : top + side, left : left + side]
        return Pair(self.noisy[square], self.clean[square], self.white)


class Simulator:
    """Makes square pairs. The same seed and side give the same ones."""

    def __init__(self, photographs: scenes.Photographs, seed: int, side: int) -> None:
        self._photographs = photographs
        self._random = np.random.default_rng(seed)
        self._side = side

    def clean(self) -> Pair:
        scene = as_bytes(self._scene(drawn=0.35))
        return Pair(scene, scene)

    def white(self) -> Pair:
        clean = self._scene()
        spread = 0.5 * self._chance(0.12) * self._random.standard_normal(clean.shape[2:])
        deviations = log_uniform(self._random, 3, 60) * np.exp(spread - spread.mean())
        noisy = clean + deviations * white_noise(self._random, clean)
        return Pair(as_bytes(noisy) if self._chance(0.3) else noisy, clean, deviations)

    def printed(self) -> Pair:
        clean = scenes.tinted(
            self._random, scenes.page(self._random, self._side), self._chance(0.15)
        )
        deviations = np.full(clean.shape[2], log_uniform(self._random, 4, 45))
        noisy = clean + deviations * white_noise(self._random, clean)
        return Pair(as_bytes(noisy) if self._chance(0.3) else noisy, clean, deviations)

    def clean_photograph(self) -> Pair:
        """Reduced, as most pictures on a screen are, which leaves detail in the finest octave."""
        zoom = log_uniform(self._random, 0.4, 1.3)
        scene = as_bytes(self._photographs.crop(self._random, self._side, self._chance(0.5), zoom))
        return Pair(scene, scene)

    def vignetted(self) -> Pair:
        """White noise that grows from one side to the other, or towards the corners."""
        clean = self._scene(drawn=0.05, plain=0.3)
        y, x = np.mgrid[: self._side, : self._side, :1][:2] * 2 / self._side - 1
        angle = self._random.uniform(0, 2 * np.pi)
        ramp = 0.5 + (x * np.cos(angle) + y * np.sin(angle)) / np.sqrt(8)
        field = ramp if self._chance(0.5) else (x * x + y * y) / 2
        level = 1 + log_uniform(self._random, 0.7, 14) * field
        return Pair(clean + level / level.mean() * self._noise(clean, 4, 30), clean)

    def blurred(self) -> Pair:
        """Gaussian noise after a blur, which may be wider one way."""
        clean = self._scene(drawn=0.03, plain=0.25)
        widths = [log_uniform(self._random, 0.45, 2)] * 2
        if self._chance(0.4):
            widths[self._random.integers(2)] = log_uniform(self._random, 0.2, 1.4)
        noise = blurred(white_noise(self._random, clean), *widths)
        return Pair(clean + log_uniform(self._random, 4, 25) * noise / noise.std(), clean)

    def smeared(self) -> Pair:
        """Noise that lags along the lines of a scan, on any subject."""
        clean = self._scene(drawn=0.03, plain=0.25)
        lag, axis = self._random.uniform(0.2, 0.65), int(self._random.integers(2))
        noise = signal.lfilter([np.sqrt(1 - lag**2)], [1, -lag], self._noise(clean, 4, 30), axis)
        return Pair(clean + noise, clean)

    def compressed(self) -> Pair:
        clean = self._scene(drawn=0.05)
        quality = int(self._random.integers(50, 96))
        noisy = clean + self._noise(clean, 6, 30)
        return Pair(camera.jpeg(noisy, quality, 2 * self._chance(0.7)), clean)

    def enlarged(self) -> Pair:
        clean = self._scene(round(self._side / log_uniform(self._random, 1.2, 4)), drawn=0.03)
        kernel = Image.Resampling(self._random.choice([1, 2, 3, 3]))
        noisy = resized(clean + self._noise(clean, 5, 35), self._side, kernel)
        return Pair(
            as_bytes(noisy) if self._chance(0.4) else noisy, resized(clean, self._side, kernel)
        )

    def photons(self) -> Pair:
        """Bare counts, from one photon in 14 pixels up, on a scale where the peak is 255."""
        cells = self._chance(0.3)
        scene = scenes.cells(self._random, self._side) if cells else self._scene(drawn=0) + 0.1
        rate = scene / scene.mean() * log_uniform(self._random, 0.07, 100)
        step = 255 / rate.max()
        return Pair(step * self._random.poisson(rate), step * rate)

    def night_sky(self) -> Pair:
        """Stars far above the noise, which has their own shot noise in it or not."""
        light = scenes.stars(self._random, self._side)
        deviation = log_uniform(self._random, 3, 20)
        photon = log_uniform(self._random, 0.01, 0.5) if self._chance(0.4) else 0
        noise = np.sqrt(1 + photon * light) * white_noise(self._random, light)
        # Shot noise on the stars alone is too little to measure, and no harm to leave.
        white = None if photon * np.quantile(light, 0.9) > 0.1 else np.array([deviation])
        return Pair(deviation * (light + noise), deviation * light, white)

    def camera(self) -> Pair:
        scene = self._photographs.crop(
            self._random, self._side, colour=True, zoom=log_uniform(self._random, 1, 5)
        )
        if self._chance(0.3):
            scene = scenes.still_life(self._random, scene)
        noisy, clean = camera.photograph(self._random, scene)
        return (
            Pair(as_bytes(grey(noisy)), grey(clean)) if self._chance(0.12) else Pair(noisy, clean)
        )

    def microscope(self) -> Pair:
        if self._chance(0.65):
            specimen = scenes.cells(self._random, self._side)
        else:
            zoom, gamma = self._random.uniform([1, 1.5], [2, 4])
            specimen = (
                self._photographs.crop(self._random, self._side, False, zoom) / 255
            ) ** gamma
        return Pair(*microscope.micrograph(self._random, specimen))

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _scene(self, side: int | None = None, drawn: float = 0.15, plain: float = 0.12) -> Array:
        side, colour = side or self._side, self._chance(0.4)
        if self._chance(drawn):
            return scenes.drawing(self._random, side, colour)
        if self._chance(plain):
            shades = resized(self._random.uniform(20, 235, (2, 2, 3)), side)
            scene = scenes.still_life(self._random, np.clip(shades, 0, 255))
            return scene if colour else grey(scene)
        zoom = 1 if self._chance(0.7) else log_uniform(self._random, 0.6, 2.5)
        return self._photographs.crop(self._random, side, colour, zoom)

    def _noise(self, like: Array, low: float, high: float) -> Array:
        return log_uniform(self._random, low, high) * white_noise(self._random, like)


Kind = Callable[[Simulator], Pair]

REAL: list[Kind] = [
    *[Simulator.camera] * 6,
    *[Simulator.microscope] * 3,
    Simulator.photons,
    Simulator.vignetted,
    Simulator.blurred,
    Simulator.compressed,
    Simulator.enlarged,
]
"""The kinds of noise that are not white, each as often as it should count."""

ALL: list[Kind] = [
    *REAL,
    Simulator.photons,
    Simulator.vignetted,
    Simulator.smeared,
    *[Simulator.white] * 5,
    *[Simulator.clean] * 3,
]

LOOKALIKES: list[Kind] = [Simulator.printed, Simulator.night_sky, *[Simulator.clean_photograph] * 2]
"""Pictures that are easily taken for noise."""

_OTHERS: list[Kind] = [Simulator.blurred, Simulator.compressed, Simulator.enlarged]
GREY: list[Kind] = [
    *[Simulator.microscope] * 6,
    *[Simulator.camera, Simulator.photons] * 2,
    Simulator.vignetted,
    *_OTHERS,
]
COLOUR: list[Kind] = [*[Simulator.camera] * 9, Simulator.photons, Simulator.vignetted, *_OTHERS]
"""The real kinds again, as often as they come in grey and in colour."""


def nth(number: int, kinds: list[Kind], photographs: scenes.Photographs, side: int = 0) -> Pair:
    """One of an endless series of pairs, which takes the kinds in turn, and three sizes."""
    simulator = Simulator(photographs, number, side or (192, 256, 320)[number % 3])
    pair = kinds[number % len(kinds)](simulator)
    return Pair(pair.noisy.astype(np.float32), pair.clean.astype(np.float32), pair.white)

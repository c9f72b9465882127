"""Pictures without noise: crops of photographs, and drawn print, textures and cells."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import signal

from arrays import Array, Random, blurred, grey, log_uniform, resized, white_noise


class Photographs:
    """The clean pictures in some folders."""

    def __init__(self, folders: list[Path]) -> None:
        files = sorted(file for folder in folders for file in folder.iterdir())
        pictures = [np.atleast_3d(np.asarray(Image.open(file)))[..., :3] for file in files]
        self._greys = [picture for picture in pictures if picture.shape[2] == 1]
        self._colours = [picture for picture in pictures if picture.shape[2] == 3]
        if not self._greys or not self._colours:
            raise ValueError("the folders must hold both grey and colour pictures")

    def crop(self, random: Random, side: int, colour: bool, zoom: float = 1) -> Array:
        """A random square, enlarged `zoom` times, or more if the picture is too small for that."""
        fitting = [picture for picture in self._greys if min(picture.shape[:2]) * zoom >= side]
        pool = self._colours if colour or not fitting or random.random() < 0.4 else fitting
        picture = pool[random.integers(len(pool))]
        size = min(round(side / zoom), *picture.shape[:2])
        top, left = (random.integers(length - size + 1) for length in picture.shape[:2])
        square = picture[top : top + size, left : left + size].astype(np.float32)
        square = np.rot90(square, int(random.integers(4)))
        square = square[..., random.permutation(square.shape[2])] if colour else grey(square)
        return square if size == side else np.clip(resized(square, side), 0, 255)


def tinted(random: Random, pattern: Array, colour: bool) -> Array:
    """A pattern between 0 and 1, in two inks."""
    channels = 3 if colour else 1
    dark, light = random.uniform(0, 90, channels), random.uniform(150, 255, channels)
    if random.random() < 0.25:
        dark, light = light, dark
    return np.asarray(dark + (light - dark) * pattern, np.float32)


def page(random: Random, side: int) -> Array:
    """Lines of print, from too small to read to a heading's size."""
    size = round(log_uniform(random, 7, 28))
    image = Image.new("L", (side, side), 255)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(size)
    draw.fontmode = "L" if random.random() < 0.85 else "1"
    letters = list("abcdefghijklmnopqrstuvwxyzeeetaoinTHE0123.,      ")
    for top in range(0, side, round(size * random.uniform(1, 1.5))):
        draw.text((0, top), "".join(random.choice(letters, 3 * side // size)), 0, font)
    ink = np.atleast_3d(np.asarray(image, np.float32) / 255)
    return blurred(np.rot90(ink, int(random.random() < 0.2)), max(random.uniform(-1, 0.8), 0))


def speckle(random: Random, side: int) -> Array:
    """The intensity of a random field with a round aperture, as a laser makes it."""
    frequencies = np.fft.fftfreq(side)
    aperture = np.hypot.outer(frequencies, frequencies) < log_uniform(random, 0.04, 0.3)
    field = np.fft.ifft2(aperture * np.exp(2j * np.pi * random.random((side, side))))
    intensity = np.abs(field) ** 2
    return np.atleast_3d(np.minimum(intensity / np.quantile(intensity, 0.998), 1))


def weave(random: Random, side: int) -> Array:
    """Two crossed sets of threads, which wander a little."""
    y, x = np.mgrid[:side, :side, :1][:2]
    period, angle = log_uniform(random, 2.5, 14), random.choice([0, random.uniform(0, np.pi)])
    threads = []
    for turn in (angle, angle + np.pi / 2):
        wander = blurred(white_noise(random, x), log_uniform(random, 3, 15))
        phase = (x * np.cos(turn) + y * np.sin(turn)) * 2 * np.pi / period
        threads.append(np.sin(phase + random.uniform(0, 1.5) * wander / wander.std()))
        period *= random.uniform(0.7, 1.4)
    warp, weft = threads
    return np.asarray(0.5 + (warp * weft / 2 if random.random() < 0.5 else (warp + weft) / 4))


def grains(random: Random, side: int) -> Array:
    """Discs of all shades, dropped on each other until no ground shows: the dead-leaves model."""
    least = log_uniform(random, 1.5, 8)
    image = Image.new("L", (2 * side, 2 * side))
    draw = ImageDraw.Draw(image)
    for x, y, size, shade in random.random((int(3 * (side / least) ** 2 / 2), 4)):
        draw.circle((2 * side * x, 2 * side * y), least * (1 + 2 * size), int(255 * shade))
    return np.atleast_3d(np.asarray(image.reduce(2), np.float32) / 255)


def ripples(random: Random, side: int) -> Array:
    """Waves that are far longer one way than the other, in patches of changing height."""
    ground = np.zeros((side, side, 1), np.float32)
    waves = white_noise(random, ground)
    if random.random() < 0.5:
        short = random.uniform(0.3, 1.5)
        waves = blurred(waves, short, short + random.uniform(1.2, 5))
    else:
        # Rough ones, whose spectrum falls as a power of the frequency.
        for axis, lag in enumerate(random.uniform([0.1, 0.72], [0.6, 0.95])):
            waves = signal.lfilter([1], [1, -lag], waves, axis)
    swell = blurred(white_noise(random, ground), log_uniform(random, 3, 12))
    waves = waves / waves.std() * np.exp(random.uniform(0.1, 0.4) * swell / swell.std())
    return np.rot90(
        np.clip(0.5 + random.uniform(0.03, 0.15) * waves, 0, 1), int(random.integers(2))
    )


def drawing(random: Random, side: int, colour: bool) -> Array:
    """Print or a texture, with no smooth area to read the noise from."""
    patterns = (page, page, speckle, weave, grains, ripples, ripples)
    return tinted(random, patterns[random.integers(len(patterns))](random, side), colour)


def still_life(random: Random, backdrop: Array) -> Array:
    """Things that people make, in front of a photograph: plain faces, sharp edges and labels."""
    side = len(backdrop)
    image = Image.fromarray(backdrop.astype(np.uint8)).resize((2 * side, 2 * side))
    draw = ImageDraw.Draw(image)
    for _ in range(random.integers(2, 14)):
        tint = random.uniform(20, 235) + random.normal(0, random.uniform(0, 50), 3)
        paint = tuple(np.clip(tint, 0, 255).astype(int).tolist())
        points = random.uniform(-side, 3 * side, 8).tolist()
        place = random.uniform(0, 2 * side, 2).tolist()
        match random.integers(5):
            case 0:
                draw.line(points[:4], paint, int(random.integers(2, 14)))
            case 1:
                draw.circle(place, random.uniform(5, side), paint)
            case 2:
                draw.text(
                    place, "Net 454 g", paint, ImageFont.load_default(random.uniform(20, 160))
                )
            case _:
                draw.polygon(points, paint)
    shade = resized(random.normal(0, 0.12, (4, 4, 1)), side)
    grain = random.uniform(0, 0.15) * (grey(backdrop) - 128)
    lit: Array = np.asarray(image.reduce(2)) * np.exp(shade) + grain
    return np.clip(lit, 0, 255)


def stars(random: Random, side: int) -> Array:
    """Points whose peaks spread over decades from 2 up, and sometimes a nebula, on a black sky."""
    sky = np.zeros((side, side, 1), np.float32)
    count = 1 + random.poisson(side * side * log_uniform(random, 1e-4, 5e-3))
    rows, columns = random.integers(side, size=(2, count))
    sky[rows, columns, 0] = np.minimum(2 + 2 * random.pareto(random.uniform(0.2, 1), count), 1e5)
    seeing = max(random.uniform(-0.3, 2), 0)
    nebula = blurred(white_noise(random, sky), log_uniform(random, 5, 30))
    glow = max(random.uniform(-10, 10), 0) * np.maximum(nebula / nebula.std(), 0) ** 2
    return np.asarray(blurred(sky, seeing) * (1 + 2 * np.pi * seeing**2) + glow)


def cells(random: Random, side: int) -> Array:
    """Fluorescence between 0 and 1: nuclei, filaments or puncta over a dim haze."""
    image = Image.new("F", (side, side))
    draw = ImageDraw.Draw(image)
    area = (side / 256) ** 2
    nuclei, filaments, puncta = random.random(3) < 0.55
    for _ in range(1 + random.poisson(area * 5) if nuclei or not (filaments or puncta) else 0):
        centre, radii = random.uniform(0, side, 2), random.uniform(8, 30, 2)
        draw.ellipse([*(centre - radii), *(centre + radii)], random.uniform(0.3, 1))
    for _ in range(random.poisson(area * log_uniform(random, 10, 150)) if filaments else 0):
        heading = random.uniform(0, 7) + np.cumsum(random.normal(0, 0.15, random.integers(5, 40)))
        steps = 4 * np.column_stack([np.cos(heading), np.sin(heading)])
        path = random.uniform(0, side, 2) + np.cumsum(steps, axis=0)
        draw.line(path.ravel().tolist(), log_uniform(random, 0.2, 2))
    for _ in range(random.poisson(area * log_uniform(random, 20, 400)) if puncta else 0):
        draw.circle(random.uniform(0, side, 2).tolist(), random.uniform(0.5, 2.5), random.random())
    dye = np.atleast_3d(np.asarray(image))
    mottle = blurred(white_noise(random, dye), random.uniform(1, 4))
    dye = dye * np.exp(random.uniform(0.1, 0.4) * mottle / mottle.std())
    dye = dye + log_uniform(random, 0.05, 3) * blurred(dye, random.uniform(5, 16))
    return np.asarray(dye / (np.quantile(dye, 0.999) + 1e-3))

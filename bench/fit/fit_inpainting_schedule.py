"""Fits how inpainting refines its guess."""

import numpy as np
from PIL import Image, ImageDraw

import probe
import scenes
from arrays import Array, Random
from gauss_newton import Case, Trial, tuned
from tables import Table, places

SIDE = 128
CASES = 48
STEPS = 5


def scratches(random: Random) -> Array:
    image = Image.new("F", (SIDE, SIDE))
    for _ in range(random.integers(3, 9)):
        ends = random.uniform(0, SIDE, 4).tolist()
        ImageDraw.Draw(image).line(ends, 1, int(random.integers(1, 9)))
    return np.atleast_3d(np.asarray(image))


def damage(random: Random, number: int) -> Array:
    """Above ½ where a pixel is lost: at random, under print, or under scratches."""
    if number % 3 == 0:
        return random.random((SIDE, SIDE, 1)) + random.uniform(-0.3, 0.3)
    return 1.2 - scenes.page(random, SIDE) if number % 3 == 1 else scratches(random)


def fit(photographs: scenes.Photographs) -> Table:
    def case(number: int) -> Case:
        random = np.random.default_rng(number)
        clean = photographs.crop(random, SIDE, colour=random.random() < 0.4)
        damaged = np.where(damage(random, number) > 0.5, np.nan, clean)
        return lambda schedule: Trial(probe.inpaint(damaged, schedule) - clean)

    schedule = probe.table("inpainting_schedule")
    return tuned(schedule, list(places(schedule)), case, CASES, STEPS)

"""Fits the presets' passes, and the rules that show them real noise at each scale."""

from collections.abc import Callable
from functools import partial
from itertools import count

import numpy as np

import probe
import simulator
from arrays import log_uniform, white_noise
from gauss_newton import Case, Trial, tuned
from scenes import Photographs
from simulator import Pair
from tables import Place, Table, places

FIRST_PICTURE = 100_000
"""Of the series, beyond those that the estimator was fitted on."""

PRICES = {"fast": 0.03, "balanced": 0.03, "best": 0.003}
"""The log error that e times as many atoms must save, which keeps each preset at its speed."""

# The side of the pictures, their number in each step, and the steps.
WHITE_EFFORT = {"fast": (160, 64, 3), "balanced": (128, 40, 3), "best": (144, 12, 2)}
REAL_EFFORT = {"fast": (160, 48, 3), "balanced": (160, 40, 4), "best": (112, 14, 2)}
RULES_EFFORT = (192, 42, 6)


def denoising(pair: Pair, sigma: float | None) -> Case:
    """A case for a table that holds a recipe, the rules and the price."""

    def trial(table: Table) -> Trial:
        result, atoms = probe.denoise(pair.noisy, sigma, table["recipe"], table["rules"])
        return Trial(result - pair.clean, table["price"] * np.log(atoms + pair.noisy.size / 100))

    return trial


def white_case(photographs: Photographs, colour: bool, side: int, number: int) -> Case:
    random = np.random.default_rng(FIRST_PICTURE + number)
    clean = photographs.crop(random, side, colour, zoom=1)
    sigma = log_uniform(random, 12, 70)
    return denoising(Pair(clean + sigma * white_noise(random, clean), clean), sigma)


def real_case(photographs: Photographs, colour: bool, side: int, number: int) -> Case:
    """The first pair in its stretch of the series that is grey or in colour, as asked."""
    series = count(FIRST_PICTURE + 101 * number)
    kinds = simulator.COLOUR if colour else simulator.GREY
    pairs = (simulator.nth(n, [kinds[number % len(kinds)]], photographs, side) for n in series)
    return denoising(next(pair for pair in pairs if (pair.noisy.shape[2] > 1) == colour), None)


def tunings(table: Table, kind: str) -> list[Place]:
    # The first pass has no earlier input, so its momentum does nothing.
    idle = ("recipe", "passes", 0, kind, "blend", "momentum")
    return [place for place in places(table, ("recipe",)) if kind in place and place != idle]


def fit_recipes(photographs: Photographs, names: list[str], white: bool) -> Table:
    """The white or the correlated tunings of the named recipes."""
    recipes = probe.table("recipes")
    make: Callable[[Photographs, bool, int, int], Case] = white_case if white else real_case
    for name in names or recipes:
        print(name, flush=True)
        preset, channels = name.split("_")
        side, cases, steps = (WHITE_EFFORT if white else REAL_EFFORT)[preset]
        table = {
            "recipe": recipes[name],
            "rules": probe.table("scale_rules"),
            "price": PRICES[preset],
        }
        free = tunings(table, "white" if white else "correlated")
        free += [("recipe", "first", "bound")] if white else []
        case = partial(make, photographs, channels == "colour", side)
        recipes[name] = tuned(table, free, case, cases, steps)["recipe"]
    return recipes


def fit_scale_rules(photographs: Photographs) -> Table:
    """With the balanced preset. The others share them."""
    rules = probe.table("scale_rules")
    side, cases, steps = RULES_EFFORT
    for colour, parts in ((False, ["grey", "photon_floor"]), (True, ["brightness", "colour"])):
        recipe = probe.table("recipes")["balanced_colour" if colour else "balanced_grey"]
        table = {"recipe": recipe, "rules": rules, "price": PRICES["balanced"]}
        free = [place for part in parts for place in places(table, ("rules", part))]
        # Only a colour plane differs from the first. Stars set the tails of the coarser levels.
        free = [p for p in free if (p[-1] != "brightness" or "colour" in p) and p[-1] != "tail"]
        free += [] if colour else [("rules", "grey", "finest", "tail")]
        case = partial(real_case, photographs, colour, side)
        rules = tuned(table, free, case, cases, steps)["rules"]
    return rules

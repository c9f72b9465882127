"""Tunes numbers in a table for the least mean log error of restored pictures."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import linalg

from arrays import Array, mean_square
from tables import Place, Table, read, replaced
from workers import in_parallel

POSITIVE = {"ridge", "bound", "photon_floor", "first_threshold", "last_threshold"}
"""These fields move by factors."""

STEPS = [(1, 0), (0.1, 1), (0.02, 1), (0.004, 1), (0.001, 1), (0.0002, 1), (0.0002, 2)]
"""The dampings and lengths that are tried. The first is no step at all."""

DECIBELS = 10 / np.log(10)


@dataclass
class Trial:
    errors: Array
    cost: float = 0
    """What is added to the log error for the time that it took."""

    @property
    def loss(self) -> float:
        return float(np.log(mean_square(self.errors))) + self.cost


Case = Callable[[Table], Trial]


def difference_for(place: Place) -> float:
    """Large, since any change at all moves some patches into other groups."""
    if "first" in place or place[-1] in {"pilot", "over_relaxation"}:
        return 0.04
    return 0.2 if place[-1] in {*POSITIVE, "sharpen", "freedom_exponent", "taper"} else 0.1


def moved(table: Table, places: list[Place], steps: Array) -> Table:
    """The steps are in units of each place's difference."""

    def value(place: Place, step: float) -> float:
        old, change = read(table, place), step * difference_for(place)
        return float(old * np.exp(change) if place[-1] in POSITIVE else old + change)

    return replaced(table, {p: value(p, step) for p, step in zip(places, steps, strict=True)})


def derivatives(case: Case, table: Table, places: list[Place]) -> tuple[Array, Array]:
    """The gradient of a case's loss and the Gauss-Newton Hessian, by central differences."""
    gradient, jacobian = [], []
    for place in places:
        up, down = (case(moved(table, [place], np.array([sign]))) for sign in (1, -1))
        gradient.append((up.loss - down.loss) / 2)
        jacobian.append((up.errors - down.errors).ravel() / linalg.norm(up.errors + down.errors))
    rows = np.array(jacobian)
    return np.array(gradient), 2 * rows @ rows.T


def improved(table: Table, places: list[Place], cases: list[Case], rate: float) -> Table:
    """A share `rate` of the best of some Levenberg steps."""
    found = in_parallel(lambda n: derivatives(cases[n], table, places), range(len(cases)))
    gradient, hessian = (np.mean(each, axis=0) for each in zip(*found, strict=True))

    def after(damping: float, length: float) -> Table:
        damped = hessian + damping * np.eye(len(places))
        steps = -length * linalg.solve(damped, gradient, assume_a="pos")
        return moved(table, places, np.clip(steps, -3, 3))

    def loss(candidate: Table) -> float:
        return float(np.mean(in_parallel(lambda n: cases[n](candidate).loss, range(len(cases)))))

    losses = [loss(after(*step)) for step in STEPS]
    damping, length = STEPS[np.argmin(losses)]
    print(f"{DECIBELS * (losses[0] - min(losses)):.3f} dB at a damping of {damping}", flush=True)
    return after(damping, rate * length)


def tuned(
    table: Table, places: list[Place], case: Callable[[int], Case], cases: int, steps: int
) -> Table:
    """Each step sees new cases, and goes less far than the last, so none is learned by heart."""
    for step in range(steps):
        batch = [case(number) for number in range(step * cases, (step + 1) * cases)]
        table = improved(table, places, batch, rate=1 - 0.6 * step / steps)
    return table

"""Fits how the level of the noise is regressed on brightness and position."""

import numpy as np
from scipy import optimize

import probe
import simulator
from deviance import FULL_TRUST, deviances
from scenes import Photographs
from simulator import Pair
from tables import Table
from workers import in_parallel

PICTURES = 280
EVALUATIONS = 50


def loss_of(pair: Pair, prior: Table) -> float:
    """Mostly the deviance with the best trust, which the network can only guess."""
    measured = probe.measure(pair, prior, FULL_TRUST)
    if measured is None:
        return 0
    values = deviances(measured)
    return float(0.2 * values[-1] + 0.8 * values.min() - values[0])


def fit(photographs: Photographs) -> Table:
    start = probe.table("level_prior")
    pairs = in_parallel(lambda n: simulator.nth(n, simulator.REAL, photographs), range(PICTURES))

    def prior_at(logs: np.ndarray) -> Table:
        return dict(zip(start, np.exp(logs).tolist(), strict=True))

    def loss(logs: np.ndarray) -> float:
        mean = np.mean(in_parallel(lambda n: loss_of(pairs[n], prior_at(logs)), range(PICTURES)))
        print(f"deviance {mean:.4f}", flush=True)
        return float(mean)

    logs = np.log(list(start.values()))
    result = optimize.minimize(
        loss, logs, method="COBYQA", options={"maxfev": EVALUATIONS, "initial_tr_radius": 0.6}
    )
    return prior_at(result.x)

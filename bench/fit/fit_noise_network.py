"""Fits the network that tells, from the statistics of a picture's blocks, how much is noise."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

import probe
import simulator
from arrays import Array, Random, log_uniform
from deviance import FULL_TRUST, GRID, deviances, paraboloid
from perceptron import Perceptron
from scenes import Photographs
from simulator import Pair
from spectra import octaves
from tables import Table
from workers import in_parallel

PICTURES = 25000
LOOKALIKES = 4000
HIDDEN = [72, 48, 48]
STEPS = 300_000

OCTAVE_WEIGHTS = np.array([1, 1, 0.7, 0.4])
OCTAVES = len(OCTAVE_WEIGHTS)

MOST_TRUST = 1.2
LOWEST, HIGHEST = np.transpose(
    [*[(-8, 3)] * OCTAVES, *[(-2, 2)] * OCTAVES, *[(0, MOST_TRUST)] * 2, (-12, 12), (-3, 1)]
)
"""The limits of the outputs, which are those of Prediction in estimate.h."""


class Examples(NamedTuple):
    """A row for each opponent plane of each picture. Densities are in levels, of 255 for white."""

    features: Array
    flat_densities: Array
    densities: Array
    anisotropies: Array
    white: Array
    """1 for white noise and 0 for any other, but NaN beyond a picture's first plane."""
    white_corrections: Array
    trust_slopes: Array
    """With the Hessians, the deviance as a paraboloid in the trust. Zero beyond the first plane."""
    trust_hessians: Array


def examples_of(pair: Pair, prior: Table, random: Random) -> list[Examples]:
    """As the estimator meets them: with full trust in the level, and then with about the best."""
    first = probe.measure(pair, prior, FULL_TRUST)
    if first is None:
        return []
    examples = [labelled(first)]
    values = deviances(first)
    examples[0].trust_slopes[0], examples[0].trust_hessians[0] = paraboloid(values)
    examples[0].white[0] = pair.white is not None
    if pair.white is not None:
        examples[0].white_corrections[0] = (
            np.log(pair.white).mean() - np.log(first.white_sigmas).mean()
        )
    guess = (GRID[values.argmin()] + random.uniform(-0.3, 0.5, 2) + 0.2) / 1.3
    second = probe.measure(pair, prior, np.clip(guess, 0, MOST_TRUST))
    return examples if second is None else [*examples, labelled(second)]


def labelled(measured: probe.Measurement) -> Examples:
    """With the true spectra, and as yet nothing about the whole picture."""
    reach = 6 * np.nanstd(measured.noise)
    densities, anisotropies = octaves(np.clip(measured.noise, -reach, reach), OCTAVES)
    unit = measured.steps.mean()
    planes = len(densities)
    return Examples(
        measured.features,
        unit * np.exp(measured.flat_densities),
        unit * densities,
        anisotropies * measured.orientations[:, None],
        np.full(planes, np.nan),
        np.full(planes, np.nan),
        np.zeros((planes, 2)),
        np.zeros((planes, 2, 2)),
    )


def joined(parts: list[Examples]) -> Examples:
    return Examples(*(np.concatenate(rows, dtype=np.float32) for rows in zip(*parts, strict=True)))


def gather(photographs: Photographs, kinds: list[simulator.Kind], numbers: range) -> Examples:
    """Of each picture, and of a crop of it."""
    prior = probe.table("level_prior")

    def of_picture(number: int) -> list[Examples]:
        pair = simulator.nth(number, kinds, photographs)
        random = np.random.default_rng(number)
        crop = pair.crop(random, round(log_uniform(random, 40, 190)))
        return examples_of(pair, prior, random) + examples_of(crop, prior, random)

    return joined([each for some in in_parallel(of_picture, numbers) for each in some])


def robust_slope(errors: Array, width: float) -> Array:
    """Of the Charbonnier loss, whose minimum is near the median. Between noise and texture the
    network should choose, and not give their mean."""
    return np.asarray(np.nan_to_num(errors / np.hypot(errors, width)))


def gradient(outputs: Array, truth: Examples) -> Array:
    """Densities are compared as asinh: the logarithm above one level, and linear below it."""
    limited = np.clip(outputs, LOWEST, HIGHEST)
    densities = truth.flat_densities * np.exp(limited[:, :OCTAVES])
    errors = np.arcsinh(densities) - np.arcsinh(truth.densities)
    by_density = robust_slope(errors, 0.1) * densities / np.hypot(densities, 1)
    by_anisotropy = robust_slope(limited[:, OCTAVES:-4] - truth.anisotropies, 0.1)
    by_trust = truth.trust_slopes + np.einsum("nij,nj->ni", truth.trust_hessians, limited[:, -4:-2])
    slopes = np.column_stack(
        [
            OCTAVE_WEIGHTS * by_density,
            0.4 * OCTAVE_WEIGHTS * by_anisotropy,
            6 * np.clip(by_trust, -0.3, 0.3),
            np.nan_to_num(expit(limited[:, -2]) - truth.white),
            3 * robust_slope(limited[:, -1] - truth.white_corrections, 0.03),
        ]
    )
    # Beyond its limits an output is only pulled back, or some would run off to infinity.
    beyond = np.clip(outputs - limited, -1, 1)
    return np.where(slopes * beyond < 0, 0, slopes) + 0.05 * beyond


def report(network: Perceptron, truth: Examples) -> None:
    outputs = np.clip(network(truth.features), LOWEST, HIGHEST)
    densities = truth.flat_densities * np.exp(outputs[:, :OCTAVES])
    errors = np.abs(np.arcsinh(densities) - np.arcsinh(truth.densities)).mean(axis=0)
    mistaken = np.nanmean(np.abs((outputs[:, -2] > 0) - truth.white))
    white = np.nanmean(np.abs(outputs[:, -1] - truth.white_corrections))
    print(f"octaves off by {errors.round(3)}; white mistaken in {mistaken:.1%}, off by {white:.1%}")


def trained(examples: Examples) -> Perceptron:
    network = Perceptron(examples.features, [*HIDDEN, 2 * OCTAVES + 4], np.random.default_rng(0))

    def of_rows(outputs: Array, rows: NDArray[np.intp]) -> Array:
        return gradient(outputs, Examples(*(column[rows] for column in examples)))

    network.train(examples.features, of_rows, STEPS)
    return network


def fit(photographs: Photographs) -> Table:
    unseen = PICTURES // 25
    examples = [
        gather(photographs, simulator.ALL, range(unseen, PICTURES)),
        gather(photographs, simulator.LOOKALIKES, range(PICTURES, PICTURES + LOOKALIKES)),
    ]
    network = trained(joined(examples))
    report(network, gather(photographs, simulator.ALL, range(unseen)))
    return network.table()

"""The fitters' own mathematics, and that they still fit the core that they are for."""

import numpy as np
import pytest

import gauss_newton
import probe
import simulator
import tables
from deviance import FULL_TRUST, GRID, deviances, paraboloid
from fit_noise_network import examples_of
from perceptron import Perceptron
from scenes import Photographs
from spectra import octaves


@pytest.fixture(scope="module")
def photographs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    for name in ("camera.png", "coffee.png"):
        (folder / name).symlink_to(tables.ROOT / "web/public/samples" / name)
    return Photographs([folder])


@pytest.mark.parametrize("name", ["level_prior", "scale_rules", "recipes", "inpainting_schedule"])
def test_a_table_is_what_its_fitter_would_write(name):
    def numbers(table):
        return [tables.read(table, place) for place in tables.places(table)]

    committed = tables.file_of(name).read_text()
    assert "".join(tables.source(name, probe.table(name)).split()) == "".join(committed.split())
    assert np.isfinite(numbers(probe.table(name))).all()


def test_every_kind_of_pair_is_repeatable_and_gives_finite_examples(photographs):
    prior = probe.table("level_prior")
    for number in range(len(simulator.ALL)):
        pair, again = (simulator.nth(number, simulator.ALL, photographs, 96) for _ in range(2))
        assert np.array_equal(pair.noisy, again.noisy)
        for examples in examples_of(pair, prior, np.random.default_rng(number)):
            assert np.isfinite(examples.features).all() and np.isfinite(examples.densities).all()


def test_white_noise_has_its_deviation_in_every_octave():
    noise = 3 * np.random.default_rng(0).standard_normal((3, 512, 512))
    noise[:, :100] = np.nan
    densities, anisotropies = octaves(noise, 4)
    assert densities == pytest.approx(3, rel=0.05)
    assert anisotropies == pytest.approx(0, abs=0.1)


def test_photon_noise_asks_for_trust_in_brightness_and_none_in_position():
    rates = np.tile(np.linspace(2, 200, 64, dtype=np.float32), (256, 4))[..., None]
    pair = simulator.Pair(np.random.default_rng(1).poisson(rates).astype(np.float32), rates)
    values = deviances(probe.measure(pair, probe.table("level_prior"), FULL_TRUST))
    assert GRID[values.argmin(), 0] >= 0.75
    slope, hessian = paraboloid(values)
    assert -slope[0] / hessian[0, 0] == pytest.approx(1, abs=0.25)


def test_gauss_newton_finds_the_least_squares_solution():
    random = np.random.default_rng(2)
    terms = random.standard_normal((400, 2))
    values = terms @ [0.3, 1.4] + 0.3 * random.standard_normal(400)

    def case(table):
        return gauss_newton.Trial(terms @ [table["gain"], table["ridge"]] - values)

    start = {"gain": 0.0, "ridge": 1.0}
    found = gauss_newton.tuned(start, list(tables.places(start)), lambda _: case, 1, 6)
    assert list(found.values()) == pytest.approx(np.linalg.lstsq(terms, values)[0], abs=0.03)


def test_a_perceptron_learns_a_product_and_its_table_computes_the_same():
    random = np.random.default_rng(3)
    inputs = random.uniform(4, 6, (2000, 2)).astype(np.float32)
    wanted = np.prod(inputs - 5, axis=1, keepdims=True)
    network = Perceptron(inputs, [12, 1], random)
    network.train(inputs, lambda outputs, rows: outputs - wanted[rows], 4000)
    assert np.abs(network(inputs) - wanted).mean() < 0.03
    first, second = network.table()
    hidden = first["unit"] * inputs @ np.reshape(first["weights"], (12, 2)).T + first["biases"]
    outputs = second["unit"] * hidden / (1 + np.exp(-hidden)) @ second["weights"] + second["biases"]
    assert outputs == pytest.approx(network(inputs).ravel(), abs=5e-3)

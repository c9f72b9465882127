"""A perceptron with SiLU between its layers, as the core evaluates it, and its training."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from arrays import Array, Random
from tables import Table

Gradient = Callable[[Array, NDArray[np.intp]], Array]
"""From the outputs for some rows of the data to the loss's derivatives by them."""


class Perceptron:
    def __init__(self, inputs: Array, widths: list[int], random: Random) -> None:
        """`inputs` has an example in each row. They are standardised inside the network."""
        self._mean, self._scale = inputs.mean(axis=0), inputs.std(axis=0) + 0.01
        self._random = random
        shapes = list(pairwise([inputs.shape[1], *widths]))
        self._weights = [random.standard_normal(s, np.float32) / s[0] ** 0.5 for s in shapes]
        self._weights[-1] *= 0.1
        self._biases = [np.zeros(width, np.float32) for width in widths]

    def __call__(self, inputs: Array) -> Array:
        return self._forward(inputs)[1][-1]

    def train(self, inputs: Array, gradient: Gradient, steps: int) -> None:
        """AdamW (Loshchilov and Hutter, 2019), with a step size that falls linearly to 0."""
        parameters = [*self._weights, *self._biases]
        means, squares = ([np.zeros_like(each) for each in parameters] for _ in range(2))
        for step in range(steps):
            rows = self._random.integers(len(inputs), size=256)
            rate = 3e-3 * min(step / 1000, 1 - step / steps)
            slopes = self._backward(inputs[rows], gradient, rows)
            for value, slope, mean, square in zip(parameters, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.005 * (slope * slope - square)
                value -= rate * (mean / (np.sqrt(square) + 1e-8) + 0.03 * value)

    def table(self) -> Table:
        """The layers in whole numbers of a unit, with the standardisation folded into the first."""
        first = self._weights[0] / self._scale[:, None]
        weights = [first, *self._weights[1:]]
        biases = [self._biases[0] - self._mean @ first, *self._biases[1:]]
        units = [float(f"{np.abs(matrix).max() / 9999:.4g}") for matrix in weights]
        return [
            {
                "unit": unit,
                "weights": np.round(matrix.T / unit).astype(int).ravel().tolist(),
                "biases": vector.tolist(),
            }
            for unit, matrix, vector in zip(units, weights, biases, strict=True)
        ]

    def _forward(self, inputs: Array) -> tuple[list[Array], list[Array]]:
        """What goes into each layer, and what comes out before the SiLU."""
        ins, outs = [(inputs - self._mean) / self._scale], []
        for weights, biases in zip(self._weights, self._biases, strict=True):
            outs.append(ins[-1] @ weights + biases)
            ins.append(outs[-1] * expit(outs[-1]))
        return ins, outs

    def _backward(self, inputs: Array, gradient: Gradient, rows: NDArray[np.intp]) -> list[Array]:
        ins, outs = self._forward(inputs)
        errors = [gradient(outs[-1], rows).astype(np.float32)]
        for weights, out in zip(self._weights[:0:-1], outs[-2::-1], strict=True):
            gate = expit(out)
            errors.insert(0, errors[0] @ weights.T * gate * (1 + out * (1 - gate)))
        return [
            *(before.T @ error for before, error in zip(ins, errors, strict=False)),
            *(error.sum(axis=0) for error in errors),
        ]

"""Gradients, and the steps that follow them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from games.bots.master.grids import Floats
from games.bots.master.network import Network

FAST, SLOW = 0.1, 0.01  # the weight of the latest step in a running mean
TURN_EVERY = 10  # steps


def untrained(sizes: Sequence[int], rng: np.random.Generator) -> Network:
    """Random hidden layers, under an output that says 0 to everything."""
    layers = [rng.normal(0, inputs**-0.5, (units, inputs + 1)) for inputs, units in pairwise(sizes)]
    return Network([layer.astype(np.float32) for layer in [*layers, np.zeros((1, sizes[-1] + 1))]])


def gradients(network: Network, activations: Sequence[Floats], slope: Floats) -> list[Floats]:
    """Of a sum over the columns, for each layer, given its slope at each column's output."""
    slopes: Floats = slope.astype(np.float32)[None]
    found = []
    for layer, inputs in zip(network.layers[::-1], activations[-2::-1], strict=True):
        found.append(np.column_stack([slopes @ inputs.T, slopes.sum(axis=1)]))
        if layer is not network.layers[0]:
            weights = layer[:, :-1].T
            slopes = weights * slopes if len(layer) == 1 else weights @ slopes
            slopes *= inputs > 0
    return found[::-1]


class Soap:
    """Climbs gradients by Adam, along the axes on which each layer's gradients are uncorrelated.

    The method is that of Vyas and others, "SOAP: Improving and Stabilizing Shampoo using Adam".
    """

    def __init__(self, network: Network) -> None:
        self.layers, self.steps = [_Layer(weights) for weights in network.layers], 0

    def climb(self, slopes: Sequence[Floats], rate: float) -> None:
        self.steps += 1
        rate *= (1 - (1 - SLOW) ** self.steps) ** 0.5 / (1 - (1 - FAST) ** self.steps)
        for layer, slope in zip(self.layers, slopes, strict=True):
            layer.watch(slope)
            if self.steps < TURN_EVERY or self.steps % TURN_EVERY == 0:
                layer.turn_axes()
            layer.climb(slope, rate)


class _Layer:
    def __init__(self, weights: Floats) -> None:
        self.weights = weights
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)
        self.spreads = [np.zeros((size, size)) for size in weights.shape]  # of rows, of columns
        self.turn_axes()

    def watch(self, slope: Floats) -> None:
        self.mean += FAST * (slope - self.mean)
        for spread, lines in zip(self.spreads, (slope, slope.T), strict=True):
            spread += SLOW * (lines @ lines.T - spread)

    def turn_axes(self) -> None:
        self.axes = [np.linalg.eigh(spread)[1].astype(np.float32) for spread in self.spreads]

    def climb(self, slope: Floats, rate: float) -> None:
        rows, columns = self.axes
        self.square += SLOW * (np.square(rows.T @ slope @ columns) - self.square)
        step = rows.T @ self.mean @ columns / (np.sqrt(self.square) + 1e-8)
        self.weights += rate * (rows @ step @ columns.T)

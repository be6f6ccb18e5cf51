"""The update rules, as `torch.optim` defines them.

Each takes the coefficients θ, the gradient g, what it remembers from earlier steps, the rate, and
the number t of this step, counted from 1. It returns the new θ and what to remember.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gdviz.core.arrays import Floats

Memory = Any  # an array, a pair of arrays, or nothing; it starts as zeros
Update = tuple[Floats, Memory]


class Knobs(NamedTuple):
    momentum: float  # β: how much of the earlier gradients is kept
    smoothing: float  # α: how much of the earlier squared gradients is kept
    epsilon: float  # ε: keeps a division away from zero


def gradient(X: Floats, y: Floats, factor: float, theta: Floats) -> Floats:
    """g = factor × X'(X θ − y), the slope of the loss on these rows."""
    slope: Floats = (X.dot(theta) - y).dot(X) * factor
    return slope


def plain(theta: Floats, g: Floats, nothing: Memory, rate: float, t: int, knobs: Knobs) -> Update:
    """θ ← θ − rate × g"""
    return theta - rate * g, nothing


def momentum(theta: Floats, g: Floats, v: Memory, rate: float, t: int, knobs: Knobs) -> Update:
    """v ← β v + g;  θ ← θ − rate × v"""
    v = knobs.momentum * v + g
    return theta - rate * v, v


def nesterov(theta: Floats, g: Floats, v: Memory, rate: float, t: int, knobs: Knobs) -> Update:
    """v ← β v + g;  θ ← θ − rate × (g + β v)"""
    v = knobs.momentum * v + g
    return theta - rate * (g + knobs.momentum * v), v


def adagrad(theta: Floats, g: Floats, s: Memory, rate: float, t: int, knobs: Knobs) -> Update:
    """s ← s + g²;  θ ← θ − rate × g / (√s + ε)"""
    s = s + g * g
    return theta - rate * g / (np.sqrt(s) + knobs.epsilon), s


def rmsprop(theta: Floats, g: Floats, s: Memory, rate: float, t: int, knobs: Knobs) -> Update:
    """s ← α s + (1 − α) g²;  θ ← θ − rate × g / (√s + ε)"""
    s = knobs.smoothing * s + (1 - knobs.smoothing) * g * g
    return theta - rate * g / (np.sqrt(s) + knobs.epsilon), s


def adam(theta: Floats, g: Floats, memory: Memory, rate: float, t: int, knobs: Knobs) -> Update:
    """m ← β m + (1 − β) g;  s ← α s + (1 − α) g²;  θ ← θ − rate × m / (1 − βᵗ) / (√(s / (1 − αᵗ)) + ε)"""
    (m, s), (beta, alpha, epsilon) = memory, knobs
    m = beta * m + (1 - beta) * g
    s = alpha * s + (1 - alpha) * g * g
    return theta - rate / (1 - beta**t) * m / (np.sqrt(s / (1 - alpha**t)) + epsilon), (m, s)


@dataclass(frozen=True)
class Optimizer:
    label: str
    update: Callable[[Floats, Floats, Memory, float, int, Knobs], Update]
    defaults: dict[str, float]  # the knobs that it uses
    first_memory: Memory = 0.0
    # An adaptive method divides by the size of the gradient, so its rate is a distance. This is a
    # good one, as a share of the way to OLS.
    stride: float | None = None

    @property
    def is_adaptive(self) -> bool:
        return self.stride is not None


OPTIMIZERS = {
    "gd": Optimizer("Plain descent", plain, {}),
    "momentum": Optimizer("Momentum", momentum, {"momentum": 0.9}),
    "nesterov": Optimizer("Nesterov", nesterov, {"momentum": 0.9}),
    "adagrad": Optimizer("AdaGrad", adagrad, {"epsilon": 1e-10}, stride=0.3),
    "rmsprop": Optimizer("RMSProp", rmsprop, {"smoothing": 0.99, "epsilon": 1e-8}, stride=0.003),
    "adam": Optimizer(
        "Adam", adam, {"momentum": 0.9, "smoothing": 0.999, "epsilon": 1e-8}, (0.0, 0.0), stride=0.03
    ),
}


def stable_limit(optimizer: str, beta: float, steepest_curvature: float) -> float:
    """The rate from which a method that is not adaptive blows up, on all rows."""
    return 2 * (1 + beta) / (1 + 2 * beta if optimizer == "nesterov" else 1) / steepest_curvature

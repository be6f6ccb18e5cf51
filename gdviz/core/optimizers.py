"""The update rules, as `torch.optim` defines them. A class here is all that gdviz knows of an optimizer.

Its fields are its parameters and its state, and its docstring is the equation that the page shows.
The exported scripts copy the bodies of `update` and `reach`, so those keep to arithmetic that R reads too.
"""

from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Self

import numpy as np

from gdviz.core.arrays import Floats


def state(symbol: str) -> Any:
    """What an optimizer remembers from step to step. It starts at zero."""
    return field(default=0.0, init=False, metadata={"symbol": symbol})


@dataclass
class Optimizer:
    """θ ← θ − rate × g"""

    label: ClassVar[str] = "Plain descent"
    limit_tex: ClassVar[str] = "2"  # the stable limit, times the curvature
    # An adaptive method divides by the size of the gradient, so its rate is a distance. This is a
    # good one, as a share of the way to the answer.
    stride: ClassVar[float | None] = None
    steps_shrink: ClassVar[bool] = False  # by themselves, so that noise dies away

    def update(self, theta: Floats, gradient: Floats, rate: float, step: int) -> Floats:
        return theta - rate * gradient

    def reach(self, rate: float, step: int) -> Floats | float:
        """How far a steady gradient of 1 moves each coefficient in this step.

        The l1 penalty pulls as far, so that the two balance at the same answer for every optimizer.
        """
        return rate

    def stable_limit(self, curvature: float) -> float | None:
        """The rate from which it blows up on a parabola of this curvature."""
        return None if self.is_adaptive else 2 / curvature

    @property
    def is_adaptive(self) -> bool:
        return self.stride is not None

    @property
    def parameters(self) -> dict[str, float]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.init}

    @property
    def symbols(self) -> dict[str, str]:
        """For each part of the state, its letter in the equation."""
        return {each.name: each.metadata["symbol"] for each in fields(self) if not each.init}

    @property
    def speedup(self) -> float:
        """How many times as far as plain descent it goes in a step, once a steady gradient has built up."""
        return 1 / (1 - self.parameters.get("momentum", 0))

    def at_rest(self) -> Self:
        """A copy with no state, ready for a run of its own."""
        return replace(self)


@dataclass
class Momentum(Optimizer):
    """v ← β v + g;  θ ← θ − rate × v"""

    label, limit_tex = "Momentum", r"2(1+\beta)"
    momentum: float = 0.9
    velocity: Floats = state("v")

    def update(self, theta: Floats, gradient: Floats, rate: float, step: int) -> Floats:
        self.velocity = self.momentum * self.velocity + gradient
        return theta - rate * self.velocity

    def reach(self, rate: float, step: int) -> Floats | float:
        return rate / (1 - self.momentum)

    def stable_limit(self, curvature: float) -> float:
        return 2 * (1 + self.momentum) / curvature


@dataclass
class Nesterov(Optimizer):
    """v ← β v + g;  θ ← θ − rate × (g + β v)"""

    label, limit_tex = "Nesterov", r"2(1+\beta)/(1+2\beta)"
    momentum: float = 0.9
    velocity: Floats = state("v")

    def update(self, theta: Floats, gradient: Floats, rate: float, step: int) -> Floats:
        self.velocity = self.momentum * self.velocity + gradient
        return theta - rate * (gradient + self.momentum * self.velocity)

    def reach(self, rate: float, step: int) -> Floats | float:
        return rate / (1 - self.momentum)

    def stable_limit(self, curvature: float) -> float:
        return 2 * (1 + self.momentum) / (1 + 2 * self.momentum) / curvature


@dataclass
class AdaGrad(Optimizer):
    """s ← s + g²;  θ ← θ − rate × g / (√s + ε)"""

    label, stride, steps_shrink = "AdaGrad", 0.3, True
    epsilon: float = 1e-10
    squares: Floats = state("s")

    def update(self, theta: Floats, gradient: Floats, rate: float, step: int) -> Floats:
        self.squares = self.squares + gradient**2
        return theta - rate * gradient / (np.sqrt(self.squares) + self.epsilon)

    def reach(self, rate: float, step: int) -> Floats | float:
        return rate / (np.sqrt(self.squares) + self.epsilon)


@dataclass
class RMSProp(Optimizer):
    """s ← α s + (1 − α) g²;  θ ← θ − rate × g / (√s + ε)"""

    label, stride = "RMSProp", 0.003
    smoothing: float = 0.99
    epsilon: float = 1e-8
    squares: Floats = state("s")

    def update(self, theta: Floats, gradient: Floats, rate: float, step: int) -> Floats:
        self.squares = self.smoothing * self.squares + (1 - self.smoothing) * gradient * gradient
        return theta - rate * gradient / (np.sqrt(self.squares) + self.epsilon)

    def reach(self, rate: float, step: int) -> Floats | float:
        return rate / (np.sqrt(self.squares) + self.epsilon)


@dataclass
class Adam(Optimizer):
    """m ← β m + (1 − β) g;  s ← α s + (1 − α) g²;  θ ← θ − rate × m / (1 − βᵗ) / (√(s / (1 − αᵗ)) + ε)"""

    label, stride = "Adam", 0.03
    momentum: float = 0.9
    smoothing: float = 0.999
    epsilon: float = 1e-8
    average: Floats = state("m")
    squares: Floats = state("s")

    def update(self, theta: Floats, gradient: Floats, rate: float, step: int) -> Floats:
        self.average = self.momentum * self.average + (1 - self.momentum) * gradient
        self.squares = self.smoothing * self.squares + (1 - self.smoothing) * gradient * gradient
        size = np.sqrt(self.squares / (1 - self.smoothing**step)) + self.epsilon
        return theta - rate / (1 - self.momentum**step) * self.average / size

    def reach(self, rate: float, step: int) -> Floats | float:
        return rate / (np.sqrt(self.squares / (1 - self.smoothing**step)) + self.epsilon)


OPTIMIZERS: dict[str, type[Optimizer]] = {
    "gd": Optimizer,
    "momentum": Momentum,
    "nesterov": Nesterov,
    "adagrad": AdaGrad,
    "rmsprop": RMSProp,
    "adam": Adam,
}
PARAMETERS = ("momentum", "smoothing", "epsilon")  # β, α and ε: each is a setting

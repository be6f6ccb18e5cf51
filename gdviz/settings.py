"""Everything that defines a run, apart from the table."""

import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from gdviz import limits
from gdviz.core.optimizers import OPTIMIZERS, PARAMETERS
from gdviz.core.scaling import SCALINGS
from gdviz.errors import InputError
from gdviz.losses import LOSSES
from gdviz.text import listed, quoted


@dataclass(frozen=True)
class Settings:
    """The keywords of `descend`, which documents them. Each value is checked on its own as it is set."""

    target: str
    features: tuple[str, ...]
    learning_rate: float | None = None
    steps: int = 1000
    loss: str = "mse"
    scaling: str = "standard"
    scale_target: bool = False
    start: tuple[float, ...] | None = None
    intercept: bool = True
    degree: int = 1
    optimizer: str = "gd"
    batch_size: int | None = None
    seed: int = 0
    decay: float = 0.0
    momentum: float | None = None
    smoothing: float | None = None
    epsilon: float | None = None
    l2: float = 0.0
    l1: float = 0.0
    holdout: float = 0.0
    positive: str | None = None

    def __post_init__(self) -> None:
        features = [self.features] if isinstance(self.features, str) else self.features
        tidy: dict[str, Any] = {
            "target": str(self.target),
            "features": tuple(map(str, _many("The features", features))),
            "steps": _whole("Steps", self.steps, 0, limits.MAX_STEPS),
            "degree": _whole("The degree", self.degree, 1, limits.MAX_DEGREE),
            "loss": _choice("loss", self.loss, LOSSES),
            "scaling": _choice("scaling", self.scaling, SCALINGS),
            "scale_target": _switch("scale_target", self.scale_target),
            "intercept": _switch("intercept", self.intercept),
            "optimizer": _choice("optimizer", self.optimizer, OPTIMIZERS),
            "seed": _whole("The seed", self.seed, 0, 2**31 - 1),
            "decay": _between("The decay", self.decay, 0, 1000),
            "l2": _penalty("l2", self.l2),
            "l1": _penalty("l1", self.l1),
            "holdout": _between("The share of rows held out", self.holdout, 0, 1),
        }
        if self.positive is not None:
            if not np.isscalar(self.positive):
                raise InputError(f"positive must name one class, not {quoted(self.positive)}.")
            tidy["positive"] = str(self.positive)
        if self.batch_size is not None:
            tidy["batch_size"] = _whole("The batch size", self.batch_size, 1, limits.MAX_ROWS)
        for name in ("momentum", "smoothing"):
            if getattr(self, name) is not None:
                tidy[name] = _between(f"The {name}", getattr(self, name), 0, 1)
        if self.epsilon is not None:
            tidy["epsilon"] = _positive("Epsilon", self.epsilon)
        if self.learning_rate is not None:
            tidy["learning_rate"] = _positive("The learning rate", self.learning_rate)
        if self.start is not None:
            tidy["start"] = tuple(_coefficient(value) for value in _many("The start", self.start))
        vars(self).update(tidy)

    @property
    def predicts_classes(self) -> bool:
        return LOSSES[self.loss].predicts_classes

    def check_together(self) -> None:
        """Refuse values that are each fine, but do not make a model together."""
        if not self.features:
            raise InputError("Choose at least one feature.")
        if self.target in self.features:
            raise InputError(f"{quoted(self.target)} is the target, so remove it from the features.")
        for feature in self.features:
            if self.features.count(feature) > 1:
                raise InputError(f"The feature {quoted(feature)} is listed twice. Keep one.")

    def refuse_unused(self) -> None:
        """Refuse a parameter that the optimizer or the loss would ignore."""
        if self.positive is not None and not self.predicts_classes:
            raise InputError('Only loss="logistic" has a positive class. Choose it, or leave positive out.')
        for name in PARAMETERS:
            users = [key for key, kind in OPTIMIZERS.items() if name in kind().parameters]
            if getattr(self, name) and self.optimizer not in users:
                raise InputError(
                    f"The optimizer {quoted(self.optimizer)} has no {name}. Leave {name} out, or choose one "
                    f"that has: {listed(users)}."
                )


def _is_number(value: Any) -> bool:
    is_real = isinstance(value, Real) and not isinstance(value, bool)
    return is_real and bool(abs(value) < sys.float_info.max)


def _positive(what: str, value: Any) -> float:
    if not _is_number(value) or value <= 0:
        raise InputError(f"{what} must be a number above zero, such as 0.01, not {quoted(value)}.")
    if not 1e-200 <= value <= 1e200:
        raise InputError(f"{what} must be between 1e-200 and 1e200, not {quoted(value)}.")
    return float(value)


def _penalty(what: str, value: Any) -> float:
    most = limits.MAX_PENALTY
    if not _is_number(value) or not (value == 0 or 1 / most <= value <= most):
        raise InputError(
            f"The penalty {what} must be 0, or from {1 / most:g} to {most:g}, not {quoted(value)}."
        )
    return float(value)


def _between(what: str, value: Any, least: float, below: float) -> float:
    if not _is_number(value) or not least <= value < below:
        raise InputError(f"{what} must be at least {least} and below {below}, not {quoted(value)}.")
    return float(value)


def _whole(what: str, value: Any, least: int, most: int) -> int:
    if not _is_number(value) or not least <= value <= most or value != int(value):
        raise InputError(f"{what} must be a whole number from {least} to {most:,}, not {quoted(value)}.")
    return int(value)


def _coefficient(value: Any) -> float:
    if not _is_number(value) or abs(value) > limits.LARGEST_VALUE:
        raise InputError(f"The start must hold numbers up to {limits.LARGEST_VALUE:g}, not {quoted(value)}.")
    return float(value)


def _choice(what: str, value: Any, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"There is no {what} {quoted(value)}. Choose from {listed(list(choices), 9)}.")
    return value


def _switch(what: str, value: Any) -> bool:
    if value not in (True, False):
        raise InputError(f"{what} must be True or False, not {quoted(value)}.")
    return bool(value)


def _many(what: str, values: Any) -> list[Any]:
    if not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list, not {quoted(values)}.")
    return list(values)

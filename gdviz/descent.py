"""One descent: settings applied to a design. It chooses the objective, the method and the path."""

from dataclasses import replace
from typing import Any

import numpy as np

from gdviz import limits
from gdviz.cache import cached_method, cached_property
from gdviz.core import rates
from gdviz.core.arrays import Floats
from gdviz.core.jump import JumpedPath
from gdviz.core.looped import LoopedPath, most_looped_steps
from gdviz.core.loss import Loss
from gdviz.core.method import Method
from gdviz.core.objective import Objective
from gdviz.core.ols import Ols
from gdviz.core.optimizers import OPTIMIZERS, Optimizer
from gdviz.core.path import Path
from gdviz.core.penalty import Penalty
from gdviz.data.design import Design, Shape
from gdviz.errors import InputError
from gdviz.losses import LOSSES
from gdviz.settings import Settings
from gdviz.text import counted, listed, quoted


class Descent:
    """Code that makes other runs of it, or needs the table's columns, takes this. The rest takes a part.

    Coefficients here are in scaled units, which are the ones that descent works in.
    """

    def __init__(self, design: Design, settings: Settings, needs_answer: bool = True) -> None:
        """If it needs its exact answer, it refuses one that cannot be computed."""
        design = design.reshaped(shape_of(settings))
        self.design, self.steps = design, settings.steps
        self.terms = design.observations.terms(settings.intercept)
        self.objective, self.start = objective_of(design, settings), _start(settings, self.terms)
        if needs_answer:
            _refuse_inexact(self.objective, self.start, settings)

        optimizer = _optimizer(settings)
        batch_size = settings.batch_size if (settings.batch_size or design.rows) < design.rows else None
        rate = settings.learning_rate or rates.good_rate(
            self.objective, optimizer, batch_size, self.start, settings.seed
        )
        self.method = Method(optimizer, rate, settings.decay, batch_size, settings.seed)
        self.settings = replace(settings, learning_rate=rate)

        self.max_rate = rates.stable_limit(self.objective, self.method)
        self.safe_rate = rates.safe_limit(self.objective, self.method)
        self.best_rate = rates.best_rate(self.objective, self.method)
        self.jumps = JumpedPath.applies(self.objective, self.method)
        self.max_steps = limits.MAX_STEPS if self.jumps else most_looped_steps(self.objective, self.method)
        if self.steps > self.max_steps:
            raise _too_many_steps(self.objective, self.steps, self.max_steps)

    @cached_property
    def path(self) -> Path:
        return _path(self.design, self.settings)

    @property
    def loop_seconds(self) -> float:
        """About how long its steps take."""
        return 0 if self.jumps else self.steps * self.objective.cost(self.method.batch_size).seconds

    @property
    def good_rate(self) -> float:
        method = self.method
        return rates.good_rate(self.objective, method.optimizer, method.batch_size, self.start, method.seed)

    def vary(self, **changes: Any) -> "Descent":
        """The same columns under other settings. Only a new degree, split or class reads the rows again."""
        settings = replace(self.settings, **changes)
        for name in ("target", "features"):
            if getattr(settings, name) != getattr(self.settings, name):
                raise InputError(f"To change the {name}, call descend again: vary keeps the same columns.")
        return Descent(self.design, settings)

    @property
    def unpenalized(self) -> Objective:
        """Ask it whether it `has_answer` before you use its exact answer."""
        return _objective(self.design, self.objective.ols, self.objective.loss_function, Penalty())


def shape_of(settings: Settings) -> Shape:
    is_classes, seed = settings.predicts_classes, settings.seed if settings.holdout else 0
    return Shape(
        settings.degree, is_classes, settings.positive if is_classes else None, settings.holdout, seed
    )


def objective_of(design: Design, settings: Settings) -> Objective:
    """Ask it whether it `has_answer` before you use its exact answer."""
    loss = LOSSES[settings.loss]
    if loss.predicts_classes and settings.scale_target:
        raise InputError(
            f"The {loss.in_a_sentence} needs its target to stay 0 or 1, so do not scale the target."
        )
    ols = design.ols(settings.scaling, settings.scale_target, settings.intercept)
    return _objective(design, ols, loss, Penalty(settings.l2, settings.l1))


@cached_method(32)
def _objective(design: Design, ols: Ols, loss: Loss, penalty: Penalty) -> Objective:
    return loss.objective(design.observations, ols, penalty)


@cached_method(64)
def _path(design: Design, settings: Settings) -> Path:
    """The design keeps the latest paths, so that nothing is looped twice."""
    descent = Descent(design, settings, needs_answer=False)
    kind = JumpedPath if descent.jumps else LoopedPath
    return kind(descent.objective, descent.start, descent.steps, descent.method)


def _refuse_inexact(objective: Objective, start: Floats, settings: Settings) -> None:
    if not objective.has_minimum or (objective.has_answer and objective.is_minimum(objective.exact(start))):
        return
    ways = ["lower the degree" if settings.degree > 1 else "leave out a feature that others nearly reproduce"]
    if not settings.scaling.startswith("standard"):
        ways.append("set the scaling to standardize")
    ways.append("raise the penalty" if objective.penalty else "add an l2 penalty")
    raise InputError(
        f"gdviz cannot compute {objective.answer} for these terms: they are so nearly collinear that "
        f"round-off swamps it. To mend that, {', or '.join(ways)}."
    )


def _too_many_steps(objective: Objective, steps: int, most: int) -> InputError:
    why = "Only plain descent on all rows, with no decay, can jump ahead."
    if not objective.loss_function.is_quadratic:
        why = (
            f"Steps on the {objective.loss_function.in_a_sentence} read the rows, so fewer rows or terms, "
            "or small batches, allow the most."
        )
    elif objective.penalty.l1:
        why = "With an l1 penalty, descent cannot jump ahead."
    return InputError(
        f"This method has to take every step, so its limit is {most:,} steps, not {steps:,}. {why}"
    )


def _start(settings: Settings, terms: list[str]) -> Floats:
    if settings.start is not None and len(settings.start) != len(terms):
        raise InputError(
            f"The start has {counted(len(settings.start), 'value')}, but needs one for each of "
            f"{counted(len(terms), 'term')}: {listed(list(map(quoted, terms)), 8)}."
        )
    return np.array(settings.start or np.zeros(len(terms)))


def _optimizer(settings: Settings) -> Optimizer:
    """With its own defaults, where the settings give no value."""
    kind = OPTIMIZERS[settings.optimizer]
    chosen = {name: getattr(settings, name) for name in kind().parameters}
    return kind(**{name: value for name, value in chosen.items() if value is not None})

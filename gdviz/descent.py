"""One descent: settings applied to a design. It chooses the objective, the method and the path."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from gdviz import limits
from gdviz.cache import cached_method, cached_property
from gdviz.core import rates
from gdviz.core.arrays import Floats
from gdviz.core.jump import JumpedPath
from gdviz.core.lasso import Lasso
from gdviz.core.least_squares import LeastSquares
from gdviz.core.logistic import Logistic
from gdviz.core.looped import LoopedPath, most_looped_steps
from gdviz.core.losses import ALL_LOSSES
from gdviz.core.method import Method
from gdviz.core.objective import Objective
from gdviz.core.ols import Ols
from gdviz.core.optimizers import OPTIMIZERS, Optimizer
from gdviz.core.path import Path
from gdviz.core.penalty import Penalty
from gdviz.core.scaling import Units
from gdviz.data.design import Design, Shape
from gdviz.errors import InputError
from gdviz.settings import Settings
from gdviz.text import counted, listed, quoted


class Descent:
    """Coefficients here are in scaled units, which are the ones that descent works in."""

    def __init__(self, design: Design, settings: Settings, needs_answer: bool = True) -> None:
        """If it needs its exact answer, it refuses one that cannot be computed."""
        design = design.reshaped(shape_of(settings))
        self.design, self.terms, self.steps = design, design.term_names(settings.intercept), settings.steps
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
        jumps = JumpedPath.applies(self.objective, self.method)
        self.max_steps = limits.MAX_STEPS if jumps else most_looped_steps(self.objective, self.method)
        if self.steps > self.max_steps:
            why = "Only plain descent on all rows, with no decay, can jump ahead."
            if design.classes:
                why = (
                    "Logistic steps read the rows, so fewer rows or terms, or small batches, allow the most."
                )
            elif settings.l1:
                why = "With an l1 penalty, descent cannot jump ahead."
            raise InputError(
                f"This method has to take every step, so its limit is {self.max_steps:,} steps, "
                f"not {self.steps:,}. {why}"
            )

    @cached_property
    def path(self) -> Path:
        return _path(self.design, self.settings)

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
    def exact(self) -> Floats:
        """The exact answer, for showing: NaN if there is none."""
        return self.objective.exact(self.start) * (1 if self.objective.has_answer else np.nan)

    @property
    def unpenalized(self) -> "Descent":
        """The same model without its penalty, for its exact answer if it `has_answer`. It takes no steps."""
        return Descent(self.design, replace(self.settings, l2=0.0, l1=0.0, steps=0), needs_answer=False)

    @np.errstate(over="ignore", invalid="ignore")
    def predictions(self, thetas: Floats, columns: Sequence[Floats]) -> Floats:
        """In the target's units, or as probabilities. `columns` has the values of each term, unscaled."""
        units = self.objective.units
        X, _ = units.scale_rows(columns, np.zeros(len(columns[0])))
        return np.asarray(self.objective.predict(thetas @ X.T) * units.scales[-1] + units.shifts[-1])

    def units(self, name: str) -> Units:
        if name not in ("original", "scaled"):
            raise InputError(f"There are no units {quoted(name)}. Choose original or scaled.")
        return self.objective.units if name == "scaled" else self.objective.units.original

    def in_units(self, thetas: Floats, name: str) -> Floats:
        return thetas if name == "scaled" else self.objective.units.convert(thetas, self.units(name))


def descent_on(table: pd.DataFrame, settings: Settings) -> Descent:
    settings.check_together()
    return Descent(Design(table, settings.target, settings.features, shape_of(settings)), settings)


def shape_of(settings: Settings) -> Shape:
    is_classes, seed = settings.loss == "logistic", settings.seed if settings.holdout else 0
    return Shape(
        settings.degree, is_classes, settings.positive if is_classes else None, settings.holdout, seed
    )


def objective_of(design: Design, settings: Settings) -> Objective:
    """Ask it whether it `has_answer` before you use its exact answer."""
    if design.classes and settings.scale_target:
        raise InputError("The logistic loss needs its target to stay 0 or 1, so do not scale the target.")
    ols = design.ols(settings.scaling, settings.scale_target, settings.intercept)
    return _objective(design, ols, settings.loss, Penalty(settings.l2, settings.l1))


@cached_method(32)
def _objective(design: Design, ols: Ols, loss: str, penalty: Penalty) -> Objective:
    kind = Logistic if design.classes else Lasso if penalty.l1 else LeastSquares
    return kind(design.observations, ols, ALL_LOSSES[loss], penalty)


@cached_method(64)
def _path(design: Design, settings: Settings) -> Path:
    """The design keeps the latest paths, so that nothing is looped twice."""
    descent = Descent(design, settings, needs_answer=False)
    kind = JumpedPath if JumpedPath.applies(descent.objective, descent.method) else LoopedPath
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

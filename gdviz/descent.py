"""One descent: settings applied to a design. It joins the parts of the core."""

from dataclasses import replace
from typing import Any, Self

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.core.jump import JumpPath
from gdviz.core.losses import LOSSES
from gdviz.core.rounding import round_down
from gdviz.core.sampling import key_steps, sample_steps
from gdviz.core.scaling import Units
from gdviz.data.design import Design
from gdviz.errors import InputError
from gdviz.lazy import lazy
from gdviz.settings import Settings
from gdviz.text import counted, listed, quoted


class Descent:
    """Coefficients here are in scaled units, which are the ones that descent works in."""

    def __init__(self, design: Design, settings: Settings) -> None:
        self.design = design
        self.problem = design.problem(settings.scaling, settings.scale_target, settings.intercept)
        self.terms = design.term_names(settings.intercept)
        if settings.start is not None and len(settings.start) != len(self.terms):
            raise InputError(
                f"The start has {counted(len(settings.start), 'value')}, but needs one for each of "
                f"{counted(len(self.terms), 'term')}: {listed(list(map(quoted, self.terms)), 8)}."
            )
        self.start: Floats = np.array(settings.start or np.zeros(len(self.terms)))
        self.ols = self.problem.ols.nearest(self.start)

        self.convention = LOSSES[settings.loss]
        self.loss_weight = self.convention.weight(design.rows)
        self.gradient_factor = self.convention.gradient_factor(design.rows)
        self.curvatures = self.gradient_factor * self.problem.valley.steepness**2
        self.rate = settings.learning_rate or self.good_rate
        self.settings = replace(settings, learning_rate=self.rate)
        self.steps = settings.steps

    def vary(self, **changes: Any) -> Self:
        """The same columns under other settings, without another pass over the rows."""
        return type(self)(self.design, replace(self.settings, **changes))

    @property
    def max_rate(self) -> float:
        """From this rate up, each step overshoots the steepest direction by more than it gains."""
        return float(2 / self.curvatures[0])

    @property
    def good_rate(self) -> float:
        """A round rate that never overshoots, and is gentle enough to watch when the valley is round."""
        return round_down(min(1 / self.curvatures[0], 0.05 / self.curvatures[-1]))

    @property
    def loss_name(self) -> str:
        """Scaling the features leaves the loss of a line as it is, but scaling the target does not."""
        is_scaled = self.settings.scale_target and self.settings.scaling != "none"
        return self.convention.label + (" (scaled)" if is_scaled else "")

    @property
    def key_steps(self) -> list[int]:
        return key_steps(self.steps)

    @lazy
    def path(self) -> JumpPath:
        return JumpPath(self.problem, self.start, self.rate, self.gradient_factor)

    def at(self, steps: Ints | list[int]) -> Floats:
        """The coefficients after each of these numbers of steps, one row each."""
        return self.path.at(np.asarray(steps, dtype=np.int64))

    @lazy
    def samples(self) -> tuple[Ints, Floats]:
        """The steps that pictures are drawn from, and the coefficients at each."""
        steps = sample_steps(self.steps)
        return steps, self.at(steps)

    @np.errstate(over="ignore")
    def losses(self, theta: Floats) -> Floats:
        return self.loss_weight * self.problem.squares(theta)

    @np.errstate(over="ignore")
    def excess_losses(self, theta: Floats) -> Floats:
        """The loss above that of OLS, with its digits kept however small it gets."""
        return self.loss_weight * self.problem.excess_squares(theta)

    def units(self, name: str) -> Units:
        if name not in ("original", "scaled"):
            raise InputError(f"There are no units {quoted(name)}. Choose original or scaled.")
        return self.problem.units if name == "scaled" else self.problem.original_units

    def in_units(self, theta: Floats, name: str) -> Floats:
        return theta if name == "scaled" else self.problem.units.convert(theta, self.units(name))

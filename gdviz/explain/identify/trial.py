"""One trial: does this program, stopped at such a step, print the pasted numbers?"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.explain.identify.looped_path import kept_steps
from gdviz.explain.identify.pasted import Pasted
from gdviz.explain.identify.precision import FLOAT64_ROUND_OFF, chance, round_off
from gdviz.explain.identify.printing import Printing
from gdviz.explain.identify.programs import Program
from gdviz.explain.identify.step_search import find_step, roundest_step

Stop = Literal["ols", "as_set", "one_more", "one_fewer", "any"]

# What each assumption adds to an explanation. A difference in the program adds 1.
STOP_COSTS: dict[Stop, float] = {"ols": 1, "as_set": 0, "one_more": 1, "one_fewer": 1, "any": 1.5}
SCALED_UNITS_COST = 0.25
UNSTATED_FLOAT32_COST = 1.25

NEGLIGIBLE = 1e-6  # of a coefficient: what a finished descent may still lack
CROWDED = 30  # tolerances from OLS, which is about 3%


@dataclass(frozen=True)
class Trial:
    program: Program
    stop: Stop
    printing: Printing
    assumes_float32: bool = False  # although the text does not say so

    @property
    def causes(self) -> tuple[str, ...]:
        stop = {"ols": ["ols"], "as_set": []}.get(self.stop, ["steps"])
        return tuple(dict.fromkeys([*self.program.causes, *stop, *self.printing.causes]))

    @property
    def differences(self) -> int:
        """Numbers that are left in scaled units do not count: the descent is the same."""
        return len(self.program.causes) + (self.stop != "as_set") + self.printing.has_intercept_last

    @property
    def cost(self) -> float:
        """The lower, the simpler the explanation."""
        cost = len(self.program.causes) + STOP_COSTS[self.stop] + self.printing.has_intercept_last
        cost += SCALED_UNITS_COST * (self.printing.units == "scaled")
        return cost + UNSTATED_FLOAT32_COST * self.assumes_float32

    @property
    def is_same_descent(self) -> bool:
        return not self.program.causes and self.stop == "as_set"


@dataclass(frozen=True)
class Fit:
    """A trial that gave the pasted numbers."""

    trial: Trial
    steps: int
    steps_are_exact: bool  # the next step would print other digits
    numbers: Floats
    blur: Floats  # a smaller difference from these numbers is not worth more digits
    is_exact: bool  # round numbers, such as [1. 2.], have no more digits to give
    has_converged: bool
    prints_as_ols: bool
    chance: float


class Comparison:
    def __init__(self, trial: Trial, pasted: Pasted) -> None:
        self.trial, self.pasted = trial, pasted
        self.descent = trial.program.descent
        # A coefficient near zero still carries the round-off of the sums that made it.
        self.sizes = abs(pasted.values) + 0.1 * trial.printing.natural_sizes(self.descent)
        self.slack = self.sizes * round_off(self.descent, pasted.is_float32 or trial.assumes_float32)
        self.widths = pasted.half_units + self.slack

    def fit(self) -> Fit | None:
        steps = self._steps()
        if steps is None:
            return None
        is_ols = self.trial.stop == "ols"
        theta = self.descent.path.exact[None] if is_ols else self.trial.program.at(np.array([steps]))
        prints_as_ols = self._prints_pasted(self.descent.path.exact[None], NEGLIGIBLE)
        if not (prints_as_ols if is_ols else self._prints_pasted(theta)):
            return None
        numbers = self._numbers(theta)[0]
        stride = self._stride(steps, numbers) if self.trial.stop == "any" else None
        miss = float(abs(self.descent.path.tolerance.misses(theta)).max())
        is_on_the_dot = abs(numbers - self.pasted.values) <= FLOAT64_ROUND_OFF * self.sizes
        return Fit(
            self.trial,
            steps,
            steps_are_exact=stride is None or bool((abs(stride) > 2 * self.widths).any()),
            numbers=numbers,
            blur=np.maximum(NEGLIGIBLE * self.sizes, self.slack),
            is_exact=len(numbers) > 1 and bool(is_on_the_dot.all()),
            has_converged=miss <= 1,
            prints_as_ols=prints_as_ols,
            chance=self._chance(numbers, stride, np.inf if prints_as_ols else miss),
        )

    def _steps(self) -> int | None:
        if self.trial.stop != "any":
            steps = self.descent.steps + {"one_more": 1, "one_fewer": -1}.get(self.trial.stop, 0)
            return steps if steps >= 0 else None
        if self.descent.method.is_plain:
            found = find_step(self._offsets)
            return found and roundest_step(self._offsets, found)
        kept = kept_steps(self.descent)
        return int(kept[np.nan_to_num(abs(self._offsets(kept)).max(axis=1), nan=np.inf).argmin()])

    def _stride(self, steps: int, numbers: Floats) -> Floats:
        neighbour = steps + 1 if steps <= self.descent.steps else steps - 1
        return np.asarray(self._numbers(self.trial.program.at(np.array([neighbour])))[0] - numbers)

    def _chance(self, numbers: Floats, stride: Floats | None, miss: float) -> float:
        values, half_units = self.pasted.values, self.pasted.half_units
        # The allowance for round-off is a worst case, so count only the share of it that was needed.
        needed = ((abs(numbers - values) - half_units) / self.slack).max().clip(min=0.01)
        # Programs that differ only in their pace crowd together near OLS, so digits say less there.
        pace = {"loss", "steps", "sequential_update", "unshuffled", "summed_intercept"} & set(
            self.trial.causes
        )
        is_converted = "scaling" in self.trial.causes and self.trial.printing.units == "original"
        spread = min(miss / CROWDED, 1) if pace or is_converted else 1
        return chance(values, half_units + needed * self.slack, spread, stride)

    def _numbers(self, thetas: Floats) -> Floats:
        return self.trial.printing.numbers(self.descent, thetas)

    def _offsets(self, steps: Ints) -> Floats:
        return (self._numbers(self.trial.program.at(steps)) - self.pasted.values) / self.widths

    def _prints_pasted(self, theta: Floats, leeway: float = 0) -> bool:
        gaps = abs(self._numbers(theta) - self.pasted.values)
        return bool((gaps <= self.widths + leeway * self.sizes).all())

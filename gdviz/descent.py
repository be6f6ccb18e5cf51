"""One descent: settings applied to a design. It joins the parts of the core."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import repeat
from typing import Any, Self

import numpy as np

from gdviz import limits
from gdviz.core.arrays import Flags, Floats, Ints
from gdviz.core.batches import Batch, mini_batches
from gdviz.core.good_rate import good_rate
from gdviz.core.jump import JumpPath
from gdviz.core.loop import walk
from gdviz.core.losses import LOSSES
from gdviz.core.optimizers import OPTIMIZERS, Knobs, stable_limit
from gdviz.core.recording import Recording, record, stay
from gdviz.core.sampling import key_steps, late_steps, sample_steps
from gdviz.core.scaling import Units
from gdviz.core.tolerance import Tolerance
from gdviz.data.design import Design
from gdviz.errors import InputError
from gdviz.lazy import Kept, lazy
from gdviz.settings import Settings
from gdviz.text import counted, listed, quoted

FORECAST_HORIZON = 10**15  # steps; whole numbers stop being exact in floating point soon after

_arrivals = Kept[int | None](32)
_recordings = Kept[Recording](48)
_scaled_rows = Kept[tuple[Floats, Floats]](1)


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
        self.ols = self.problem.ols_nearest(self.start)

        self.convention = LOSSES[settings.loss]
        self.loss_weight = self.convention.weight(design.rows)
        self.gradient_factor = self.convention.gradient_factor(design.rows)
        self.curvatures = self.gradient_factor * self.problem.valley.steepness**2

        self.optimizer = OPTIMIZERS[settings.optimizer]
        self.knobs = _knobs(settings)
        is_batched = settings.batch_size is not None and settings.batch_size < design.rows
        self.batch_size = settings.batch_size if is_batched else None
        self.can_jump = settings.optimizer == "gd" and not is_batched and not settings.decay
        self.rate = settings.learning_rate or self.good_rate
        self.settings = replace(settings, learning_rate=self.rate)
        self.steps = settings.steps
        if self.steps > self.max_steps:
            raise InputError(
                f"This method has to take every step, so its limit is {self.max_steps:,} steps, "
                f"not {self.steps:,}. Only plain descent on all rows, with no decay, can jump ahead."
            )

    def vary(self, **changes: Any) -> Self:
        """The same columns under other settings, without another pass over the rows."""
        settings = replace(self.settings, **changes)
        for name in ("target", "features", "degree"):
            if getattr(settings, name) != getattr(self.settings, name):
                raise InputError(f"To change the {name}, call descend again: vary keeps the same terms.")
        return type(self)(self.design, settings)

    @property
    def max_steps(self) -> int:
        if self.can_jump:
            return limits.MAX_STEPS
        return min(limits.MAX_LOOPED_STEPS, limits.MAX_BATCH_WORK // self._work_per_step)

    @property
    def max_rate(self) -> float | None:
        """The stable limit. Adaptive methods, mini-batches and decaying rates have none so simple."""
        if self.optimizer.is_adaptive or self.batch_size or self.settings.decay:
            return None
        return stable_limit(self.settings.optimizer, self.knobs.momentum, float(self.curvatures[0]))

    @property
    def best_rate(self) -> float | None:
        """For plain descent: the rate at which the steepest and flattest directions close equally fast."""
        steepest, flattest = self.curvatures[[0, -1]]
        return float(2 / (steepest + max(flattest, 1e-9 * steepest))) if self.can_jump else None

    @property
    def good_rate(self) -> float:
        distances = abs(self.ols - self.start)
        return good_rate(
            self.problem, self.convention, self.optimizer, self.knobs, self.batch_size, distances
        )

    @property
    def has_memory(self) -> bool:
        """Whether a step depends on earlier gradients as well as on its own."""
        return self.settings.optimizer != "gd"

    @property
    def method_name(self) -> str:
        return self.optimizer.label + (f", batches of {self.batch_size:,}" if self.batch_size else "")

    @property
    def loss_name(self) -> str:
        """Scaling the features leaves the loss of a line as it is, but scaling the target does not."""
        is_scaled = self.settings.scale_target and self.settings.scaling != "none"
        return self.convention.label + (" (scaled)" if is_scaled else "")

    @property
    def key_steps(self) -> list[int]:
        return key_steps(self.steps)

    @lazy
    def tolerance(self) -> Tolerance:
        return Tolerance(self.problem, self.ols)

    @lazy
    def converged_from(self) -> int | None:
        """The step from which this run stays at OLS, or None if it does not end there."""
        if self.can_jump:
            return self.arrival if self.arrival is not None and self.arrival <= self.steps else None
        stays = (visit for visit in self.recording.visits() if self.steps + stay(self.steps) in visit)
        return next((visit.start for visit in stays if self.steps in visit), None)

    @property
    def arrival(self) -> int | None:
        """The step at which it first reaches OLS. For plain descent this may be past the last step."""
        if not self.can_jump:
            return next((visit.start for visit in self.recording.visits() if visit.start <= self.steps), None)
        search = partial(self.jump.arrival, self.tolerance, FORECAST_HORIZON)
        return _arrivals.get(self.design, replace(self.settings, steps=0), search)

    @property
    def departure(self) -> int | None:
        """The step at which it is thrown out again after its arrival, if that has been seen."""
        if self.can_jump or self.arrival is None:
            return None
        stop = self.recording.visits()[0].stop
        return stop if stop < len(self.recording.matches) else None

    def at(self, steps: Ints | list[int]) -> Floats:
        """The coefficients after each of these numbers of steps, one row each."""
        wanted = np.asarray(steps, dtype=np.int64)
        if self.can_jump:
            return self.jump.at(wanted)
        if self.recording.has(wanted):
            return self.recording.at(wanted)
        key = (self.settings, wanted.tobytes())
        return _recordings.get(self.design, key, lambda: self._record(wanted)).at(wanted)

    @lazy
    def jump(self) -> JumpPath:
        return JumpPath(self.problem, self.start, self.rate, self.gradient_factor)

    @lazy
    def recording(self) -> Recording:
        wanted = np.append(sample_steps(self.steps), late_steps(self.steps))
        return _recordings.get(self.design, self.settings, lambda: self._record(wanted))

    def batches(self) -> Iterator[Batch]:
        """The rows of each step. For all rows at once, the small triangle stands in."""
        if self.batch_size is None:
            return repeat((self.problem.A, self.problem.z, self.gradient_factor))
        X, y = self.scaled_rows()
        return mini_batches(X, y, self.batch_size, self.settings.seed, self.convention)

    def scaled_rows(self) -> tuple[Floats, Floats]:
        """X, with a column of ones if there is an intercept, and y."""
        design, units = self.design, self.problem.units
        return _scaled_rows.get(design, self.problem, lambda: units.scale_rows(design.columns, design.y))

    def walk(self, steps: int, beyond: int = 0) -> Iterator[Floats]:
        """Every step up to `steps`, in stretches short enough to report progress between them."""
        stretch = min(max(5_000_000 // self._work_per_step, 1), 1000)
        rate, decay = self.rate, self.settings.decay
        return walk(
            self.optimizer, self.knobs, self.batches(), self.start, rate, decay, steps, stretch, beyond
        )

    def _record(self, wanted: Ints) -> Recording:
        last = int(wanted.max())
        return record(self.walk(last, stay(last)), wanted, self.tolerance)

    @property
    def _work_per_step(self) -> int:
        return (self.batch_size or len(self.terms)) * len(self.terms)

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

    def is_in_reach(self, thetas: Floats, starts: Floats | None = None) -> Flags:
        """Which are worth making room for. A stable path keeps near or below the loss that it began at."""
        began = self.problem.excess_squares(self.start if starts is None else starts).max()
        return np.asarray(self.problem.excess_squares(thetas) <= 6 * began)

    def units(self, name: str) -> Units:
        if name not in ("original", "scaled"):
            raise InputError(f"There are no units {quoted(name)}. Choose original or scaled.")
        return self.problem.units if name == "scaled" else self.problem.original_units

    def in_units(self, theta: Floats, name: str) -> Floats:
        return theta if name == "scaled" else self.problem.units.convert(theta, self.units(name))


def _knobs(settings: Settings) -> Knobs:
    """The optimizer's defaults, where the settings give no value. Knobs that it does not use are zero."""
    knobs = dict.fromkeys(Knobs._fields, 0.0)
    for name, default in OPTIMIZERS[settings.optimizer].defaults.items():
        chosen = getattr(settings, name)
        knobs[name] = default if chosen is None else chosen
    return Knobs(**knobs)

"""The way that descent takes: its coefficients at any step, and when it reaches the exact answer."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from gdviz.cache import cached_property
from gdviz.core.arrays import Floats, Ints
from gdviz.core.method import Method
from gdviz.core.objective import Objective
from gdviz.core.sampling import sample_steps
from gdviz.core.tolerance import Tolerance


@dataclass(frozen=True)
class Visit:
    """A stretch of steps over which a path matches the exact answer."""

    arrival: int
    departure: int | None = None  # the first step that misses again, if one has been seen


class Path(ABC):
    horizon: int  # the last step that anything is known about

    def __init__(self, objective: Objective, start: Floats, steps: int, method: Method) -> None:
        self.objective, self.start, self.steps, self.method = objective, start, steps, method
        self.exact = objective.exact(start)

    @abstractmethod
    def at(self, steps: Ints | list[int]) -> Floats:
        """The coefficients after each of these numbers of steps, one row each."""

    @abstractmethod
    def visits(self) -> list[Visit]:
        """Those that begin by the horizon, and last too long to be luck."""

    @abstractmethod
    def _best_step(self) -> int: ...

    @property
    def answer(self) -> Floats:
        """`exact`, for showing: NaN if there is none."""
        return self.exact * (1 if self.objective.has_answer else np.nan)

    @cached_property
    def best_step(self) -> int | None:
        """The step of this run at which the held-out loss is lowest, or None if no rows are held out."""
        return self._best_step() if self.objective.observations.held_out else None

    @cached_property
    def best(self) -> Floats:
        """The coefficients at `best_step`."""
        assert self.best_step is not None
        return np.asarray(self.at([self.best_step])[0])

    @property
    def converged_from(self) -> int | None:
        """The step from which it stays at the exact answer, or None if it does not end there."""
        arrivals = (visit.arrival for visit in self.visits() if visit.departure is None)
        return next((arrival for arrival in arrivals if arrival <= self.steps), None)

    @cached_property
    def tolerance(self) -> Tolerance:
        return Tolerance(self.objective, self.exact)

    @cached_property
    def end(self) -> Floats:
        return np.asarray(self.at([self.steps])[0])

    @cached_property
    def samples(self) -> tuple[Ints, Floats]:
        """The steps that pictures are drawn from, and the coefficients at each."""
        steps = sample_steps(self.steps)
        return steps, self.at(steps)

    @cached_property
    def excess_losses(self) -> Floats:
        """At each of the `samples`."""
        return self.objective.excess_loss(self.samples[1])

    @property
    def losses(self) -> Floats:
        """At each of the `samples`."""
        return self.objective.least_loss + self.excess_losses

    @cached_property
    def holdout_losses(self) -> Floats:
        """At each of the `samples`."""
        return self.objective.holdout_loss(self.samples[1])

    @np.errstate(all="ignore")
    def shares_left(self) -> Floats:
        """Along each direction of the valley, the share of the distance that is left at the end."""
        before, after = (np.array([self.start, self.end]) - self.exact) @ self.objective.directions.T
        # Along a direction in which it started at the answer, there was nothing to close.
        return np.where(abs(before) < 1e-12 * abs(before).max(), 0, after / before)

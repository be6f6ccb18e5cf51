"""A path for which every step has to be taken. It runs the loop, and keeps a bounded number of the steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from gdviz import limits
from gdviz.cache import cached_method, cached_property
from gdviz.core.arrays import Flags, Floats, Ints
from gdviz.core.batches import batches
from gdviz.core.loop import gradient_descent
from gdviz.core.method import Method
from gdviz.core.objective import Objective
from gdviz.core.path import Path, Visit
from gdviz.core.sampling import late_steps, sample_steps
from gdviz.stopping import checkpoint, long_work

STRETCH_WORK, LONGEST_STRETCH = 5_000_000, 1000  # a few milliseconds' worth
SHORTEST_STAY = 20  # steps: a path that matches for no longer is only passing through


@dataclass(frozen=True)
class Recording:
    kept: Floats  # the coefficients at the kept steps
    matches: Flags  # for every step
    best_step: int  # on the held-out rows, if there are any
    best: Floats


class LoopedPath(Path):
    def __init__(self, objective: Objective, start: Floats, steps: int, method: Method) -> None:
        super().__init__(objective, start, steps, method)
        self.horizon = steps
        self._stretch = stretch_length(objective, method)
        self._kept_steps = np.union1d(sample_steps(steps), late_steps(steps))

    def at(self, steps: Ints | list[int]) -> Floats:
        if np.isin(steps, self._kept_steps).all():
            return self._recording.kept[np.searchsorted(self._kept_steps, steps)]
        if list(steps) == [self.best_step]:
            return self._recording.best[None]
        return self._other_steps(tuple(steps))

    @cached_method(1)
    def visits(self) -> list[Visit]:
        matches = self._recording.matches
        edges = np.flatnonzero(np.diff(matches, prepend=False, append=False)).tolist()
        return [
            Visit(arrival, departure if departure < len(matches) else None)
            for arrival, departure in zip(edges[::2], edges[1::2], strict=True)
            if arrival <= self.steps and departure > arrival + SHORTEST_STAY
        ]

    def _best_step(self) -> int:
        return self._recording.best_step

    @cached_property
    def _recording(self) -> Recording:
        return long_work(self._record)

    def _record(self) -> Recording:
        """If the last step matches, it goes on a while."""
        thetas, kept, matches, bests = self._thetas(), [], [], []
        for first, stretch in in_stretches(thetas, self.steps + 1, self._stretch):
            kept.append(_pick(stretch, first, self._kept_steps))
            matches.append(self.tolerance.is_met(stretch))
            bests += self._best_of(first, stretch)
        if matches[-1][-1]:
            beyond = in_stretches(thetas, _stay(self.steps), self._stretch)
            matches += [self.tolerance.is_met(stretch) for _, stretch in beyond]
        _, best_step, best = min(bests, key=lambda each: each[0], default=(0.0, 0, self.start))
        return Recording(np.vstack(kept), np.concatenate(matches), best_step, best)

    def _best_of(self, first: int, stretch: Floats) -> list[tuple[float, int, Floats]]:
        """The lowest held-out loss, its step and its coefficients. If that is dear, of kept steps only."""
        if not self.objective.observations.held_out:
            return []
        steps = np.arange(first, first + len(stretch))
        if self.steps * self.objective.cost().products > limits.MAX_BATCH_WORK:
            steps = np.intersect1d(np.append(self._kept_steps, first), steps)
        losses = self.objective.holdout_loss(stretch[steps - first])
        step = int(steps[losses.argmin()])
        return [(float(losses.min()), step, stretch[step - first].copy())]

    @cached_method(2)
    def _other_steps(self, steps: tuple[int, ...]) -> Floats:
        return long_work(self._run_again, steps)

    def _run_again(self, steps: tuple[int, ...]) -> Floats:
        wanted, places = np.unique(steps, return_inverse=True)
        stretches = in_stretches(self._thetas(), max(steps) + 1, self._stretch)
        return np.vstack([_pick(stretch, first, wanted) for first, stretch in stretches])[places]

    def _thetas(self) -> Iterator[Floats]:
        objective, method = self.objective, self.method
        optimizer, rows = method.optimizer.at_rest(), batches(objective, method)
        return gradient_descent(objective, optimizer, self.start, rows, method.rate, method.decay)


def stretch_length(objective: Objective, method: Method) -> int:
    """The steps between two checkpoints."""
    return min(max(STRETCH_WORK // objective.cost(method.batch_size).most_work, 1), LONGEST_STRETCH)


def most_looped_steps(objective: Objective, method: Method) -> int:
    return min(limits.MAX_LOOPED_STEPS, limits.MAX_BATCH_WORK // objective.cost(method.batch_size).products)


def in_stretches(thetas: Iterator[Floats], count: int, length: int) -> Iterator[tuple[int, Floats]]:
    """The next `count` of them as stacks, each with the position of its first. Progress is told between."""
    stretch = np.zeros((1, 1))
    for first in range(0, count, length):
        checkpoint(first, max(count - 1, 1))
        size = min(length, count - first)
        if np.isnan(stretch[-1]).all():  # it has overflowed, and the loop would give nothing else
            stretch = np.full((size, stretch.shape[1]), np.nan)
        else:
            with np.errstate(all="ignore"):
                stretch = np.array(list(islice(thetas, size)))
        yield first, stretch


def _pick(stretch: Floats, first: int, steps: Ints) -> Floats:
    return stretch[steps[(first <= steps) & (steps < first + len(stretch))] - first]


def _stay(step: int) -> int:
    """For how many more steps a path must match, before it has converged at this step."""
    return max(step // 10, SHORTEST_STAY)

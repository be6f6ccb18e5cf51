"""The programs that a student may have written: the run under other settings, and with a classic bug."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from gdviz import limits
from gdviz.cache import cached_method, cached_property
from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.explain.check.mistakes import Mistake, mistakes, stand_ins
from gdviz.explain.check.scalings import other_scalings
from gdviz.losses import LOSSES

LOOP_SECONDS = 2.0  # for all the programs together, if they must take every step
CAUSES = {"loss": "loss", "scaling": "scaling", "intercept": "no_intercept", "start": "start"}


@dataclass(frozen=True, eq=False)
class Program:
    chosen: Descent
    changes: dict[str, Any]  # keywords for `descend`
    mistake: Mistake | None = None
    mended: "Program | None" = None  # the same without the mistake

    @property
    def causes(self) -> list[str]:
        settings = [cause for setting, cause in CAUSES.items() if setting in self.changes]
        return [self.mistake.cause, *settings] if self.mistake else settings

    @property
    def has_bug(self) -> bool:
        return self.mistake is not None or "intercept" in self.changes

    @cached_property
    def descent(self) -> Descent:
        """Without the mistake."""
        return self.mended.descent if self.mended else self.chosen.vary(**self.changes)

    @cached_method(4)
    def at(self, *steps: int) -> Floats:
        """Its coefficients after each of these numbers of steps, in its own scaled units."""
        path = self.descent.path
        if not self.mistake:
            return path.at(list(steps))
        rows = stand_ins(path.objective)
        rate = path.method.rate * path.objective.factor / rows.factor
        return self.mistake.jump(rows, path.start, rate, *steps)

    def nearest_step(self, distances: Callable[[Floats], Floats]) -> int:
        """A path may zigzag, but its even steps lie on a smooth curve, and so do its odd ones."""
        if not self.descent.jumps:
            return int(distances(self.at(*range(self.descent.steps + 2))).argmin())
        found = []
        for parity in (0, 1):
            halves = np.unique(np.geomspace(1, limits.MAX_STEPS // 2, 100).astype(int)) - 1
            while len(halves) > 3:
                best = int(distances(self.at(*(2 * halves + parity).tolist())).argmin())
                around = halves[max(best - 1, 0) : best + 2]
                halves = np.unique(np.linspace(around[0], around[-1], 15).round().astype(int))
            found += (2 * halves + parity).tolist()
        return int(found[int(distances(self.at(*found)).argmin())])

    def with_each_bug(self) -> list["Program"]:
        """Only for plain descent toward OLS. In any other method, it takes the steps to show a bug."""
        settings = replace(self.chosen.settings, **self.changes)
        if not self.chosen.jumps or not self.chosen.objective.is_ols:
            return []
        slips = mistakes(len(self.chosen.terms), settings.intercept)
        programs = [replace(self, mistake=slip, mended=self) for slip in slips if not slip.remembers]
        if settings.intercept:
            shorter = {"start": settings.start[1:]} if settings.start else {}
            programs.append(replace(self, changes=self.changes | shorter | {"intercept": False}))
        return programs


def correct_programs(chosen: Descent) -> list[Program]:
    """The simplest first: every form of the loss and every scaling, from the run's start and from zero."""
    own = chosen.objective.loss_function
    losses = [{"loss": name} for name, loss in LOSSES.items() if type(loss) is type(own) and loss != own]
    starts: list[dict[str, Any]] = [{}, {"start": None}] if chosen.start.any() else [{}]
    every = product([{}, *losses], [{}, *other_scalings(chosen.settings)], starts)
    programs = [Program(chosen, loss | scaling | start) for loss, scaling, start in every]
    programs.sort(key=lambda program: len(program.causes))
    return programs[: 1 + int(LOOP_SECONDS / chosen.loop_seconds)] if chosen.loop_seconds else programs

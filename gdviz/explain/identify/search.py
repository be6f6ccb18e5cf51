"""Trying the programs in turn, from the simplest explanation to the most involved."""

from collections.abc import Iterator
from contextvars import copy_context
from itertools import groupby, product

import numpy as np

from gdviz.core.looped import on_progress
from gdviz.descent import Descent
from gdviz.explain.identify.looped_path import BUDGET, effort
from gdviz.explain.identify.pasted import Pasted
from gdviz.explain.identify.precision import ACCEPTED_CHANCE
from gdviz.explain.identify.printing import printings
from gdviz.explain.identify.programs import Program, likely_programs
from gdviz.explain.identify.trial import STOP_COSTS, Comparison, Fit, Trial


class Search:
    @np.errstate(all="ignore")  # many of the programs blow up
    def __init__(self, chosen: Descent, pasted: Pasted) -> None:
        self.chosen, self.pasted = chosen, pasted
        self.fits: list[Fit] = []  # the simplest first
        self.convincing: list[Fit] = []  # those that are too close to be chance
        self.skipped: list[Program] = []  # for want of time
        self._looped: set[Program] = set()

        tried = 0
        trials = sorted(self._trials(), key=lambda trial: (trial.cost, trial.stop != "ols"))
        for cost, equals in groupby(trials, key=lambda trial: trial.cost):
            if self._is_settled(cost):
                break
            outcomes = [self._run(trial) for trial in equals if self._can_afford(trial)]
            tried += len(outcomes)
            fits = [fit for fit in outcomes if fit]
            self.fits += fits
            self.convincing += [fit for fit in fits if fit.is_exact or fit.chance * tried <= ACCEPTED_CHANCE]

    def _trials(self) -> Iterator[Trial]:
        may_be_float32 = self.pasted.may_be_float32 and not self.pasted.is_float32
        for program in likely_programs(self.chosen):
            for stop, printing in product(STOP_COSTS, printings(program, len(self.pasted.values))):
                if len(program.causes) == 2 and stop != "as_set":
                    continue
                if stop == "ols" and (program.bug or "loss" in program.causes):
                    continue
                yield Trial(program, stop, printing)
                if may_be_float32 and not (stop == "any" and program.causes):
                    yield Trial(program, stop, printing, assumes_float32=True)

    def _is_settled(self, cost: float) -> bool:
        """Whether explanations of this cost can no longer rival the best one."""
        if not self.convincing:
            return False
        best = self.convincing[0]
        is_not_worth_looping = not self.chosen.method.is_plain and (self.pasted.half_units < best.blur).all()
        if best.trial.is_same_descent and (best.has_converged or is_not_worth_looping):
            return True
        return cost > best.trial.cost + (1.25 if best.trial.differences == 0 else 0.5)

    def _can_afford(self, trial: Trial) -> bool:
        if self.chosen.method.is_plain or trial.stop == "ols" or trial.is_same_descent:
            return True
        if trial.program not in self._looped and len(self._looped) >= self._most_loops:
            self.skipped.append(trial.program)
            return False
        self._looped.add(trial.program)
        return True

    @property
    def _most_loops(self) -> int:
        return BUDGET // max(effort(self.chosen), 1)

    def _run(self, trial: Trial) -> Fit | None:
        """The loops of all the programs report their progress as one long run."""
        report, context = on_progress.get(), copy_context()
        before, most = max(len(self._looped) - 1, 0), max(self._most_loops, 1)
        context.run(on_progress.set, lambda done, steps: report(before * steps + done, most * steps))
        return context.run(Comparison(trial, self.pasted).fit)

"""The programs that a student may have written: the chosen settings, with up to two differences."""

from itertools import product
from typing import Any

import numpy as np

from gdviz.cache import cached_property
from gdviz.core.arrays import Floats, Ints
from gdviz.core.losses import LOSSES
from gdviz.core.scaling import SCALINGS
from gdviz.descent import Descent
from gdviz.explain.identify.bugs import Bug, possible_bugs
from gdviz.explain.identify.linear_path import linear_path
from gdviz.explain.identify.looped_path import kept_steps, looped_path

CAUSE_OF_SETTING = {"loss": "loss", "scaling": "scaling", "intercept": "no_intercept"}

Changes = dict[str, Any]  # keywords for `descend`


class Program:
    def __init__(self, chosen: Descent, changes: Changes, bug: Bug | None = None) -> None:
        self.chosen, self.changes, self.bug = chosen, changes, bug
        causes = [cause for setting, cause in CAUSE_OF_SETTING.items() if setting in changes]
        self.causes = (bug.cause, *causes) if bug else tuple(causes)
        self._known: dict[bytes, Floats] = {}

    @cached_property
    def descent(self) -> Descent:
        """The program without its bug."""
        return self.chosen.vary(**self.changes) if self.changes else self.chosen

    def at(self, steps: Ints) -> Floats:
        """Its coefficients after each of these numbers of steps, in its own scaled units."""
        key = steps.tobytes()
        if key not in self._known:
            self._known[key] = self._compute(steps)
        return self._known[key]

    def _compute(self, steps: Ints) -> Floats:
        descent = self.descent
        if descent.method.is_plain:
            return linear_path(descent, self.bug, steps) if self.bug else descent.path.at(steps)
        if not self.causes and steps.tolist() == [descent.steps]:
            return descent.path.at(steps)  # the chosen run has been looped already
        return self._looped[np.searchsorted(kept_steps(descent), steps)]

    @cached_property
    def _looped(self) -> Floats:
        return looped_path(self.descent, self.bug)


def likely_programs(chosen: Descent) -> list[Program]:
    """The chosen run, then each single difference, then pairs of differences."""
    losses = [{"loss": loss} for loss in LOSSES if loss != chosen.settings.loss]
    settings = [*losses, *_other_scalings(chosen)]
    pairs = [loss | scaling for loss, scaling in product(losses, _other_scalings(chosen))]
    programs = [Program(chosen, changes) for changes in [{}, *settings, *pairs]]
    for changes in [{}, *settings]:
        if chosen.settings.intercept:
            start = {"start": chosen.settings.start[1:]} if chosen.settings.start else {}
            programs.append(Program(chosen, changes | {"intercept": False} | start))
        # The setting never centres the columns. The bug does, so it differs only where there is scaling.
        is_scaled = changes.get("scaling", chosen.settings.scaling) != "none"
        bugs = [bug for bug in possible_bugs(chosen) if is_scaled or bug.cause != "no_intercept"]
        programs += [Program(chosen, changes, bug) for bug in bugs]
    return sorted(programs, key=lambda program: len(program.causes))


def _other_scalings(chosen: Descent) -> list[Changes]:
    settings = chosen.settings
    others: list[Changes] = [] if settings.scaling == "none" else [{"scaling": "none"}]
    for target, scaling in product([settings.scale_target, not settings.scale_target], SCALINGS):
        if scaling != "none" and (scaling, target) != (settings.scaling, settings.scale_target):
            others.append({"scaling": scaling, "scale_target": target})
    return others

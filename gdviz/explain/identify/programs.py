"""The programs that a student may have written: the chosen settings with some changed, and a mistake."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, islice, product
from typing import Any

import numpy as np

from gdviz import limits
from gdviz.cache import cached_method, cached_property
from gdviz.core.arrays import Floats
from gdviz.core.batches import batches
from gdviz.core.jump import JumpedPath
from gdviz.core.loop import decayed
from gdviz.core.losses import LOSSES
from gdviz.core.scaling import SCALINGS
from gdviz.descent import Descent
from gdviz.explain.check.mistakes import RIGHT, Mistake, mistakes, rows_of
from gdviz.stopping import checkpoint

BUDGET = 200_000  # looped steps, for all the programs together
MOST_TERMS_SEARCHED = 25  # each step of a mistake that is looked at costs terms³
CAUSES = {"loss": "loss", "scaling": "scaling", "intercept": "no_intercept", "start": "start"}
UNSHUFFLED = Mistake("unshuffled", RIGHT.formula)


@dataclass(frozen=True, eq=False)
class Program:
    chosen: Descent
    jumps: bool
    changes: dict[str, Any]  # keywords for `descend`
    mistake: Mistake | None = None

    @cached_property
    def causes(self) -> list[str]:
        settings = [cause for setting, cause in CAUSES.items() if setting in self.changes]
        return [self.mistake.cause, *settings] if self.mistake else settings

    @cached_property
    def descent(self) -> Descent:  # without the mistake
        return self.chosen.vary(**self.changes)

    @cached_method(4)
    def at(self, *steps: int) -> Floats:
        """Its coefficients after each of these numbers of steps, in its own scaled units."""
        descent = self.descent
        if not self.jumps:
            return self._looped[list(steps)]
        if not self.mistake:
            return descent.path.at(list(steps))
        rate = descent.method.rate * descent.objective.convention.weight(descent.design.rows)
        return self.mistake.jump(rows_of(descent), descent.start, rate * descent.design.rows, *steps)

    @cached_property
    def _looped(self) -> Floats:
        descent, method, mistake = self.descent, self.descent.method, self.mistake
        if not mistake:
            return descent.path.at(np.arange(descent.steps + 2))
        size, thetas, optimizer = method.batch_size, [descent.start], method.optimizer.at_rest()
        parts = (
            rows_of(descent, batch[:2] if size else None) for batch in batches(descent.objective, method)
        )
        if size and mistake is UNSHUFFLED:
            table = rows_of(descent, descent.design.observations.scaled(descent.objective.units))
            parts = (table.batch(step, size) for step in count())
        for step, rows in enumerate(islice(parts, descent.steps + 1), 1):
            checkpoint()
            g = -mistake.move(rows, thetas[-1], descent.objective.convention.weight(rows.count) * rows.count)
            thetas.append(optimizer.update(thetas[-1], g, decayed(method.rate, method.decay, step), step))
        return np.array(thetas)

    def nearest_step(self, distances: Callable[[Floats], Floats]) -> int:
        """A path may zigzag, but its even steps lie on a smooth curve, and so do its odd ones."""
        if self.jumps and self.mistake and len(self.descent.terms) > MOST_TERMS_SEARCHED:
            return self.descent.steps
        found = [] if self.jumps else list(range(self.descent.steps + 2))
        for parity in (0, 1) if self.jumps else ():
            halves = np.unique(np.geomspace(1, limits.MAX_STEPS // 2, 100).astype(int)) - 1
            while len(halves) > 3:
                best = int(distances(self.at(*(2 * halves + parity).tolist())).argmin())
                around = halves[max(best - 1, 0) : best + 2]
                halves = np.unique(np.linspace(around[0], around[-1], 15).round().astype(int))
            found += (2 * halves + parity).tolist()
        return found[int(distances(self.at(*found)).argmin())]


def likely_programs(chosen: Descent) -> list[Program]:
    """The simplest first. Every loss, no scaling and a zero start are tried whatever the page is set to."""
    settings, jumps, programs = chosen.settings, JumpedPath.applies(chosen.objective, chosen.method), []
    losses = [{"loss": loss} for loss in LOSSES if loss != settings.loss and settings.loss in LOSSES]
    starts: list[dict[str, Any]] = [{}, {"start": None}] if chosen.start.any() else [{}]
    slips = mistakes(len(chosen.terms), settings.intercept) + ([UNSHUFFLED] if settings.batch_size else [])
    slips = [slip for slip in slips if slip.is_gradient or (jumps and not slip.remembers)]
    for loss, scaling, start in product([{}, *losses], [{}, *other_scalings(chosen)], starts):
        changes = loss | scaling | start
        programs.append(Program(chosen, jumps, changes))
        if chosen.objective.is_ols and (not loss or scaling.get("scaling", "none") == "none"):
            programs += [Program(chosen, jumps, changes, slip) for slip in slips]
            shorter = {"start": settings.start[1:]} if settings.start and not start else {}
            if settings.intercept:
                programs.append(Program(chosen, jumps, changes | shorter | {"intercept": False}))
    effort = (chosen.steps + 1) * (1 + (chosen.method.batch_size or chosen.objective.rows_read) // 1000)
    return sorted(programs, key=lambda program: len(program.causes))[
        : None if jumps else 1 + BUDGET // effort
    ]


def other_scalings(chosen: Descent) -> list[dict[str, Any]]:
    ours = {"scaling": chosen.settings.scaling, "scale_target": chosen.settings.scale_target}
    targets = [ours["scale_target"], not ours["scale_target"]] if chosen.settings.loss in LOSSES else [False]
    every = [{"scaling": name, "scale_target": target} for target, name in product(targets, SCALINGS)]
    others = [scaling for scaling in every if scaling != ours and scaling["scaling"] != "none"]
    return others if ours["scaling"] == "none" else [{"scaling": "none"}, *others]

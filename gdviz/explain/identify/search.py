"""Trying the programs in turn, and what can be concluded from those that print the pasted numbers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.identify import wording
from gdviz.explain.identify.pasted import Pasted, read_numbers
from gdviz.explain.identify.programs import Program, likely_programs
from gdviz.stopping import checkpoint

ACCEPTED_CHANCE = 1 / 400  # that a correct loop from some other start would match any of the programs tried
STOP_COSTS = {"as set": 0, "ols": 1, "one more": 1, "one fewer": 1, "any": 1.5}  # a difference costs 1


@dataclass(frozen=True)
class Match:
    causes: tuple[str, ...]  # none means the same run
    message: str
    changes: dict[str, Any] = field(default_factory=dict)  # keywords for `descend`, if any can repeat it


@dataclass
class Trial:
    program: Program
    stop: str
    units: str
    printing: Floats  # takes the coefficients to the numbers that are printed
    causes: tuple[str, ...]
    cost: float

    def printed(self, thetas: Floats) -> Floats:
        return np.asarray(self.program.descent.in_units(thetas, self.units) @ self.printing)

    def prints(self, pasted: Pasted) -> bool:
        """If it does, this notes the step, whether it has converged, and the chance of such a match."""
        descent, units, values = self.program.descent, self.program.descent.units(self.units), pasted.values
        A, z = units.apply(descent.design.summary)  # a number near zero has the round-off of larger sums
        sizes = abs(values) + 0.1 * np.linalg.norm(z) / np.linalg.norm(A, axis=0) @ self.printing
        round_off = min(6e-8 * (20 + descent.steps / 4), 2e-4) if pasted.is_float32 else 1e-9
        widths = pasted.half_units + round_off * sizes

        def distances(thetas: Floats) -> Floats:
            return np.array(np.fmin(abs((self.printed(thetas) - values) / widths).max(axis=1), np.inf))

        steps = max(descent.steps + {"one more": 1, "one fewer": -1}.get(self.stop, 0), 0)
        self.steps = self.program.nearest_step(distances) if self.stop == "any" else steps
        theta = descent.path.exact[None] if self.stop == "ols" else self.program.at(self.steps)
        if distances(theta)[0] > 1 or (self.steps == 0 and descent.steps):
            return False
        self.numbers, self.has_converged = (
            self.printed(theta) / sizes,
            descent.path.tolerance.is_met(theta)[0],
        )
        shares = widths / abs(values)
        if self.program.mistake or self.stop == "any":
            # Descent closes steep directions from any start, so digits count only where a gap is left.
            axes, blur = descent.objective.directions.T, (self.printing * widths).T
            blur = abs(units.convert_change(blur, descent.objective.units) @ axes).sum(axis=0)
            shares = np.sort(blur / abs((theta[0] - descent.path.exact) @ axes))[-len(values) :]
        tries = min(3 * self.steps, 3 / shares.min()) if self.stop == "any" else 1
        is_exact = np.allclose(self.printed(theta), values, 1e-11, 0)  # as [1. 2.] can be
        self.chance = 0 if is_exact else float(shares.clip(max=1).prod() * tries)
        return True

    def match(self) -> Match:
        program, steps = self.program, self.steps
        changes = program.changes | ({"steps": steps} if "steps" in self.causes else {})
        can_repeat = not program.mistake and self.stop != "ols" and steps <= program.descent.max_steps
        message = wording.describe(program, self.causes, steps, self.units)
        return Match(self.causes, message, changes if can_repeat else {})


@np.errstate(all="ignore")  # many of the programs blow up
def identify(chosen: Descent, text: str) -> list[Match]:
    """The programs that print the numbers in `text`, the simplest first; empty if there are none."""
    pasted = read_numbers(text, chosen.terms)
    if not np.isfinite(pasted.values).all():
        return [Match(*wording.overflow(chosen))]
    surplus = len(pasted.values) - len(chosen.terms)  # a program may lack the intercept, or have two
    matches = _search(chosen, pasted) if abs(surplus) <= chosen.settings.intercept else []
    if pasted.may_be_float32 and not matches and not surplus:
        matches = _search(chosen, replace(pasted, is_float32=True))
    if surplus and (not matches or matches[0].causes == ("too_few_digits",)):
        raise InputError(wording.wrong_count(chosen, pasted.values))
    return matches


def _search(chosen: Descent, pasted: Pasted) -> list[Match]:
    fits: list[Trial] = []
    tried = dict.fromkeys(STOP_COSTS, 0)
    for trial in sorted(_trials(chosen, len(pasted.values)), key=lambda trial: trial.cost):
        if fits and (trial.cost > max(fits[0].cost, 1) or (fits[0].has_converged and fits[0].cost < 1)):
            break
        checkpoint()
        tried[trial.stop] += 1
        with suppress(InputError):  # in another scaling, the exact answer may be past computing
            fits += [trial] if trial.prints(pasted) else []
    if not fits:
        return []
    best = next((fit for fit in fits if fit.stop == "ols" and fits[0].cost >= 1), fits[0])
    is_chance = best.chance * tried[best.stop] > ACCEPTED_CHANCE
    if best.has_converged and "no_intercept" not in best.causes:  # any program that works ends here
        is_unsure = best.program.mistake or (is_chance and best.program.causes)
        return [Match(("ols",), wording.CONVERGED) if is_unsure else best.match()]
    rivals = [
        fit for fit in fits if fit.causes != best.causes and (fit.program.mistake or best.program.mistake)
    ]
    rivals = [fit for fit in rivals if abs(fit.numbers - best.numbers).max() > 1e-7]
    if rivals or is_chance:
        return [Match(("too_few_digits",), wording.undecided([fit.causes for fit in [best, *rivals]]))]
    return [best.match()]


def _trials(chosen: Descent, count: int) -> Iterator[Trial]:
    for program in likely_programs(chosen):
        causes, settings = program.causes, vars(chosen.settings) | program.changes
        terms = np.eye(len(chosen.design.terms) + settings["intercept"])
        one, slopes = terms[: settings["intercept"]], terms[settings["intercept"] :]
        ways = [[one, slopes], [slopes, one]] if settings["intercept"] else [[slopes]]
        if "double_intercept" in causes:  # each holds half
            ways += [[one / 2, slopes], [slopes, one / 2], [one / 2, slopes, one / 2]]
            ways += [[one / 2, one / 2, slopes], [slopes, one / 2, one / 2]]
        scales = ["original"] if settings["scaling"] == "none" else ["original", "scaled"]
        ways += [[slopes]] if "no_intercept" in causes and program.mistake and len(scales) > 1 else []
        for stop, units, way in product(STOP_COSTS, scales, ways):
            is_idle = stop == "ols" and (program.mistake or {"loss", "start"} & set(causes))
            is_simple = stop == "as set" or len(set(causes) - {"start"}) < 2
            if sum(map(len, way)) == count and is_simple and not is_idle:
                is_last, is_scaled = way[0] is slopes and len(way) > 1, units == "scaled"
                more = {"ols": stop == "ols", "steps": stop not in ("ols", "as set")}
                more |= {"scaling": is_scaled and "scaling" not in causes, "intercept_last": is_last}
                cost = len(causes) + STOP_COSTS[stop] + is_last + is_scaled / 4
                yield Trial(program, stop, units, np.vstack(way).T, (*causes, *filter(more.get, more)), cost)

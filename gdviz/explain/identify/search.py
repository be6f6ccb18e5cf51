"""Trying the programs in turn, and what can be concluded from those that print the pasted numbers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.check.pasted import Pasted, read_numbers
from gdviz.explain.identify import wording
from gdviz.explain.identify.programs import Program, correct_programs
from gdviz.explain.identify.readings import Reading, readings
from gdviz.stopping import checkpoint

# Few digits fit many programs. So a match counts only if the digits fix the numbers to one part in so many.
SOME_DIGITS = 100  # for a correct program that stops where it should, or one step off
MANY_DIGITS = 1000  # for a bug, or for one step count among a billion
SAME_NUMBERS = 1e-7  # as a share: a bug that changes less is no rival of a correct program
EXACT = 1e-11  # as a share: numbers such as [1. 2.] may have no more digits to give


@dataclass(frozen=True)
class Match:
    causes: tuple[str, ...]  # none means the same run
    message: str
    changes: dict[str, Any] = field(default_factory=dict)  # keywords for `descend`, if any can repeat it
    verdict: str = "unclear"  # or "correct" or "bug", as in `check`


@dataclass(frozen=True)
class Fit:
    """A program that prints the numbers."""

    reading: Reading
    steps: int | None  # None if they are its exact answer
    theta: Floats  # a stack of one

    @property
    def program(self) -> Program:
        return self.reading.program

    @property
    def causes(self) -> tuple[str, ...]:
        causes = self.program.causes
        if self.steps is None:
            causes.append("ols")
        elif self.steps != self.program.chosen.steps:
            causes.append("steps")
        if self.reading.units == "scaled" and "scaling" not in causes:
            causes.append("scaling")
        if self.reading.has_intercept_last:
            causes.append("intercept_last")
        return tuple(causes)

    @property
    def has_converged(self) -> bool:
        return bool(self.program.descent.path.tolerance.is_met(self.theta)[0])

    def is_rival_of(self, other: "Fit") -> bool:
        """One of the two has a bug. One that changes nothing under the same settings does not count."""
        if self.causes == other.causes or not (self.program.has_bug or other.program.has_bug):
            return False
        gaps = self.reading.printed(self.theta) - other.reading.printed(other.theta)
        is_one_correct = not (self.program.has_bug and other.program.has_bug)
        has_other_settings = is_one_correct and self.program.changes != other.program.changes
        return has_other_settings or bool(abs(gaps / self.reading.sizes).max() > SAME_NUMBERS)

    def has_digits_enough(self) -> bool:
        """They must tell it from zero, and from whatever else it could be mistaken for."""
        reading, program = self.reading, self.program
        if np.allclose(reading.printed(self.theta), reading.pasted.values, EXACT, 0):
            return True
        others, needed = 0 * self.theta, MANY_DIGITS if program.has_bug else SOME_DIGITS
        if program.mistake:  # descent nears the answer from any start, so only the gap that is left tells
            others = np.vstack([others, program.descent.path.exact])
        if self.steps and abs(self.steps - program.chosen.steps) > 1:
            others, needed = program.at(self.steps - 1, self.steps + 1, self.steps + 2), MANY_DIGITS
        return bool(reading.distances(others).min() > needed)

    def match(self) -> Match:
        program, steps = self.program, self.program.chosen.steps if self.steps is None else self.steps
        changes = program.changes | ({"steps": steps} if "steps" in self.causes else {})
        can_repeat = not program.mistake and self.steps is not None and steps <= program.descent.max_steps
        message = wording.describe(program, self.causes, steps, self.reading.units)
        return Match(
            self.causes, message, changes if can_repeat else {}, "bug" if program.has_bug else "correct"
        )


@np.errstate(all="ignore")  # many of the programs blow up
def identify(chosen: Descent, text: str) -> list[Match]:
    """The simplest program that prints the numbers in `text`; empty if there is none."""
    pasted = read_numbers(text, chosen.terms)
    if not np.isfinite(pasted.values).all():
        return [Match(*wording.overflow(chosen))]
    surplus = len(pasted.values) - len(chosen.terms)  # a program may lack the intercept, or have two
    fits = _search(chosen, pasted) if abs(surplus) <= chosen.settings.intercept else []
    if pasted.may_be_float32 and not fits and not surplus:
        fits = _search(chosen, replace(pasted, is_float32=True))
    matches = [_conclusion(*fits)] if fits else []
    if surplus and (not matches or matches[0].verdict == "unclear"):
        raise InputError(wording.wrong_count(chosen, pasted.values))
    return matches


def _search(chosen: Descent, pasted: Pasted) -> list[Fit]:
    """The simplest fit, and then those that it might be mistaken for."""
    correct = correct_programs(chosen)
    own, others = correct[:1], correct[1:]
    with_own_answer = [program for program in correct if not {"loss", "start"} & set(program.causes)]
    # Many programs end at the exact answer, so that comes before other steps and settings.
    for programs, stop in [
        (own, _as_set),
        (with_own_answer, _at_the_answer),
        (own, _one_off),
        (others, _as_set),
    ]:
        if fit := next(_fits(programs, pasted, stop), None):
            suspects = [
                buggy for each in dict.fromkeys([fit.program, *own]) for buggy in each.with_each_bug()
            ]
            return [fit, *_fits(suspects, pasted, _as_set)]
    with_bugs = [buggy for program in correct for buggy in program.with_each_bug()]
    fits = [*_fits(correct, pasted, _at_any_step), *_fits(with_bugs, pasted, _as_set)]
    return sorted(fits, key=lambda fit: len(fit.causes))


def _fits(
    programs: Iterable[Program], pasted: Pasted, stop: Callable[[Reading], int | None]
) -> Iterator[Fit]:
    """`stop` gives the step to look at, or None for the exact answer."""
    for program in programs:
        checkpoint()
        with suppress(InputError):  # in another scaling, the exact answer may be past computing
            for reading in readings(program, pasted):
                steps = stop(reading)
                theta = program.descent.path.answer[None] if steps is None else program.at(steps)
                has_moved = steps != 0 or not program.chosen.steps
                if has_moved and reading.distances(theta)[0] <= 1:
                    yield Fit(reading, steps, theta)


def _as_set(reading: Reading) -> int:
    return reading.program.chosen.steps


def _one_off(reading: Reading) -> int:
    steps = [max(_as_set(reading) - 1, 0), _as_set(reading) + 1]
    return steps[int(reading.distances(reading.program.at(*steps)).argmin())]


def _at_the_answer(reading: Reading) -> None:
    return None


def _at_any_step(reading: Reading) -> int:
    return reading.program.nearest_step(reading.distances)


def _conclusion(best: Fit, *others: Fit) -> Match:
    if best.has_converged and "no_intercept" not in best.causes:  # any program that works ends here
        is_unsure = best.program.causes and best.steps is not None
        return Match(("ols",), wording.CONVERGED, verdict="correct") if is_unsure else best.match()
    rivals = [fit for fit in others if fit.is_rival_of(best)]
    if rivals or not best.has_digits_enough():
        return Match(("too_few_digits",), wording.undecided([fit.causes for fit in [best, *rivals]]))
    return best.match()

"""What can be concluded from a loop's steps, without guessing."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.check import wording
from gdviz.explain.check.finding import Finding
from gdviz.explain.check.log import Log, rounding
from gdviz.explain.check.methods import CHANGING, NEVER_CLEARED, PLAIN
from gdviz.explain.check.mistakes import ADVICE, NOT_CLEARED, RIGHT, advice, rows_of, stand_ins
from gdviz.explain.check.rates import has_typed_rate, is_momentum_left_over, wrong_factor
from gdviz.explain.check.search import search
from gdviz.explain.check.theory import Theory
from gdviz.explain.check.unnamed import at_its_pace, find_rule
from gdviz.losses import LOGISTIC

OVERFLOWING = 1e50  # the log is cut at the first larger entry, while squares of squares still fit in a float
FEWEST_ENTRIES = 3  # one move fixes the rate, so it takes a second to test anything
LEAST_NOISE = 1e-60  # even of an exact zero, so that nothing divides by zero
FINITE_DIFFERENCES = 1e-5  # of a term's largest gradient: what a function may lose by taking those

MOST_MOVES = 10_000  # that are checked
MOST_ROWS_READ, FEWEST_MOVES = 1_000_000, 12  # for the logistic loss, where each move reads all rows

SAME_RATE = 0.05  # theories whose rates are closer than this share cannot be told apart by their rates
WIDE_MARGIN = 5  # allowances: twice what a theory may miss by, and still hold
SAME_RUN = 0.02  # of the largest coefficient: how far the log's rounded start may lead `descend` astray


@dataclass(frozen=True)
class Steps:
    model: Descent  # of the MSE, with the loop's columns and scaling
    history: Floats
    layouts: list[Floats]  # the places that the intercept may have in it
    stated_rate: float | None = None
    gradients: Floats | None = None  # of the user's function; the history is then a set of unrelated points

    @property
    def is_function(self) -> bool:
        return self.gradients is not None

    @np.errstate(all="ignore")  # many of the theories blow up
    def conclude(self) -> Finding:
        history = self.history[np.logical_and.accumulate((abs(self.history) < OVERFLOWING).all(axis=1))]
        if len(history) < FEWEST_ENTRIES:
            return Finding("unclear", wording.SHORT, self.model)
        if not np.ptp(history, axis=0).any():
            return Finding("unclear", wording.NEVER_MOVES, self.model)

        logs = self._logs(history)
        found = search(logs, self.model.settings.intercept, self.is_function)
        sound, wrong = (sorted(each, key=self._has_typed_rate, reverse=True) for each in found)
        wrong = [theory for theory in wrong if not any(map(theory.is_like, sound))]
        if sound and wrong:
            sound, wrong = self._likelier(sound, wrong)
        if sound and wrong:
            return self._finding("unclear", wording.RIVAL.format(*ADVICE[wrong[0].slope.cause]), sound[0])
        if sound:
            return self._sound(sound[0])
        return (self._named(wrong) if wrong else None) or self._unnamed(logs)

    @np.errstate(all="ignore")
    def alignment(self) -> float:
        """The cosine between the first move and the gradient, at its best. It costs one gradient a layout."""
        firsts = [log.first(1) for log in self._logs(np.nan_to_num(self.history[:FEWEST_ENTRIES]))]
        pairs = [(log.moves[0], log.gradients[0]) for log in firsts]
        cosines = [abs(move @ g) / np.linalg.norm(move) / np.linalg.norm(g) for move, g in pairs]
        return float(np.nan_to_num(cosines).max())

    def _logs(self, history: Floats) -> list[Log]:
        """One for each layout, and each loss that the target allows."""
        table = rows_of(self.model.objective)
        models = [(stand_ins(self.model.objective), table, MOST_MOVES)]
        if np.isin(table.y, [0, 1]).all():
            classes = replace(table, loss=LOGISTIC)
            models.insert(0, (classes, classes, max(MOST_ROWS_READ // table.count, FEWEST_MOVES)))

        printing, round_off = rounding(history)
        noise = printing + round_off * abs(history) + LEAST_NOISE
        if self.gradients is None:
            parts = np.array([history[:-1], np.diff(history, axis=0), noise[:-1] + noise[1:]])
        else:
            noise = noise + FINITE_DIFFERENCES * abs(self.gradients).max(axis=0)
            parts = np.array([history, -self.gradients, noise])
        return [
            Log(rows, table, layout, round_off, *(parts[:, :most] @ layout))
            for rows, table, most in models
            for layout in self.layouts
        ]

    def _has_typed_rate(self, theory: Theory) -> bool:
        return has_typed_rate(theory, self.stated_rate)

    def _likelier(self, sound: list[Theory], wrong: list[Theory]) -> tuple[list[Theory], list[Theory]]:
        """Both fit. One side is dropped only if there is evidence against it."""
        if len(wrong[0].constants) < len(sound[0].constants):
            return [], wrong  # the extra constant would have to match the mistake by luck
        if any(abs(other.rate / sound[0].rate - 1) < SAME_RATE for other in wrong):
            return sound, wrong
        is_sound_typed, is_wrong_typed = self._has_typed_rate(sound[0]), self._has_typed_rate(wrong[0])
        if is_sound_typed == is_wrong_typed:
            return sound, wrong
        return (sound, []) if is_sound_typed else ([], wrong)

    def _sound(self, theory: Theory) -> Finding:
        """The steps are those of a sound method. Its constants may still give a mistake away."""
        seen, doubt = wording.seen(theory, self.model, self.is_function), wording.doubt(theory, self.model)
        if self.stated_rate and theory.method is not CHANGING and not self._has_typed_rate(theory):
            factor = theory.rate / self.stated_rate
            if cause := wrong_factor(theory, factor, self.model.objective):
                found = self._finding("bug", f"{advice(cause, theory.log.rows.loss)} {seen}", theory, cause)
                return replace(found, wrong_terms=(*range(self.history.shape[1]),), first_wrong_step=1)
            doubt = f"That is {factor:.4g} times what was stated, which no usual form of the loss explains."
        if is_momentum_left_over(theory):
            plain = Theory(theory.log, theory.constants[:1])
            found = self._finding(
                "bug", advice(NOT_CLEARED.cause, theory.log.rows.loss), plain, NOT_CLEARED.cause
            )
            return self._located(found, plain, theory.allowances()) or found
        if doubt:
            return self._finding("unclear", f"{seen} {doubt}", theory)
        return wording.with_outcome(self._finding("correct", f"Your code is right. {seen}", theory))

    def _named(self, wrong: list[Theory]) -> Finding | None:
        method = wrong[0].method
        causes = dict.fromkeys(theory.slope.cause for theory in wrong if theory.method is method)
        right = replace(wrong[0], method=PLAIN if method is NEVER_CLEARED else method, slope=RIGHT)
        message = " Or else: ".join(advice(cause, right.log.rows.loss) for cause in causes)
        found = self._finding("bug", message, right, *causes)
        return self._located(found, right, wrong[0].allowances())

    def _unnamed(self, logs: list[Log]) -> Finding:
        objective = self.model.objective
        # Unless a term shows the order of the coefficients, every order must find the loop wrong.
        rules = [find_rule(log, objective) for log in logs]
        rule = max(rules, key=lambda rule: (rule.likeness, rule.rest is not None, not rule.is_wrong))
        if not rule.is_wrong and rule.rest is None:
            plain = at_its_pace(min(logs, key=lambda log: float(objective.loss(log.thetas[-1]))))
            found = replace(self._finding("unclear", wording.NO_METHOD, plain), learning_rate=None)
            return wording.with_outcome(found)
        heading = wording.heading(self.model, rule.rest)
        bug = self._finding("bug", wording.NO_NAME.format(heading), rule.plain)
        is_wrong = rule.is_wrong or (self.is_function and rule.likeness)  # a gradient has no rates or batches
        located = self._located(bug, rule.plain, rule.plain.allowances()) if is_wrong else None
        return located or self._finding("unclear", wording.FIXED_RULE.format(heading), rule.plain)

    def _located(self, found: Finding, right: Theory, allowances: Floats) -> Finding | None:
        """None unless the log departs from the right steps by a wide margin."""
        departs = (abs(right.misfit(allowances)) > WIDE_MARGIN).any(axis=0)
        if not departs.any():
            return None
        step, term = np.argwhere(departs)[0].tolist()
        where = wording.departure(right, step, term, self.model.terms[term], self.is_function)
        terms = tuple(np.flatnonzero(right.log.layout @ departs.any(axis=0)).tolist())
        first = None if self.is_function else step + 1
        return replace(found, message=f"{found.message} {where}", wrong_terms=terms, first_wrong_step=first)

    def _finding(self, verdict: str, message: str, theory: Theory, *causes: str) -> Finding:
        """With a correct run that is as like the loop as the theory says."""
        found = Finding(verdict, message, self.model, causes)
        if self.is_function:
            return found
        method, log, thetas = theory.method, theory.log, self.history @ theory.log.layout
        rate = float(f"{(at_its_pace(log.first(1)) if method is CHANGING else theory).rate:.6g}")
        changes: dict[str, Any] = theory.settings | {
            "learning_rate": rate,
            "loss": log.rows.loss.name,
            "optimizer": method.optimizer or "gd",
            "batch_size": method.batch_size,
            "start": thetas[0],
            "steps": (len(thetas) - 1) * method.stride,
        }
        run, last, is_same = self.model, len(log.moves), False
        with suppress(InputError):  # it has more steps than gdviz will loop, or no answer to compare with
            run = run.vary(**changes)
            if verdict == "correct" and method.optimizer:
                gap = run.path.at([last * method.stride])[0] - thetas[last]
                is_same = bool(abs(gap).max() < SAME_RUN * abs(thetas[last]).max())
        found = replace(found, descent=run, learning_rate=rate)
        if run.objective.loss_function != log.rows.loss:  # the path would be shown against the wrong loss
            return found
        return replace(found, thetas=thetas, stride=method.stride, is_same_run=is_same)

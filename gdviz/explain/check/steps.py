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
from gdviz.explain.check.methods import ADAPTIVE, CHANGING, NEVER_CLEARED, PLAIN
from gdviz.explain.check.mistakes import ADVICE, NOT_CLEARED, RIGHT, advice, rows_of
from gdviz.explain.check.theory import Theory, search
from gdviz.explain.check.unnamed import at_its_pace, find_rule


@dataclass(frozen=True)
class Steps:
    model: Descent  # of the MSE, with the loop's columns and scaling
    history: Floats
    layouts: list[Floats]  # the places that the intercept may have in it
    stated_rate: float | None = None
    gradients: Floats | None = None  # of the user's function; the history is then a set of unrelated points

    @np.errstate(all="ignore")  # many of the theories blow up
    def conclude(self) -> Finding:
        history = self.history[np.logical_and.accumulate((abs(self.history) < 1e50).all(axis=1))]
        if len(history) < 3 or not np.ptp(history, axis=0).any():
            return Finding("unclear", wording.NEVER_MOVES if history[2:].size else wording.SHORT, self.model)
        logs = self._logs(history)
        found = search(logs, self.model.settings.intercept, self.gradients is not None)
        sound, wrong = (sorted(each, key=self._has_typed_rate, reverse=True) for each in found)
        wrong = [theory for theory in wrong if not any(map(theory.is_like, sound))]
        if sound and wrong and len(wrong[0].constants) < len(sound[0].constants):
            sound = []  # its extra constant would have to match the mistake by luck
        if sound and wrong:  # where they fit at different rates, one that was stated or is round decides
            is_sound, is_wrong = map(self._has_typed_rate, (sound[0], wrong[0]))
            if is_sound == is_wrong or any(abs(other.rate / sound[0].rate - 1) < 0.05 for other in wrong):
                return self._finding("unclear", wording.RIVAL.format(*ADVICE[wrong[0].slope.cause]), sound[0])
            sound, wrong = (sound, []) if is_sound else ([], wrong)
        return self._sound(sound[0]) if sound else (wrong and self._named(wrong)) or self._unnamed(logs)

    @np.errstate(all="ignore")
    def alignment(self) -> float:
        """The cosine between the first move and the gradient, at its best. It costs one gradient a layout."""
        firsts = [log.first(1) for log in self._logs(np.nan_to_num(self.history[:3]))]
        pairs = [(log.moves[0], log.gradients[0]) for log in firsts]
        cosines = [abs(move @ g) / np.linalg.norm(move) / np.linalg.norm(g) for move, g in pairs]
        return float(np.nan_to_num(cosines).max())

    def _logs(self, history: Floats) -> list[Log]:
        table = rows_of(self.model, self.model.design.observations.scaled(self.model.objective.units))
        models = [((rows_of(self.model), table), 10_000)]  # with the most moves that are checked
        if np.isin(table.y, [0, 1]).all():
            table = replace(table, loss="logistic")
            models.insert(0, ((table, table), max(1_000_000 // table.count, 12)))
        printing, round_off = rounding(history)
        noise = printing + round_off * abs(history) + 1e-60
        parts = np.array([history[:-1], np.diff(history, axis=0), noise[:-1] + noise[1:]])
        if self.gradients is not None:  # there is room for finite differences
            parts = np.array([history, -self.gradients, noise + 1e-5 * abs(self.gradients).max(axis=0)])
        ways = [(rows, parts[:, :most], way) for rows, most in models for way in self.layouts]
        return [Log(*rows, way, round_off, *(kept @ way)) for rows, kept, way in ways]

    def _has_typed_rate(self, theory: Theory) -> bool:
        method, rows, beta = theory.method, self.model.design.rows, theory.settings.get("momentum", 0)
        batch = method.batch_size or rows  # the gradient may be summed or averaged, and so may the momentum
        factors = np.outer([1, batch, batch / rows, 1 - beta], [1, 0.5]).ravel()
        rates = theory.rate / (factors[:1] if method in ADAPTIVE else factors)
        misses = [abs(float(f"{rate:.2g}") / rate - 1) * 1e4 * method.stride for rate in rates[:2]]
        misses = list(abs(rates / self.stated_rate - 1) * 100) if self.stated_rate else misses
        return method is not CHANGING and bool(min(misses) < 1)

    def _sound(self, theory: Theory) -> Finding:
        model, seen = self.model, wording.seen(theory, self.model, self.gradients is not None)
        doubt, rows = wording.doubt(theory, model), model.design.rows
        if self.stated_rate and theory.method is not CHANGING and not self._has_typed_rate(theory):
            factor, widths = theory.rate / self.stated_rate, (len(model.terms), len(model.design.terms))
            doubt = f"That is {factor:.4g} times what was stated, which no usual form of the loss explains."
            known = {1 / rows: "averaged_twice"} | {rows / width: "divided_by_columns" for width in widths}
            for size, cause in known.items() if theory.method is PLAIN else []:
                if min(abs(factor / size - 1), abs(2 * factor / size - 1)) < 0.002:
                    found = self._finding("bug", f"{advice(cause)} {seen}", theory, cause)
                    return replace(found, wrong_terms=(*range(self.history.shape[1]),), first_wrong_step=1)
        if theory.method.optimizer == "momentum" and abs(theory.constants[1] * rows - 1) < 0.01 and rows > 10:
            cause = NOT_CLEARED.cause  # the last average stays in the sum, and is divided by the rows again
            plain = Theory(theory.log, theory.constants[:1])
            found = self._finding("bug", advice(cause), plain, cause)
            return self._located(found, plain, theory.allowances()) or found
        if doubt:
            return self._finding("unclear", f"{seen} {doubt}", theory)
        return wording.with_outcome(self._finding("correct", f"Your code is right. {seen}", theory))

    def _named(self, wrong: list[Theory]) -> Finding | None:
        method = wrong[0].method
        causes = dict.fromkeys(theory.slope.cause for theory in wrong if theory.method is method)
        right = replace(wrong[0], method=PLAIN if method is NEVER_CLEARED else method, slope=RIGHT)
        found = self._finding("bug", " Or else: ".join(map(advice, causes)), right, *causes)
        return self._located(found, right, wrong[0].allowances())

    def _unnamed(self, logs: list[Log]) -> Finding:
        objective, is_function = self.model.objective, self.gradients is not None
        # Unless a term shows the order of the coefficients, every order must find the loop wrong.
        rules = [find_rule(log, objective) for log in logs]
        rule = max(rules, key=lambda rule: (rule.likeness, rule.rest is not None, not rule.is_wrong))
        if not rule.is_wrong and rule.rest is None:
            plain = at_its_pace(min(logs, key=lambda log: float(objective.loss(log.thetas[-1]))))
            found = replace(self._finding("unclear", wording.NO_METHOD, plain), learning_rate=None)
            return wording.with_outcome(found)
        heading = wording.heading(self.model, rule.rest)
        bug = self._finding("bug", wording.NO_NAME.format(heading), rule.plain)
        is_wrong = rule.is_wrong or (is_function and rule.likeness)  # a gradient has no rates or batches
        located = self._located(bug, rule.plain, rule.plain.allowances()) if is_wrong else None
        return located or self._finding("unclear", wording.FIXED_RULE.format(heading), rule.plain)

    def _located(self, found: Finding, right: Theory, allowances: Floats) -> Finding | None:
        """None unless the log departs from the right steps by a wide margin."""
        departs = (abs(right.misfit(allowances)) > 5).any(axis=0)
        if not departs.any():
            return None
        step, term = np.argwhere(departs)[0].tolist()
        where = wording.departure(right, step, term, self.model.terms[term], self.gradients is not None)
        terms = tuple(np.flatnonzero(right.log.layout @ departs.any(axis=0)).tolist())
        first = step + 1 if self.gradients is None else None
        return replace(found, message=f"{found.message} {where}", wrong_terms=terms, first_wrong_step=first)

    def _finding(self, verdict: str, message: str, theory: Theory, *causes: str) -> Finding:
        method, log, thetas, run = theory.method, theory.log, self.history @ theory.log.layout, self.model
        if self.gradients is not None:
            return Finding(verdict, message, run, causes)
        rate = float(f"{(at_its_pace(log.first(1)) if method is CHANGING else theory).rate:.6g}")
        changes: dict[str, Any] = theory.settings | {"learning_rate": rate, "batch_size": method.batch_size}
        changes |= {"optimizer": method.optimizer or "gd", "loss": log.rows.loss}
        last, is_same = len(log.moves), False
        with suppress(InputError):  # it has more steps than gdviz will loop, or no answer to compare with
            run = run.vary(**changes, start=thetas[0], steps=(len(thetas) - 1) * method.stride)
            if verdict == "correct" and method.optimizer:
                gap = run.path.at([last * method.stride])[0] - thetas[last]
                is_same = bool(abs(gap).max() < 0.02 * abs(thetas[last]).max())
        if run.settings.loss != log.rows.loss:  # the path would be shown against the wrong loss
            return Finding(verdict, message, run, causes, learning_rate=rate)
        return Finding(verdict, message, run, causes, (), None, rate, thetas, method.stride, is_same)

"""Theories of a loop, held against its log. Constants are left free, and the digits set the allowance."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.logistic import work_of_a_pass
from gdviz.explain.check import methods
from gdviz.explain.check.log import Log
from gdviz.explain.check.methods import ADAPTIVE, CHANGING, PLAIN, STRIDED, Method, Penalty, by_batches
from gdviz.explain.check.mistakes import NOT_CLEARED, RIGHT, Mistake, mistakes
from gdviz.stopping import checkpoint

CLEAR = 20  # allowances: a move that is so long tells something
LARGE = 250_000  # the work of a logistic gradient, from which a search of every theory takes seconds
NO_PENALTY = Penalty()


@dataclass(frozen=True, eq=False)
class Theory:
    log: Log
    constants: Floats  # the rate, then those of the method, then those of the penalty
    method: Method = PLAIN
    slope: Mistake = RIGHT
    penalty: Penalty = NO_PENALTY

    @property
    def rate(self) -> float:
        return float(self.constants[0])

    @property
    def settings(self) -> dict[str, float]:
        names = ["learning_rate", *self.method.constants, *self.penalty.names]
        return dict(zip(names, self.constants.tolist(), strict=True))

    @property
    def misses(self) -> Floats:
        """The moves less their predictions, and zero where it makes none."""
        checkpoint()
        slope = self.penalty.added_to(self.slope, *(self.settings.get(name, 0) for name in ("l2", "l1")))
        predicted = self.method.predict(self.log, slope, *self.constants[: 1 + len(self.method.constants)])
        misses, first = np.zeros_like(self.log.moves), self.method.skipped
        misses[first : first + len(predicted)] = self.log.moves[first : first + len(predicted)] - predicted
        return misses

    def allowances(self) -> Floats:
        """For each move, and for their running sum, in which a small fault builds up."""
        log, predicted = self.log, self.log.moves - self.misses
        shifts = [other.moves - replace(self, log=other).misses - predicted for other in log.shaken]
        spread = 1.5 * np.sqrt(np.mean(np.square(shifts), axis=0)) + log.round_off * abs(log.thetas)
        if self.method in ADAPTIVE:
            spread += 1e-5 * abs(log.moves).max()  # libraries differ in ε
        return np.array([spread + log.noise, spread.cumsum(0) + np.maximum.accumulate(log.noise) + log.noise])

    def misfit(self, allowances: Floats) -> Floats:
        return np.asarray([misses := self.misses, misses.cumsum(axis=0)] / allowances)

    def is_like(self, other: "Theory") -> bool:
        """Some mistakes change nothing on some data, as a sequential update with one centred feature."""
        ours, theirs = ((each.method, each.log, each.penalty) for each in (self, other))
        is_near = ours == theirs and self.slope.cause != "wrong_sign"
        return is_near and bool(abs(self.misses - other.misses).max() <= 1e-5 * abs(self.log.moves).max())

    def refined(self, residuals: Callable[["Theory"], Floats]) -> "Theory":
        """With the constants that make the residuals least, by Gauss and Newton's method."""
        best, now = self, residuals(self).ravel()
        for _ in range(25):
            nudges = 1e-7 * np.diag(best.constants)
            nudged = [residuals(replace(best, constants=best.constants + nudge)) for nudge in nudges]
            slopes = np.nan_to_num(np.reshape(nudged, (len(nudges), -1)) - now, posinf=0, neginf=0)
            before, step = now @ now, np.linalg.lstsq(slopes.T, -np.nan_to_num(now))[0] @ nudges
            for share in (1, 0.3, 0.05):
                tried = replace(best, constants=best.constants + share * step)
                if ((left := residuals(tried).ravel()) @ left) < before:
                    best, now = tried, left
                    break
            if not now @ now < 0.95 * before:
                break
        return best


def holds(misfit: Floats) -> bool:
    return bool(abs(misfit).max() < 2.5 and np.mean(misfit**2) < 0.5)


def fit(whole: Log, method: Method, slope: Mistake, penalty: Penalty) -> Theory | None:
    """A rough fit to the first moves rules out most theories. The others are held against ever more."""
    log = whole.first(10)
    sizes = abs(log.moves) + 0.1 * abs(log.moves).mean(axis=0) + 100 * log.noise
    guesses = _guesses(Theory(log, np.ones(1), method, slope, penalty))
    theory = min(guesses, key=lambda guess: np.nan_to_num(abs(guess.misses / sizes).sum(), nan=np.inf))
    theory = theory.refined(lambda tried: tried.misses / sizes)
    if not np.mean(abs(theory.misses) / sizes) < 0.02:
        return None
    for count in sorted({min(count, len(whole.moves)) for count in (40, method.most)}):
        theory = replace(theory, log=whole.first(count))
        allowances = theory.allowances()
        theory = theory.refined(partial(Theory.misfit, allowances=allowances))
        if not holds(theory.misfit(allowances)):
            return None
    # It tells nothing unless the gradient accounts for more of the log than the free constants could.
    due = abs(replace(theory, constants=np.r_[1e-30 * theory.rate, theory.constants[1:]]).misfit(allowances))
    clear = (due[0] if method is CHANGING else due.max(axis=0)) > CLEAR
    beta, smoothing, l2 = (theory.settings.get(name, 0) for name in ("momentum", "smoothing", "l2"))
    free = clear.any(axis=1).sum() if method is CHANGING else 2 * len(theory.constants)
    is_usual = min(theory.constants) > 0 and beta < 0.999 and smoothing < 1 and theory.rate * l2 < 0.25
    if beta:  # a free momentum can mimic almost anything, so it must be round, or seen to start from rest
        shares, is_round = -log.moves[0] / log.gradients[0] / theory.rate, abs(round(beta, 2) - beta) < 5e-4
        is_at_rest = min(abs(shares)) < 4 and (is_round or np.ptp(shares) < 0.01)
        is_usual &= (
            is_round if method in ADAPTIVE else is_at_rest and not _has_own_rates(theory, allowances[0])
        )
    is_one_row = (
        method.batch_size and slope is RIGHT and np.linalg.matrix_rank(log.moves / log.noise.max(0), 5) < 2
    )
    return theory if clear[1:].any() and clear.sum() > free + 1 and is_usual and not is_one_row else None


def _has_own_rates(theory: Theory, allowed: Floats) -> bool:
    """Whether each term just follows its gradient at a rate of its own. Momentum can mimic two such rates."""
    moves, g = theory.log.moves / allowed, theory.log.gradients / allowed
    return holds(moves - g * (moves * g).sum(axis=0) / (g * g).sum(axis=0))


def _guesses(theory: Theory) -> list[Theory]:
    """A rate that gives moves of the right length, and for distant entries one that zigzags between them."""
    log, method, lengths = theory.log, theory.method, abs(theory.log.moves).max(axis=1)
    others = [*method.constants.values(), *[0.01] * len(theory.penalty.names)]
    steepest = log.rows.steepest
    small = 1e-3 / steepest / method.stride
    predicted = abs(log.moves - replace(theory, constants=np.array([small, *others])).misses).max(axis=1)
    rates = [small * (np.median(np.nan_to_num(lengths / predicted, nan=1)[method.skipped :][:3]) or 1)]
    if method in STRIDED:
        rates.append((1 + np.median(lengths[1:] / lengths[:-1]) ** (1 / method.stride)) / steepest)
    return [replace(theory, constants=np.array([rate, *others])) for rate in rates]


def search(logs: list[Log], intercept: bool, is_function: bool) -> tuple[list[Theory], list[Theory]]:
    """The simplest sound theories that hold, and the mistaken ones. `logs` are ways to read one log."""

    def fits(tried: list[Method], slopes: list[Mistake], penalties: list[Penalty]) -> list[Theory]:
        every = product(logs, tried, slopes, penalties)
        return [found for parts in every if _applies(*parts[:3], is_function) and (found := fit(*parts))]

    log, slips = logs[-1], mistakes(logs[0].moves.shape[1], intercept)
    ridges = [Penalty(("l2",), first) for first in range(intercept, -1, -1) if log.moves.shape[1] > 1]
    kinds = product([("l1",), ("l2", "l1")], ridges, [False, True])
    lassos = [Penalty(names, ridge.first_term, is_proximal) for names, ridge, is_proximal in kinds]
    common = [*methods.WITH_MOMENTUM, *ADAPTIVE[:2], *STRIDED[:6]]
    tiers = [([PLAIN, *STRIDED], []), (methods.WITH_MOMENTUM, []), ([PLAIN], ridges + lassos)]
    tiers += [([CHANGING, *ADAPTIVE], []), (by_batches(log.table.count), []), ([*common, CHANGING], ridges)]
    sound = next(filter(None, (fits(tried, [RIGHT], each or [NO_PENALTY]) for tried, each in tiers)), [])
    if (abs(log.moves) < 5 * log.noise).all():
        return sound, []  # moves of a unit or two in the last digit fit many formulas
    wrong = fits([PLAIN], slips, [NO_PENALTY])
    wrong += fits([methods.NEVER_CLEARED], [NOT_CLEARED], [NO_PENALTY])
    if sound and (sound[0].method is not PLAIN or sound[0].penalty.names):
        wrong += fits([sound[0].method], slips, [sound[0].penalty])
    has_fine_digits = np.median(abs(log.first(10).moves) / log.first(10).noise) > 1e4
    if has_fine_digits and not sound:
        wrong = wrong or fits(common, slips, [NO_PENALTY]) or fits(methods.ROW_BY_ROW, slips, [NO_PENALTY])
    return sound, wrong


def _applies(log: Log, method: Method, slope: Mistake, is_function: bool) -> bool:
    is_large = log.rows.loss == "logistic" and work_of_a_pass(*log.rows.X.shape) > LARGE
    if is_large and _is_dear(method, slope):
        return False
    if is_function or (method in STRIDED and (len(log.moves) < 4 or log.rows.loss != "mse")):
        return method is PLAIN and slope.is_gradient
    if method is CHANGING or method in STRIDED or method.batch_size:
        return not slope.remembers
    return method is PLAIN or slope.is_gradient or slope.remembers


def _is_dear(method: Method, slope: Mistake) -> bool:
    """Mistakes that are rare, and whose every try at the constants would read all rows again."""
    if method is PLAIN:
        return slope.gradients > 1
    return slope.gradients > 0 or (method in ADAPTIVE and slope is not RIGHT)

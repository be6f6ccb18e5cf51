"""A theory of a loop: a method, with or without a mistake, whose constants are fitted to the log.

The logged digits fix an allowance for each move. A misfit is a miss, measured in allowances.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.explain.check.log import Log
from gdviz.explain.check.methods import ADAPTIVE, NO_PENALTY, PLAIN, Method, Penalty
from gdviz.explain.check.mistakes import RIGHT, Mistake
from gdviz.stopping import checkpoint

# Misfits. Rounding alone gives less than 1, and the rest leaves room for chance over thousands of moves.
WORST_MISFIT = 2.5
MEAN_SQUARED_MISFIT = 0.5
CLEAR = 20  # allowances: a move that is so long tells something

SHAKING_MARGIN = 1.5  # a few shaken logs only sample what rounding can do
EPSILON_SHARE = 1e-5  # of the longest move: adaptive methods differ by so much, as libraries differ in ε
SAME_MOVES = 1e-5  # of the longest move: two theories that differ by less are one and the same

# For Gauss and Newton's method.
MOST_ROUNDS = 25
NUDGE = 1e-7  # of each constant, for the slope of the residuals: about the root of a float's round-off
SHARES_OF_STEP = (1, 0.3, 0.05)  # tried in turn, as a whole step may overshoot
SLOW_PROGRESS = 0.95  # a round that leaves this share of the squared residuals is the last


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
    def momentum(self) -> float:
        return self.settings.get("momentum", 0)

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
        spread = SHAKING_MARGIN * np.sqrt(np.mean(np.square(shifts), axis=0)) + log.round_off * abs(
            log.thetas
        )
        if self.method in ADAPTIVE:
            spread += EPSILON_SHARE * abs(log.moves).max()
        of_sums = spread.cumsum(0) + np.maximum.accumulate(log.noise) + log.noise
        return np.array([spread + log.noise, of_sums])

    def misfit(self, allowances: Floats) -> Floats:
        misses = self.misses
        return np.asarray([misses, misses.cumsum(axis=0)] / allowances)

    def is_like(self, other: "Theory") -> bool:
        """Some mistakes change nothing on some data, as a sequential update with one centred feature."""
        ours, theirs = ((each.method, each.log, each.penalty) for each in (self, other))
        if ours != theirs or self.slope.cause == "wrong_sign":
            return False
        return bool(abs(self.misses - other.misses).max() <= SAME_MOVES * abs(self.log.moves).max())

    def refined(self, residuals: Callable[["Theory"], Floats]) -> "Theory":
        """With the constants that make the residuals least, by Gauss and Newton's method."""
        best, now = self, residuals(self).ravel()
        for _ in range(MOST_ROUNDS):
            nudges = NUDGE * np.diag(best.constants)
            nudged = [residuals(replace(best, constants=best.constants + nudge)) for nudge in nudges]
            slopes = np.nan_to_num(np.reshape(nudged, (len(nudges), -1)) - now, posinf=0, neginf=0)
            before, step = now @ now, np.linalg.lstsq(slopes.T, -np.nan_to_num(now))[0] @ nudges
            for share in SHARES_OF_STEP:
                tried = replace(best, constants=best.constants + share * step)
                left = residuals(tried).ravel()
                if left @ left < before:
                    best, now = tried, left
                    break
            if not now @ now < SLOW_PROGRESS * before:
                break
        return best


def holds(misfit: Floats) -> bool:
    return bool(abs(misfit).max() < WORST_MISFIT and np.mean(misfit**2) < MEAN_SQUARED_MISFIT)

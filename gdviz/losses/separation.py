"""Whether two classes are separable, so that the logistic loss falls for ever.

A row's margin is its score with the sign of its class. `signed` is Z' with those signs, so it gives margins.
"""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Flags, Floats
from gdviz.core.newton import LOSS_ROUND_OFF, MANY_ROWS, MOST_STEPS, USUAL_STEPS, Fit, Newton
from gdviz.core.nonnegative import solve_nonnegative
from gdviz.stopping import checkpoint

FEW_STEPS = 5  # enough from a good guess
CLEAR_MARGIN = 1e-6  # a row with less may lie on the boundary
UNSEEN_GAIN = 1e-9  # this share of the loss lies beyond the digits shown
ROWS_A_TERM = 4  # that join the working set in a round
MOST_ROUNDS = 200  # far more than it takes, unless round-off leads in a circle
MOST_LOWERED = 1e-6  # as a share of the greatest margin. Round-off in high powers lowers others by less
ROUND_OFF_A_ROW = 1e-13  # a direction is a sum over the rows, so each adds to the round-off of its margins


class NewtonForClasses(Newton):
    """If its steps do not settle as soon as usual, it tests whether the classes are separable."""

    def start(self) -> Floats:
        return np.zeros(self.B.shape[1])

    def solve(self) -> Fit:
        if self.penalty:
            return super().solve()
        early = fit = self.steps(self.guess(), FEW_STEPS)
        if not fit.is_settled and len(self.y) < MANY_ROWS:  # on more, the test costs less than steps would
            fit = self.steps(fit.theta, USUAL_STEPS - FEW_STEPS)
        if fit.is_settled:
            return fit
        least = 0.0
        if not self.show_no_minimum(self.scores(fit.theta)):
            signed = self.Z * (2 * self.y - 1)
            if (direction := separating_direction(signed)) is None:
                return self.steps(fit.theta, MOST_STEPS, LOSS_ROUND_OFF)
            least = self._loss_left(fit.theta, direction, on_the_boundary(signed, direction))

        # With no answer to describe, give the valley at zero, and a point a few steps along it.
        root = np.sqrt(self.loss.most_curvature) * np.eye(len(self.B))
        return Fit(early.theta, least, root, self.start(), np.linalg.inv(root), has_minimum=False)

    def show_no_minimum(self, scores: Floats) -> bool:
        return not self.penalty and bool((scores * (2 * self.y - 1)).min() > CLEAR_MARGIN)

    def _loss_left(self, theta: Floats, direction: Floats, rows: Flags) -> float:
        """Far along a separating direction, only the rows on the boundary cost anything. Fit those alone."""
        spare = abs(direction).argmax()
        terms = np.arange(len(theta)) != spare  # the direction does not move these rows, so one term can go
        if not rows.any() or not terms.any():
            return float(np.log(2) * rows.mean())
        rest = replace(self, Z=self.Z[np.ix_(terms, rows)], y=self.y[rows], B=np.eye(terms.sum()))
        guess = (theta - direction * theta[spare] / direction[spare])[terms]
        fit = rest.steps(guess, MOST_STEPS, UNSEEN_GAIN)
        return 0.0 if rest.show_no_minimum(rest.scores(fit.theta)) else float(fit.loss * rows.mean())


def separating_direction(signed: Floats) -> Floats | None:
    """One that raises the margin of a row and lowers none.

    By Stiemke's theorem there is none just if the rows cancel out under some positive weights. Under
    weights of 1 or more, the least that is left of n rows is either zero, or such a direction and at least
    √n long. Few rows need a weight above 1, so each round solves for a small working set, and then adds the
    rows that are furthest on the wrong side.
    """
    terms, rows = signed.shape
    total = direction = signed.sum(axis=1)
    working = np.zeros(0, int)
    for _ in range(MOST_ROUNDS):
        checkpoint()
        if np.linalg.norm(direction) < np.sqrt(rows) / 2:
            return None
        margins = direction @ signed
        margins[working] = 0
        wrong = np.flatnonzero(margins < -_round_off(direction, rows))
        if not len(wrong):
            break
        count = min(ROWS_A_TERM * terms, len(wrong))
        working = np.append(working, wrong[np.argpartition(margins[wrong], count - 1)[:count]])
        extra = solve_nonnegative(signed[:, working], -total)
        before, direction = direction, total + signed[:, working] @ extra
        working = working[extra > 0]
        if np.linalg.norm(direction) >= np.linalg.norm(before):  # only round-off is left
            break
    margins = direction @ signed  # the verdict rests on these, and not on the search having ended
    return np.asarray(direction) if margins.min() >= -MOST_LOWERED * margins.max() else None


def on_the_boundary(signed: Floats, direction: Floats) -> Flags:
    """The rows whose margins it does not raise. Any margin that it lowers shows the size of the round-off."""
    margins = direction @ signed
    return np.asarray(margins <= max(_round_off(direction, len(margins)), -10 * margins.min()))


def _round_off(direction: Floats, rows: int) -> float:
    return float(ROUND_OFF_A_ROW * rows * np.linalg.norm(direction))

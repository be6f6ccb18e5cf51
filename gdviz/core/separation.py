"""Whether two classes are separable, so that the logistic loss falls for ever."""

import numpy as np

from gdviz.core.arrays import Flags, Floats
from gdviz.stopping import checkpoint

ROWS_A_TERM = 4  # that join the working set in a round
MOST_ROUNDS = 200  # far more than it takes, unless round-off leads in a circle
MOST_LOWERED = 1e-6  # as a share of the greatest margin. Round-off in high powers lowers others by less
ROUND_OFF_A_ROW = 1e-13  # a direction is a sum over the rows, so each adds to the round-off of its margins


def separating_direction(signed: Floats) -> Floats | None:
    """One that raises the margin of a row and lowers none. `signed` is as in `Newton`.

    By Stiemke's theorem there is none just if the rows cancel out under some positive weights. Under
    weights of 1 or more, the least that is left of n rows is either zero, or such a direction and at least
    √n long. Few rows need a weight above 1, so each round solves for a small working set, and then adds the
    rows that are furthest on the wrong side.
    """
    from scipy.optimize import nnls  # slow to import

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
        extra = nnls(signed[:, working], -total, maxiter=100 * len(working))[0]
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

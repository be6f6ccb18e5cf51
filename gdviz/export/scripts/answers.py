"""How a script comes by the exact answer: from a formula, or from gdviz, to be verified on the data."""

from enum import Enum, auto

from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective
from gdviz.core.rounding import round_up

UNSEEN = 1e-8  # a change in the fit by this share of the target lies beyond the digits that are printed
ROUND_OFF = 1e-12  # of the terms of a fit. It has room for those that count as collinear, at 1e-13


class Answer(Enum):
    OLS = auto()
    RIDGE = auto()
    CARRIED = auto()  # no formula gives it, or singles it out among many
    NONE = auto()


def kind_of_answer(objective: Objective) -> Answer:
    if not objective.has_answer:
        return Answer.NONE
    if not objective.is_quadratic or objective.collinear.any():
        return Answer.CARRIED
    return Answer.RIDGE if objective.penalty else Answer.OLS


def gradient_round_off(objective: Objective, exact: Floats) -> float:
    """The gradient that round-off may leave at the exact answer, for a column of length 1.

    A script reads and scales the data in its own arithmetic. Large terms that cancel magnify the difference.
    """
    summary, scales = objective.observations.summary, objective.units.scales
    lengths = summary.lengths / scales
    terms = abs(exact[objective.is_slope]) @ lengths[:-1] + lengths[-1]
    errors = UNSEEN * summary.spreads[-1] / scales[-1] + ROUND_OFF * terms
    return round_up(float(objective.factor * errors))

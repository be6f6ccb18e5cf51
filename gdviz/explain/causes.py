"""What shapes the valley: a penalty, or columns on different scales, far from zero or correlated."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdviz.core.objective import Objective
from gdviz.text import number, quoted

EXACTLY_ONE = 1 - 1e-15  # a correlation above it is 1, but for round-off


@dataclass(frozen=True)
class Cause:
    title: str
    fact: str  # a clause
    consequence: str

    @property
    def detail(self) -> str:
        return f"{self.fact[0].upper()}{self.fact[1:]}. {self.consequence}"


def direction_terms(objective: Objective, direction: int) -> list[int]:
    """The terms that make up most of a direction of the valley, the largest part first."""
    parts = objective.directions[direction] ** 2
    order = np.argsort(-parts)
    return [int(term) for term in order[: np.searchsorted(np.cumsum(parts[order]), 0.9) + 1]]


def slow_terms(objective: Objective) -> list[int]:
    return direction_terms(objective, -1)


def find_causes(objective: Objective) -> list[Cause]:
    """Those that hold for the columns as descent sees them, which is after scaling."""
    found = [
        strong_penalty(objective),
        _different_scales(objective),
        _far_from_zero(objective),
        _correlated(objective),
    ]
    return [cause for cause in found if cause]


def cause_beyond_scaling(objective: Objective, standard: Objective) -> Cause | None:
    """A strong penalty, or correlation if standardizing would leave most of the condition number's digits."""
    if cause := strong_penalty(standard) and strong_penalty(objective):
        return cause
    is_beyond_scaling = standard.condition_number**2 > objective.condition_number
    # An exact copy of other columns makes a direction in which there is no way to go, unless l2 tilts it.
    ols = objective.ols
    is_copy = (ols.collinear & (ols.solution == 0))[objective.is_slope] & (not objective.penalty.l2)
    return _correlated(objective, np.flatnonzero(is_copy).tolist()) if is_beyond_scaling else None


def strong_penalty(objective: Objective) -> Cause | None:
    """The l2 penalty gives most of the steepest curvature, and none to the intercept."""
    added = 2 * objective.penalty.l2
    if not objective.units.intercept or added < 0.8 * objective.curvatures[0]:
        return None
    return Cause(
        "A strong penalty",
        f"the penalty adds {number(added, 3)} to the curvature of each slope, and none to the intercept's",
        "The rate has to suit the slopes, so the intercept creeps.",
    )


def _different_scales(objective: Objective) -> Cause | None:
    summary = objective.observations.summary
    sizes = (summary.spreads / objective.units.scales)[:-1] / np.sqrt(summary.rows - 1)
    varying = [(size, name) for size, name in zip(sizes, objective.observations.names, strict=True) if size]
    if not varying:
        return None
    (small, narrowest), (large, widest) = min(varying), max(varying)
    seen = f"descent sees {quoted(widest)} with a standard deviation of {number(large, 3)}"
    if large > 5 * small:
        seen += f", and {quoted(narrowest)} with {number(small, 3)}"
    elif objective.units.intercept and not 1 / 5 < large < 5:
        seen += ", while the intercept's column is all ones"
    else:
        return None
    return Cause(
        "Columns on different scales",
        seen,
        "Curvature grows with the square of that, and one rate has to serve every column.",
    )


def _far_from_zero(objective: Objective) -> Cause | None:
    summary, units = objective.observations.summary, objective.units
    spreads = np.where(summary.spreads > 0, summary.spreads, np.inf) / np.sqrt(summary.rows - 1)
    offsets = (abs(summary.means - units.shifts) / spreads)[:-1]
    if offsets.max() < 1.5 or len(objective.terms) == 1:
        return None
    name = quoted(objective.observations.names[int(offsets.argmax())])
    rival = "the intercept" if objective.units.intercept else "any other such column"
    return Cause(
        "Columns far from zero",
        f"the mean of {name} is {number(offsets.max(), 3)} standard deviations from zero",
        f"Raising its coefficient does almost the same as raising {rival}, so the loss barely tells "
        "them apart.",
    )


def _correlated(objective: Objective, left_out: Sequence[int] = ()) -> Cause | None:
    summary = objective.observations.summary
    varying = [term for term in np.flatnonzero(summary.spreads[:-1]) if term not in left_out]
    if len(varying) < 2:
        return None
    matrix = summary.correlations[np.ix_(varying, varying)]
    correlations = np.triu(matrix, 1)
    first, second = np.unravel_index(abs(correlations).argmax(), correlations.shape)
    names = [quoted(objective.observations.names[term]) for term in varying]
    variances, mixes = np.linalg.eigh(matrix)  # the least first
    if abs(correlations[first, second]) >= 0.9995:
        nearly = "" if abs(correlations[first, second]) > EXACTLY_ONE else "nearly "
        fact = f"{names[first]} and {names[second]} are {nearly}collinear"
    elif abs(correlations[first, second]) >= 0.7:
        fact = f"{names[first]} and {names[second]} have a correlation of {correlations[first, second]:.3f}"
    elif variances[-1] > 9 * variances[0]:
        fact = f"{names[int(abs(mixes[:, 0]).argmax())]} is close to a mix of the other columns"
    else:
        return None
    return Cause(
        "Correlated columns",
        fact,
        "Moving weight from one to another hardly changes the fit, so the valley is flat that way. "
        "No scaling can mend this.",
    )

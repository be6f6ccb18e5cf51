"""The rows of a model with any number of terms, as points in a plane.

Along a feature, the target is adjusted for the other features by OLS (partial residuals). So the OLS
line runs through the points. Without a feature, the target is set against the prediction of OLS.
Classes stay at 0 and 1, and without a feature they are set against a score.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gdviz.cache import cached_method
from gdviz.core.arrays import Floats
from gdviz.core.observations import Observations
from gdviz.data.chosen import Feature
from gdviz.data.design import Design
from gdviz.scenes.groups import Group, groups_of, jittered, row_sets
from gdviz.scenes.scene import Cloud, Limits, padded

CURVE_POINTS, S_CURVE_POINTS = 48, 120
CLASS_JITTER = 0.035


@dataclass(frozen=True)
class Points:
    """In original units."""

    groups: list[Group]
    x_limits: Limits
    y_limits: Limits
    grid: Floats  # places along x, which a line is drawn through
    grid_terms: Floats  # the row of terms that each of those stands for

    @property
    def dots(self) -> tuple[Floats, Floats] | Cloud:
        """Those of the first group: in a regression, the training rows."""
        return self.groups[0].dots


@cached_method(6)
def points_of(design: Design, name: str | None, intercept: bool, ols: tuple[float, ...]) -> Points:
    """The only pass over the rows that drawing needs. `ols` is in original units."""
    means, slopes = design.summary.means[:-1], np.array(ols[intercept:])
    centre = design.summary.means[-1] if intercept else means @ slopes  # the prediction at the means
    feature = next((feature for feature in design.features if feature.name == name), None)
    own = range(len(means))[design.term_slice(feature)] if feature else range(0)

    places = []
    for features, rows in row_sets(design):
        others = _effect(design, rows, slopes, set(range(len(means))) - set(own))
        along = next((jittered(each) for each in features if each.name == name), None)
        places.append(np.array([centre + others, rows.y] if along is None else [along, rows.y - others]))
    x, y = np.hstack(places)
    if feature:
        count = max(CURVE_POINTS, 12 * feature.degree) if feature.degree > 1 else 2
        grid, grid_terms = _along_feature(design, feature, np.linspace(x.min(), x.max(), count))
    else:
        grid = np.array([x.min(), x.max()])
        grid_terms = means + np.outer(grid - centre, _trend(design, slopes))

    # Make room for the ends of the OLS line, unless that would squeeze the data.
    line = (centre + (grid_terms - means) @ slopes).clip(*padded(y.min(), y.max(), 0.2))
    x_limits = padded(x.min(), x.max(), 0.04)
    y_limits = padded(min(y.min(), line.min()), max(y.max(), line.max()), 0.08)
    return Points(groups_of(design, places, x_limits, y_limits), x_limits, y_limits, grid, grid_terms)


@cached_method(6)
def class_points_of(design: Design, name: str | None, intercept: bool, score: tuple[float, ...]) -> Points:
    """`score` has the coefficients, in original units, that stand in for a feature if none is named."""
    means, slopes = design.summary.means[:-1], np.array(score[intercept:])
    centre = sum(score[:intercept]) + means @ slopes
    places = []
    for features, rows in row_sets(design):
        along = next((jittered(each) for each in features if each.name == name), None)
        if along is None:
            along = centre + _effect(design, rows, slopes, range(len(means)))
        jitter = np.random.default_rng(1).uniform(-CLASS_JITTER, CLASS_JITTER, len(rows.y))
        places.append(np.array([along, rows.y + jitter]))
    x = np.hstack(places)[0]
    grid = np.linspace(x.min(), x.max(), S_CURVE_POINTS)
    if feature := next((feature for feature in design.features if feature.name == name), None):
        grid, grid_terms = _along_feature(design, feature, grid)
    else:
        grid_terms = means + np.outer(grid - centre, _trend(design, slopes))
    x_limits, y_limits = padded(x.min(), x.max(), 0.04), padded(0, 1, 0.09)
    return Points(groups_of(design, places, x_limits, y_limits), x_limits, y_limits, grid, grid_terms)


def _effect(design: Design, rows: Observations, slopes: Floats, terms: Iterable[int]) -> Floats:
    """How far these terms move each row's prediction from that at the means."""
    effect = np.zeros(len(rows.y))
    for term in terms:
        effect += slopes[term] * (rows.columns[term] - design.summary.means[term])
    return effect


def _along_feature(design: Design, feature: Feature, values: Floats) -> tuple[Floats, Floats]:
    """The values, or the levels of text, and the row of terms for each, with the others at their means."""
    grid = np.arange(len(feature.levels), dtype=float) if feature.levels else values
    rows = np.tile(design.summary.means[:-1], (len(grid), 1))
    rows[:, design.term_slice(feature)] = np.column_stack(feature.expand(grid))
    return grid, rows


def _trend(design: Design, slopes: Floats) -> Floats:
    """How much each term typically grows, when the prediction grows by one."""
    centred = design.summary.triangle[1:, 1:-1]
    predicted = centred @ slopes
    return np.asarray(predicted @ centred / (predicted @ predicted or 1))

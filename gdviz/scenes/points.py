"""The rows of a model with any number of terms, as points in a plane.

Along a feature, the target is adjusted for the other features by OLS (partial residuals). So the OLS
line runs through the points. Without a feature, the target is set against the prediction of OLS.
"""

from dataclasses import dataclass

import numpy as np

from gdviz.cache import cached_method
from gdviz.core.arrays import Floats
from gdviz.data.design import Design, Feature
from gdviz.scenes.cloud import cloud_of
from gdviz.scenes.scene import Cloud, Limits, padded

MOST_DOTS = 600  # more rows than this are drawn as a cloud
CURVE_POINTS = 48


@dataclass(frozen=True)
class Points:
    """In original units."""

    dots: tuple[Floats, Floats] | Cloud
    x_limits: Limits
    y_limits: Limits
    grid: Floats  # places along x, which a line is drawn through
    grid_terms: Floats  # the row of terms that each of those stands for


@cached_method(6)
def points_of(design: Design, name: str | None, intercept: bool, ols: tuple[float, ...]) -> Points:
    """The only pass over the rows that drawing needs. `ols` is in original units."""
    means, slopes = design.summary.means[:-1], np.array(ols[intercept:])
    centre = design.summary.means[-1] if intercept else means @ slopes  # the prediction at the means
    feature = next((feature for feature in design.features if feature.name == name), None)
    own = range(len(means))[design.term_slice(feature)] if feature else range(0)

    effect_of_others = np.zeros(design.rows)
    for term in set(range(len(means))) - set(own):
        effect_of_others += slopes[term] * (design.columns[term] - means[term])
    if feature:
        jitter = np.random.default_rng(0).uniform(-0.18, 0.18, design.rows) if feature.levels else 0.0
        x, y = np.asarray(feature.values + jitter, dtype=float), design.y - effect_of_others
        grid, grid_terms = _along_feature(design, feature)
    else:
        x, y = centre + effect_of_others, design.y
        grid = np.array([x.min(), x.max()])
        grid_terms = means + np.outer(grid - centre, _trend(design, slopes))

    # Make room for the ends of the OLS line, unless that would squeeze the data.
    line = (centre + (grid_terms - means) @ slopes).clip(*padded(y.min(), y.max(), 0.2))
    x_limits = padded(x.min(), x.max(), 0.04)
    y_limits = padded(min(y.min(), line.min()), max(y.max(), line.max()), 0.08)
    dots = cloud_of(x, y, x_limits, y_limits) if design.rows > MOST_DOTS else (x, y)
    return Points(dots, x_limits, y_limits, grid, grid_terms)


def _along_feature(design: Design, feature: Feature) -> tuple[Floats, Floats]:
    """Values of the feature, and the row of terms for each, with the other features at their means."""
    summary, own = design.summary, design.term_slice(feature)
    grid = np.arange(len(feature.levels), dtype=float)
    if not feature.levels:
        count = CURVE_POINTS if feature.degree > 1 else 2
        grid = np.linspace(summary.lows[own.start], summary.highs[own.start], count)
    rows = np.tile(summary.means[:-1], (len(grid), 1))
    rows[:, own] = np.column_stack(feature.expand(grid))
    return grid, rows


def _trend(design: Design, slopes: Floats) -> Floats:
    """How much each term typically grows, when the prediction grows by one."""
    centred = design.summary.triangle[1:, 1:-1]
    predicted = centred @ slopes
    return np.asarray(predicted @ centred / (predicted @ predicted or 1))

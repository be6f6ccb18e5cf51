"""How a model with any number of terms is seen as points and one line.

The points are adjusted for the other features by OLS (partial residuals) and the line holds those
features at their means. So the OLS line runs through the points, and descent's line lands on it.
"""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.data.design import Design, Feature
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.lazy import Kept
from gdviz.text import counted, listed, number, quoted, shortened

PREDICTED = "(predicted against actual)"  # stands in for a feature's name
CURVE_POINTS = 48

_prediction_ranges = Kept[Floats](4)


class FitView:
    """Positions along both axes are in `units`, "original" or "scaled"."""

    def __init__(self, descent: Descent, units: str, feature: str | None = None) -> None:
        self.descent, self.design, self.units = descent, descent.design, units
        self.measure = descent.units(units)
        self.feature = None if feature == PREDICTED else _find(self.design, feature)
        self.feature_name = self.feature.name if self.feature else PREDICTED
        self.own = self.design.term_slice(self.feature) if self.feature else slice(0, 0)
        self.levels = self.feature.levels if self.feature else ()
        self.ols_slopes = descent.in_units(descent.ols, "original")[descent.settings.intercept :]
        # The points are the same for any run that has this key.
        self.key = (self.feature_name, *(f"{slope:.5g}" for slope in self.ols_slopes))

        grid, rows = self._along_feature(self.feature) if self.feature else self._along_prediction()
        self.x = self.to_x(grid)
        shifts, scales = self.measure.shifts[:-1], self.measure.scales[:-1]
        self.basis = np.hstack([np.ones((len(rows), int(self.measure.intercept))), (rows - shifts) / scales])

    @np.errstate(over="ignore", invalid="ignore")
    def lines(self, thetas: Floats) -> Floats:
        """The height of each line at `x`."""
        return np.asarray(self.descent.in_units(thetas, self.units) @ self.basis.T)

    def original_points(self) -> tuple[Floats, Floats]:
        """Every row, in original units."""
        design, others = self.design, self._effect_of_others()
        if self.feature is None:
            return others + self._mean_prediction(), design.y
        jitter = np.random.default_rng(0).uniform(-0.18, 0.18, design.rows) if self.levels else 0.0
        return np.asarray(self.feature.values + jitter, dtype=float), design.y - others

    def to_x(self, original: Floats) -> Floats:
        if self.levels:
            return original
        column = self.own.start if self.feature else -1
        return np.asarray((original - self.measure.shifts[column]) / self.measure.scales[column])

    def to_y(self, original: Floats) -> Floats:
        return np.asarray((original - self.measure.shifts[-1]) / self.measure.scales[-1])

    @property
    def is_adjusted(self) -> bool:
        return self.feature is not None and len(self.design.features) > 1

    @property
    def x_title(self) -> str:
        if self.feature is None:
            return "predicted by OLS" + self._scaled_note(-1)
        return shortened(self.feature.name, 30) + ("" if self.levels else self._scaled_note(self.own.start))

    @property
    def y_title(self) -> str:
        adjusted = ", adjusted" if self.is_adjusted else ""
        return shortened(self.design.target, 18 if adjusted else 26) + adjusted + self._scaled_note(-1)

    @property
    def caption(self) -> str:
        if self.feature is None:
            return "descent's line is the trend of its predictions"
        rows = counted(self.design.rows, "row")
        return f"{rows}, other features at their means" if self.is_adjusted else rows

    @np.errstate(over="ignore", invalid="ignore")
    def equations(self, thetas: Floats) -> list[str]:
        """Each model as text, such as "y = 1.5 − 0.25 × x + …": the intercept, then the terms on view."""
        first, terms = int(self.measure.intercept), range(len(self.design.terms))
        shown = list(terms[self.own] or terms)[:3]
        names = [f" × {shortened(self.design.terms[term], 24)}{self._scaled_note(term)}" for term in shown]
        coefficients = self.descent.in_units(thetas, self.units)
        is_round_off = abs(coefficients[:, :first]) < 1e-13 * abs(self.lines(thetas)).max(axis=1)[:, None]
        constants = np.where(is_round_off, 0, coefficients[:, :first])
        if first:
            names.insert(0, "")

        target = shortened(self.design.target, 24) + self._scaled_note(-1)
        tail = " + …" if len(shown) < len(terms) else ""
        equations = []
        for row in np.hstack([constants, coefficients[:, first:][:, shown]]).tolist():
            parts = " + ".join(number(value) + name for value, name in zip(row, names, strict=True))
            equation = f"{target} = {parts.replace(' + -', ' − ')}{tail}"
            equations.append(equation if abs(sum(row)) < np.inf else "the line has overflowed")
        return equations

    def _scaled_note(self, column: int) -> str:
        return "" if (self.measure.shifts[column], self.measure.scales[column]) == (0, 1) else " (scaled)"

    def _along_feature(self, feature: Feature) -> tuple[Floats, Floats]:
        """Values of the feature, and the row of terms for each."""
        summary, first = self.design.summary, self.own.start
        grid = np.arange(len(feature.levels), dtype=float)
        if not feature.levels:
            low, high = summary.lows[first], summary.highs[first]
            grid = np.linspace(low, high, CURVE_POINTS if feature.degree > 1 else 2)
        rows = np.tile(summary.means[:-1], (len(grid), 1))
        rows[:, self.own] = np.column_stack(feature.expand(grid))
        return grid, rows

    def _along_prediction(self) -> tuple[Floats, Floats]:
        """Values of the OLS prediction, and the typical row of terms for each."""
        summary = self.design.summary
        centred = summary.triangle[1:, 1:-1]
        predicted = centred @ self.ols_slopes
        trend = predicted @ centred / (predicted @ predicted or 1)
        grid = _prediction_ranges.get(
            self.design, self.key, lambda: np.quantile(self.original_points()[0], [0, 1])
        )
        return grid, summary.means[:-1] + np.outer(grid - self._mean_prediction(), trend)

    def _effect_of_others(self) -> Floats:
        """What OLS adds to each row for the terms that are not shown, from their means."""
        effect = np.zeros(self.design.rows)
        for term, column in enumerate(self.design.columns):
            if not self.own.start <= term < self.own.stop:
                effect += self.ols_slopes[term] * (column - self.design.summary.means[term])
        return effect

    def _mean_prediction(self) -> float:
        means = self.design.summary.means
        return float(means[-1] if self.measure.intercept else means[:-1] @ self.ols_slopes)


def _find(design: Design, name: str | None) -> Feature:
    """The named feature; by default the first numeric one."""
    if name is None:
        return min(design.features, key=lambda feature: bool(feature.levels))
    for feature in design.features:
        if feature.name == name:
            return feature
    names = listed([quoted(feature.name) for feature in design.features], 8)
    raise InputError(f"{quoted(name)} is not among the features, which are {names}.")

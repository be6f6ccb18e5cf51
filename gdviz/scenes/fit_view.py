"""A model as a line through the points of `points.py`, in the units on view."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.path import Path
from gdviz.data.chosen import Feature
from gdviz.data.design import Design
from gdviz.errors import InputError
from gdviz.scenes.points import Points, points_of
from gdviz.text import counted, listed, number, quoted, shortened

PREDICTED = "(predicted against actual)"  # stands in for a feature's name
NEGLIGIBLE = 1e-5  # an intercept below this share of the panel's height reads as 0


class FitView:
    """Positions along both axes are in `units`, "original" or "scaled"."""

    def __init__(self, design: Design, path: Path, units: str, feature: str | None = None) -> None:
        self.design, self.path, self.objective, self.units = design, path, path.objective, units
        self.measure = self.objective.units_named(units)
        self.feature = find_feature(self.design, feature)
        self.own = self.design.term_slice(self.feature) if self.feature else slice(0, 0)
        self.levels = self.feature.levels if self.feature else ()

        self.points = self._points(self.feature.name if self.feature else None)
        self.x = self.to_x(self.points.grid)
        terms = (self.points.grid_terms - self.measure.shifts[:-1]) / self.measure.scales[:-1]
        self.basis = np.hstack([np.ones((len(terms), int(self.measure.intercept))), terms])

    def _points(self, name: str | None) -> Points:
        return points_of(self.design, name, self.measure.intercept, tuple(self._ols_in_original_units()))

    @np.errstate(over="ignore", invalid="ignore")
    def lines(self, thetas: Floats) -> Floats:
        """The height of each line at `x`."""
        return np.asarray(self.objective.in_units(thetas, self.units) @ self.basis.T)

    @np.errstate(over="ignore", invalid="ignore")
    def lines_at(self, thetas: Floats, x: Floats) -> Floats:
        """The height of each line, as it is drawn, at other places."""
        weights = np.array([np.interp(x, self.x, corner) for corner in np.eye(len(self.x))])
        return np.asarray(self.lines(thetas) @ weights)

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
            is_short = len(self.points.groups) > 1
            return "lines are trends" if is_short else "descent's line is the trend of its predictions"
        if any(group.name for group in self.points.groups):  # the legend has taken most of the line
            return "others at their means" if self.is_adjusted else ""
        rows = counted(self.design.rows, "row")
        return f"{rows}, other features at their means" if self.is_adjusted else rows

    @property
    def left_side(self) -> str:
        return shortened(self.design.target, 24) + self._scaled_note(-1)

    @np.errstate(over="ignore", invalid="ignore")
    def equations(self, thetas: Floats, on_view: range | None = None) -> list[str]:
        """Each model as text, such as "y = 1.5 − 0.25 × x + …": the intercept, then the terms on view."""
        first, terms = int(self.measure.intercept), range(len(self.design.terms))
        shown = list(on_view or terms[self.own] or terms)[:3]
        names = [f" × {shortened(self.design.terms[term], 24)}{self._scaled_note(term)}" for term in shown]
        coefficients = self.objective.in_units(thetas, self.units)
        negligible = NEGLIGIBLE * np.ptp(self.to_y(np.array(self.points.y_limits)))
        constants = np.where(abs(coefficients[:, :first]) < negligible, 0, coefficients[:, :first])
        if first:
            names.insert(0, "")

        tail = " + …" if len(shown) < len(terms) else ""
        equations = []
        for row in np.hstack([constants, coefficients[:, first:][:, shown]]).tolist():
            parts = " + ".join(number(value) + name for value, name in zip(row, names, strict=True))
            equation = f"{self.left_side} = {parts.replace(' + -', ' − ')}{tail}"
            equations.append(equation if abs(sum(row)) < np.inf else "the line has overflowed")
        return equations

    def _scaled_note(self, column: int) -> str:
        return "" if (self.measure.shifts[column], self.measure.scales[column]) == (0, 1) else " (scaled)"

    def _ols_in_original_units(self) -> Floats:
        """A single solution is taken from unscaled columns, so that every scaling gets the same points."""
        if self.objective.ols.collinear.any():
            return self.objective.in_units(self.objective.ols.nearest(self.path.start), "original")
        return self.design.ols("none", False, self.measure.intercept).solution


def find_feature(design: Design, name: str | None) -> Feature | None:
    """The named feature; by default the first numeric one."""
    if name == PREDICTED:
        return None
    if name is None:
        return min(design.features, key=lambda feature: bool(feature.levels))
    for feature in design.features:
        if feature.name == name:
            return feature
    names = listed([quoted(feature.name) for feature in design.features], 8)
    raise InputError(f"{quoted(name)} is not among the features, which are {names}.")

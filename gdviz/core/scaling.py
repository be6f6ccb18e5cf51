"""Scaling columns, and carrying coefficients from one scaling to another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.summary import Summary

SCALINGS = {
    "standard": "Standardize (n − 1, as R)",
    "standard_ddof0": "Standardize (n, as scikit-learn)",
    "minmax": "Min-max (0 to 1)",
    "none": "None",
}


@dataclass(frozen=True, eq=False)
class Units:
    """Each column is measured as `(value - shift) / scale`. The target comes last."""

    shifts: Floats
    scales: Floats
    intercept: bool
    scaling: str = "none"  # which of SCALINGS gave them
    has_scaled_target: bool = False

    @property
    def original(self) -> "Units":
        """The units of the table."""
        return Units(np.zeros_like(self.shifts), np.ones_like(self.scales), self.intercept)

    def convert(self, theta: Floats, into: "Units") -> Floats:
        """The coefficients of the same line in other units. `theta` may be a stack of lines."""
        converted = self.convert_change(theta, into)
        if self.intercept:
            converted[..., 0] += (self.shifts[-1] - into.shifts[-1]) / into.scales[-1]
        return converted

    @np.errstate(over="ignore", invalid="ignore")
    def convert_change(self, change: Floats, into: "Units") -> Floats:
        """Like `convert`, for a difference between two lines: the target's shift cancels."""
        converted = change * (self.scales[-1] / into.scales[-1])
        slopes = converted[..., int(self.intercept) :]
        if self.intercept:
            converted[..., 0] += slopes @ ((into.shifts - self.shifts) / self.scales)[:-1]
        slopes *= (into.scales / self.scales)[:-1]
        return np.asarray(converted)

    def scale_rows(self, columns: Sequence[Floats], y: Floats) -> tuple[Floats, Floats]:
        """X, stored column by column, and y, for the methods that need the rows themselves."""
        X = np.empty((len(y), len(columns) + self.intercept), order="F")
        X[:, : self.intercept] = 1
        for term, (scaled, column) in enumerate(zip(X.T[self.intercept :], columns, strict=True)):
            np.subtract(column, self.shifts[term], out=scaled)
            scaled /= self.scales[term]
        return X, (y - self.shifts[-1]) / self.scales[-1]

    def apply(self, summary: Summary) -> tuple[Floats, Floats]:
        """A and z: a few rows that stand in for X and y, as |A theta - z| = |X theta - y|."""
        ones, centred = summary.triangle[:, :1], summary.triangle[:, 1:]
        scaled = (centred + ones * (summary.means - self.shifts)) / self.scales
        features, target = scaled[:, :-1], scaled[:, -1]
        return np.hstack([ones, features] if self.intercept else [features]), target.copy()


def choose_units(summary: Summary, scaling: str, scale_target: bool, intercept: bool) -> Units:
    shifts, scales = np.zeros_like(summary.means), np.ones_like(summary.means)
    if scaling == "minmax":
        shifts, scales = summary.lows.copy(), summary.highs - summary.lows
    elif scaling != "none":
        degrees_of_freedom = summary.rows - 1 if scaling == "standard" else summary.rows
        shifts, scales = summary.means.copy(), summary.spreads / np.sqrt(degrees_of_freedom)
    scales[scales == 0] = 1  # a column of ones may stand in for the intercept
    if not scale_target:
        shifts[-1], scales[-1] = 0, 1
    if not intercept:
        shifts[:] = 0  # a shift would move the line off the origin
    return Units(shifts, scales, intercept, scaling, scale_target and scaling != "none")

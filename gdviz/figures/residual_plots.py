"""What each fit leaves unexplained, against the prediction of OLS."""

import numpy as np
import seaborn as sns

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.figures.sketch import as_text, data_url, dots, panel, some_rows
from gdviz.figures.theme import GD_COLOUR, GREY, OLS_COLOUR, padded

RESIDUAL_ROWS = 3000
LARGEST_DRAWN = 1e150


class Residuals:
    """In original units. Both pictures show the same rows at the same places along the bottom."""

    def __init__(self, descent: Descent) -> None:
        self.descent = descent
        self.rows = some_rows(descent.design.rows, RESIDUAL_ROWS)
        self.y = descent.design.y[self.rows]
        self.predicted = self._predict(descent.ols)
        self.ols = self.y - self.predicted
        self.gd = self.y - self._predict(descent.at([descent.steps])[0])

    def ols_picture(self) -> str:
        return self._picture(self.ols, OLS_COLOUR)

    def gd_picture(self) -> str | None:
        """None once the numbers have overflowed."""
        return self._picture(self.gd, GD_COLOUR) if (abs(self.gd) < LARGEST_DRAWN).all() else None

    @np.errstate(over="ignore", invalid="ignore")
    def _predict(self, theta: Floats) -> Floats:
        X = np.column_stack([column[self.rows] for column in self.descent.design.columns])
        units, first = self.descent.problem.units, int(self.descent.settings.intercept)
        scaled = (X - units.shifts[:-1]) / units.scales[:-1] @ theta[first:] + theta[:first].sum()
        return np.asarray(scaled * units.scales[-1] + units.shifts[-1])

    def _picture(self, residuals: Floats, colour: str) -> str:
        """The axis spans the residuals of OLS, and grows only if these go beyond them."""
        axes = panel(4.2, 3, bottom=0.17)
        sns.scatterplot(x=self.predicted, y=residuals, ax=axes, **dots(len(self.rows), colour))
        axes.axhline(0, color=GREY, linewidth=1)
        both, round_off = np.append(self.ols, residuals), 1e-9 * np.ptp(self.y)
        axes.set_ylim(padded(min(both.min(), -round_off), max(both.max(), round_off)))
        axes.set_xlabel("predicted by OLS", **as_text())
        axes.set_ylabel("actual − predicted", **as_text())
        return data_url(axes)

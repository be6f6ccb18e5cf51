"""A visitor's own coefficients beside the run and OLS: as a table, and as a place on the contours."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.figures.chart import Chart, arrange
from gdviz.figures.path_panel import PathPanel
from gdviz.figures.plane import Plane
from gdviz.figures.table import html_table, shown
from gdviz.figures.theme import GD_COLOUR, GD_DOT
from gdviz.text import number

YOUR_COLOUR = "#b455c8"
FURTHEST = 1e100  # a loss beyond this cannot be drawn


@dataclass(frozen=True)
class Reading:
    """Pasted numbers, taken to be in certain units and in a certain order."""

    units: str
    has_intercept_last: bool
    theta: Floats  # in the run's scaled units, with the intercept first


def best_reading(descent: Descent, values: Floats) -> Reading:
    """Numbers do not say their units or their order, so take those that give them the lowest loss."""
    readings = [
        Reading(units, last, descent.units(units).convert(np.roll(values, int(last)), descent.problem.units))
        for last in (False, descent.settings.intercept)
        for units in ("original", "scaled")
    ]
    return min(readings, key=lambda reading: float(descent.losses(reading.theta)))


def your_table(descent: Descent, reading: Reading) -> str:
    lines = np.array([descent.ols, descent.at([descent.steps])[0], reading.theta])
    coefficients = zip(descent.terms, shown(descent, lines, reading.units).T, strict=True)
    return html_table(
        [f"Term ({reading.units} units)", "OLS", "This run", "Yours"],
        [[term, *(number(value, 7) for value in values)] for term, values in coefficients],
        [[f"Loss: {descent.loss_name}", *(number(loss, 7) for loss in descent.losses(lines))]],
        style="gdviz-compared",
    )


def your_place(descent: Descent, reading: Reading, pair: tuple[int, int]) -> Chart | None:
    if not descent.problem.excess_squares(reading.theta) < FURTHEST:
        return None
    thetas, yours = descent.samples[1], reading.theta[None]
    path = PathPanel(Plane(descent, pair, [thetas, yours]), 0)
    marks = [
        path.trace(
            thetas[-1:],
            marker=GD_DOT,
            text=["this run  "],
            textposition="middle left",
            textfont={"color": GD_COLOUR},
        ),
        path.trace(
            yours,
            marker={"color": YOUR_COLOUR, "size": 13, "symbol": "x"},
            text=["yours"],
            textposition="middle right",
            textfont={"color": YOUR_COLOUR},
        ),
    ]
    panel = path.panel([path.trail(thetas), *marks], "Where your numbers are")
    return arrange("Your coefficients on the contours of the loss, beside this run and OLS", [panel])

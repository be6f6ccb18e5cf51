"""A visitor's own coefficients beside the run and the exact answer: in a table, and on the contours."""

from dataclasses import dataclass, replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective
from gdviz.core.path import Path
from gdviz.descent import Descent
from gdviz.explain.caption import loss_name
from gdviz.scenes.answers import answers
from gdviz.scenes.path_panel import PathPanel
from gdviz.scenes.plane import Plane
from gdviz.scenes.scene import Scene, Table
from gdviz.scenes.styles import GD_DOT, YOUR_COLOUR, Style
from gdviz.scenes.tables import shown
from gdviz.text import number

FURTHEST = 1e100  # a loss beyond this cannot be drawn


@dataclass(frozen=True)
class Interpretation:
    """Pasted numbers, taken to be in certain units and in a certain order."""

    units: str
    has_intercept_last: bool
    theta: Floats  # in the run's scaled units, with the intercept first


def interpret(objective: Objective, values: Floats) -> Interpretation:
    """Numbers do not say their units or their order, so take those that give them the lowest loss."""
    ways = [
        Interpretation(
            units, last, objective.units_named(units).convert(np.roll(values, int(last)), objective.units)
        )
        for last in (False, objective.units.intercept)
        for units in ("original", "scaled")
    ]
    return min(ways, key=lambda numbers: float(objective.loss(numbers.theta)))


def your_table(path: Path, numbers: Interpretation) -> Table:
    objective, lines = path.objective, np.array([path.exact, path.end, numbers.theta])
    coefficients = zip(objective.terms, shown(objective, path.exact, lines, numbers.units).T, strict=True)
    rows = [[term, *(number(value, 7) for value in values)] for term, values in coefficients]
    losses = [f"Loss: {loss_name(objective)}", *(number(loss, 7) for loss in objective.loss(lines))]
    if not objective.has_answer:
        for row in [*rows, losses]:
            row[1] = "none"
    header = [f"Term ({numbers.units} units)", objective.label, "This run", "Yours"]
    return Table(header, [rows, [losses]], is_comparison=True)


def your_place(descent: Descent, numbers: Interpretation, pair: tuple[int, int]) -> Scene | None:
    if not descent.objective.excess_loss(numbers.theta) < FURTHEST:
        return None
    thetas, yours = descent.path.samples[1], numbers.theta[None]
    path = PathPanel(Plane(descent.path, answers(descent), pair, [thetas, yours], units=numbers.units))
    marks = [
        path.trail(thetas),
        path.mark(thetas[-1:], replace(GD_DOT, label_side="left"), "this run"),
        path.mark(yours, Style(YOUR_COLOUR, symbol="✖", size=13), "yours"),
    ]
    description = "Your coefficients on the contours of the loss, beside this run and the exact answer"
    return Scene(description, [path.panel(marks, "Where your numbers are")])

"""What a script has to do for one run, in whichever language it is written."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterable

import numpy as np

from gdviz.descent import Descent
from gdviz.explain.caption import caption
from gdviz.export.scripts.duration import slow_loop_warning
from gdviz.export.tables import levels_of
from gdviz.text import exact

WIDTH = 88
Quote = Callable[[str], str]  # turns a user's text into code

ANY_ANSWER = "# OLS. The columns are collinear, so it has many answers. First find any one of them."
NEAREST_START = "# Then slide to the one nearest the start, in directions that do not change the fit."
UNGUARD = "# data.csv has an apostrophe before text that a spreadsheet would run as a formula."
OTHER_DATA = '"This data.csv is not the one that the script was made for. Export both again."'


class Recipe:
    """Statements that read alike in both languages are given here, as Python."""

    def __init__(self, descent: Descent, units: str) -> None:
        descent.units(units)  # refuses unknown ones
        self.descent, self.design, self.settings = descent, descent.design, descent.settings
        self.units = units
        self.scales = self.settings.scaling != "none"
        self.scales_target = self.scales and self.settings.scale_target
        self.unscales = self.scales and units == "original"
        self.is_collinear = bool(descent.objective.collinear.any())
        self.has_constant_column = bool((self.design.summary.lows == self.design.summary.highs).any())
        self.levels = levels_of(self.design)
        self.blanks = [blank for blank in ("", "NA") if blank not in self.levels]  # these mean missing

    def heading(self, language: str) -> list[str]:
        notes = [
            f"Gradient descent beside OLS, in {language}. Run it in the folder of data.csv.",
            f"{caption(self.descent)}.",
            slow_loop_warning(self.descent),
        ]
        if self.descent.method.optimizer.is_adaptive:
            label = self.descent.method.optimizer.label
            notes.append(f"Close to OLS, {label} magnifies round-off, so its digits may differ from gdviz's.")
        return [f"# {line}" for note in filter(None, notes) for line in textwrap.wrap(note, WIDTH - 2)]

    @property
    def scaling_comment(self) -> str:
        columns = "the features and the target" if self.scales_target else "the features"
        note = "" if self.settings.intercept else " With no intercept, nothing is shifted."
        return f"# Scale {columns}.{note}"

    @property
    def checksum(self) -> str:
        """A number that changes with any value, and with the order of the rows."""
        weights, total = np.cos(np.arange(1, self.design.rows + 1)), 0.0
        for column in [*self.design.columns, self.design.y]:
            length = np.linalg.norm(column)
            total += weights @ column / length + np.log(length)
        return f"{total:.12f}"

    def constants(self) -> list[str]:
        """The settings of the loop, and then what the optimizer remembers."""
        descent, settings = self.descent, self.settings
        values = {"first_rate" if settings.decay else "rate": descent.method.rate, "steps": descent.steps}
        if settings.decay:
            values["decay"] = settings.decay
        if descent.method.batch_size:
            values["batch_size"] = descent.method.batch_size
        values |= descent.method.optimizer.parameters | dict.fromkeys(descent.method.optimizer.symbols, 0)
        return [f"{name} = {exact(value)}" for name, value in values.items()]

    def gradient(self, product: str, rows: str) -> str:
        """`product` is X' times the errors, and `rows` counts them."""
        return f"gradient = {self._weighted(product, 2, rows)}"

    def update(self) -> list[str]:
        """The very lines that gdviz runs."""
        [rule] = ast.parse(textwrap.dedent(inspect.getsource(self.descent.method.optimizer.update))).body
        lines = [
            ast.unparse(statement)
            for statement in ast.iter_child_nodes(rule)
            if isinstance(statement, ast.stmt)
        ]
        decayed = ["rate = first_rate / (1 + decay * (step - 1))"] if self.settings.decay else []
        return [*decayed, *(line.replace("self.", "").replace("return ", "theta = ") for line in lines)]

    def _weighted(self, expression: str, numerator: int, rows: str) -> str:
        above, below = self.descent.objective.convention.fraction(numerator, rows)
        return " / ".join([expression if above == 1 else f"{above} * {expression}", *below])

    def measures(self, total: str) -> dict[str, str]:
        """The last rows of the table, from `sse`. `total` is the target's own sum of squares."""
        loss = self.descent.objective.convention
        rescaled = " * y_spread" if self.unscales and self.scales_target else ""
        return {
            loss.label: self._weighted("sse", 1, "n"),
            "RMSE": f"np.sqrt(sse / n){rescaled}",
            "R squared": f"1 - sse / {total}",
        }

    def term_columns(self, patterns: tuple[str, str, str], key: Quote, string: Quote) -> list[str]:
        """A line for each column of X, from patterns for a number, a power and an indicator."""
        number, power, level = patterns
        cells: list[str] = []
        notes = {}
        for feature in self.design.features:
            name = key(feature.name)
            if feature.levels:
                notes[len(cells)] = f"  # the baseline is {string(feature.levels[0])}"
                cells += [level.format(name, string(other)) for other in feature.levels[1:]]
            else:
                cells += [number.format(name), *(power.format(name, k) for k in range(2, feature.degree + 1))]
        cells = [*(f"{cell}," for cell in cells[:-1]), cells[-1]]
        return [cell + notes.get(at, "") for at, cell in enumerate(cells)]


def sequence(opening: str, items: Iterable[str], closing: str, indent: str) -> list[str]:
    """Items between brackets: on one line if they fit, or else wrapped, never inside an item."""
    items = list(items)
    if len(line := opening + ", ".join(items) + closing) <= WIDTH:
        return [line]
    rows = [[items[0]]]
    for item in items[1:]:
        if len(indent + ", ".join([*rows[-1], item])) >= WIDTH:
            rows.append([])
        rows[-1].append(item)
    return [opening, ",\n".join(indent + ", ".join(row) for row in rows), closing]


def paragraphs(*parts: list[str]) -> str:
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"

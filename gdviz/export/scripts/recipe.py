"""What a script has to do for one run, in whichever language it is written."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterable

import numpy as np

from gdviz.descent import Descent
from gdviz.explain.caption import caption
from gdviz.export.scripts.answers import gradient_round_off, kind_of_answer
from gdviz.export.scripts.duration import slow_loop_warning
from gdviz.export.tables import held_out_name, levels_of
from gdviz.text import exact

WIDTH = 88
Quote = Callable[[str], str]  # turns a user's text into code

HOLD_OUT = "# The held-out rows take no part in scaling or fitting."
NO_ANSWER = "# The loss falls for ever, so there is no exact answer."
RIDGE = "# The exact answer. Ridge is least squares with a row for each slope that asks it to be zero."
UNGUARD = "# data.csv has an apostrophe before text that a spreadsheet would run as a formula."
OTHER_DATA = '"This data.csv is not the one that the script was made for. Export both again."'
NOT_THE_MINIMUM = '"These coefficients are not the minimum of this loss."'


class Recipe:
    """Statements that read alike in both languages are given here, as Python."""

    def __init__(self, descent: Descent, units: str) -> None:
        descent.objective.units_named(units)  # refuses unknown ones
        self.descent, self.design, self.settings = descent, descent.design, descent.settings
        self.units = units
        self.scales = self.settings.scaling != "none"
        self.scales_target = self.scales and self.settings.scale_target
        self.unscales = self.scales and units == "original"
        self.answer = kind_of_answer(descent.objective)
        self.has_constant_column = bool((self.design.summary.lows == self.design.summary.highs).any())
        self.objective, self.loss = descent.objective, descent.objective.loss_function
        self.exact = "ols" if self.objective.is_ols else "exact"  # the variable
        self.column = "OLS" if self.objective.is_ols else "exact"
        self.held_out = held_out_name(self.design) if self.settings.holdout else None
        self.names = [*self.design.chosen.names, *filter(None, [self.held_out])]
        self.texts = [feature for feature in self.design.chosen.columns if feature.levels]
        self.levels = levels_of(self.design)
        self.blanks = [blank for blank in ("", "NA") if blank not in self.levels]  # these mean missing

    def heading(self, language: str) -> list[str]:
        notes = [
            f"Gradient descent beside {self.objective.answer}, in {language}. Run it beside data.csv.",
            f"{caption(self.descent)}.",
            slow_loop_warning(self.descent.path),
        ]
        if self.descent.method.optimizer.is_adaptive:
            label = self.descent.method.optimizer.label
            notes.append(f"Near the answer, {label} magnifies round-off: its digits may differ from gdviz's.")
        return [line for note in filter(None, notes) for line in _comment(note)]

    @property
    def scaling_comment(self) -> str:
        columns = "the features and the target" if self.scales_target else "the features"
        note = "" if self.settings.intercept else " With no intercept, nothing is shifted."
        return f"# Scale {columns}.{note}"

    @property
    def checksum(self) -> str:
        """A number that changes with any value, and with the order of the rows."""
        design = self.design
        weights, total = np.cos(np.arange(1, design.chosen.rows + 1)), 0.0
        columns = [*design.columns, design.y]
        if held := design.observations.held_out:
            order = np.argsort(np.argsort(design.is_held, kind="stable"))
            parts = zip(columns, [*held.columns, held.y], strict=True)
            columns = [*(np.append(*both)[order] for both in parts), design.is_held.astype(float)]
        for column in columns:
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
        values |= {name: size for name, size in vars(self.objective.penalty).items() if size}
        values |= descent.method.optimizer.parameters | dict.fromkeys(descent.method.optimizer.symbols, 0)
        return [f"{name} = {exact(value)}" for name, value in values.items()]

    def positive(self, string: Quote) -> str:
        """The positive class, as data.csv has it."""
        assert self.design.classes
        target = self.design.chosen.target
        value = target.values[self.design.classes.is_positive.argmax()]
        return string(target.levels[int(value)]) if target.levels else exact(value)

    def errors(self, scores: str, y: str) -> str:
        return f"errors = {self.loss.derivative_code.format(scores=scores, y=y)}"

    def gradient(self, product: str, rows: str, theta: str = "theta") -> str:
        """`product` is X' times the errors, and `rows` counts them."""
        ridge = f" + 2 * l2{self._share(rows)} * is_slope * {theta}" if self.settings.l2 else ""
        return f"gradient = {self.loss.factor.times(product, rows)}{ridge}"

    @property
    def ridge_size(self) -> str:
        """The l2 that goes with the plain sum of squares."""
        return " * ".join(["l2", *self.loss.factor.half.divisors("n")])

    @property
    def carried_comment(self) -> list[str]:
        why = "No formula gives the exact answer, so this is gdviz's"
        if self.objective.collinear.any():
            why = "The columns are collinear, so there are many exact answers. This is gdviz's"
        return _comment(f"{why}, in scaled units." if self.scales else f"{why}.")

    @property
    def carried(self) -> list[str]:
        """With every digit."""
        return [repr(value + 0.0) for value in self.descent.path.exact.tolist()]

    def verification(self, product: str, squares: str) -> list[str]:
        """The optimality conditions, as `left <= round_off`. `squares` sums each column of X squared."""
        condition, left = "the gradient is zero", ["left = abs(gradient)"]
        if self.settings.l1:
            condition = "l1 balances the gradient of each slope, or holds the slope at zero"
            left = [
                f"left = abs(gradient + l1 * is_slope * np.sign({self.exact}))",
                f"left = left - l1 * is_slope * ({self.exact} == 0)",
            ]
        round_off = gradient_round_off(self.objective, self.descent.path.exact)
        ridge = f" + {self.ridge_size}" if self.settings.l2 else ""
        return [
            *_comment(f"Verify it. At the minimum, {condition}."),
            self.errors(f"X @ {self.exact}", "y"),
            self.gradient(product, "n", self.exact),
            *left,
            f"round_off = {round_off:g} * np.sqrt({squares}{ridge})",
        ]

    def update(self, rows: str) -> list[str]:
        """The very lines that gdviz runs."""
        optimizer = self.descent.method.optimizer
        lines = ["rate = first_rate / (1 + decay * (step - 1))"] if self.settings.decay else []
        lines += _body(optimizer.update, "theta")
        if self.settings.l1:
            lines += [
                *_body(optimizer.reach, "reach"),
                f"pull = reach * l1{self._share(rows)} * is_slope  # toward zero, and no further",
                "theta = np.sign(theta) * np.maximum(abs(theta) - pull, 0)",
            ]
        return lines

    def _share(self, rows: str) -> str:
        """A batch of a summed loss carries its share of the penalty."""
        return "" if rows == "n" or self.loss.factor.is_averaged else f" * {rows} / n"

    def totals(self, held_rows: str) -> dict[str, str]:
        """What the measures are made of, each as a formula of {theta}."""
        totals = {"fit": self.loss.value_code("X", "y", "{theta}", "n"), **self.loss.totals_code}
        sums = {"l2": "l2 * np.sum(is_slope * {theta} ** 2)", "l1": "l1 * np.sum(is_slope * abs({theta}))"}
        if self.objective.penalty:
            totals["penalty"] = " + ".join(
                text for name, text in sums.items() if getattr(self.settings, name)
            )
        if self.held_out:
            totals["on_held"] = self.loss.value_code("X_held", "y_held", "{theta}", held_rows)
        return totals

    def both(self, formula: str, missing: str) -> list[str]:
        """For the exact answer, and for descent."""
        of_exact = formula.format(theta=self.exact) if self.objective.has_answer else missing
        return [of_exact, formula.format(theta="theta")]

    def measures(self, total_squares: str) -> dict[str, str]:
        """The last rows of the table, from the `totals`. `total_squares` sums those of the target."""
        label, penalty = self.loss.label, " + penalty" if self.objective.penalty else ""
        blanks = {
            "total_squares": total_squares,
            "rescaled": " * y_spread" if self.unscales and self.scales_target else "",
            "uncentred": "" if self.settings.intercept else " (uncentred)",
        }
        measures = {label + penalty: f"fit{penalty}"}
        for name, formula in self.loss.measures_code.items():
            measures[name.format(**blanks)] = formula.format(**blanks)
        return measures | {f"held-out {label}": "on_held"} if self.held_out else measures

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


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(text, WIDTH - 2)]


def _body(method: Callable[..., object], result: str) -> list[str]:
    """The statements of one of an optimizer's methods, without its docstring."""
    [function] = ast.parse(textwrap.dedent(inspect.getsource(method))).body
    nodes = ast.iter_child_nodes(function)
    lines = [ast.unparse(node) for node in nodes if isinstance(node, ast.Assign | ast.Return)]
    return [line.replace("self.", "").replace("return ", f"{result} = ") for line in lines]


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

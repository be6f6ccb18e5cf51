"""The exact coefficients and those of descent, side by side."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective
from gdviz.core.scaling import Units
from gdviz.data.chosen import Feature
from gdviz.descent import Descent
from gdviz.explain.caption import loss_name
from gdviz.scenes.scene import Table
from gdviz.text import listed, number, quoted


def shown(objective: Objective, exact: Floats, thetas: Floats, units: str) -> Floats:
    """Coefficients in these units. Mere round-off, as in the intercept of centred data, shows as zero."""
    values = objective.in_units(thetas, units)
    round_off = 1e-11 * objective.standard_errors(objective.units_named(units))
    is_zero = abs(objective.in_units(exact, units)) < round_off
    return np.where(is_zero & (abs(values) < round_off), 0, values)


def comparison_table(descent: Descent, step: int, units: str, shows_exact: bool = True) -> Table:
    """The last column has the standard errors. A penalty has none, so it has the answer without it."""
    objective, path = descent.objective, descent.path
    both = np.array([path.exact, path.at([step])[0]])
    rows = zip(objective.terms, *shown(objective, path.exact, both, units), strict=True)
    coefficients = [_compared(*row) for row in rows]
    of_exact, of_descent = (_measures(objective, theta, objective.units_named(units)) for theta in both)
    measures = [_compared(name, of_exact[name], of_descent[name]) for name in of_exact]
    header = [f"Term ({units} units)", objective.label, f"Descent, step {step:,}", "Difference"]

    if objective.has_answer and shows_exact:
        if objective.penalty:
            heading, cells = _without_penalty(descent.unpenalized, path.start, units)
        else:
            heading, cells = _standard_errors(objective, units)
        header.append(heading)
        for row, cell in zip(coefficients + measures, cells + [""] * len(measures), strict=True):
            row.append(cell)
    else:
        for row in coefficients + measures:
            row[1] = row[3] = "hidden" if objective.has_answer else "none"
    return Table(
        header, [coefficients, measures], _baselines(descent.design.features), is_comparison=True, step=step
    )


def _measures(objective: Objective, theta: Floats, units: Units) -> dict[str, float]:
    losses = {f"Loss: {loss_name(objective)}": float(objective.loss(theta))}
    if objective.held_rows:
        losses["Held-out loss"] = float(objective.holdout_loss(theta))
    return losses | objective.measures(theta, units)


def _without_penalty(plain: Objective, start: Floats, units: str) -> tuple[str, list[str]]:
    heading = "OLS, with no penalty" if plain.is_ols else "With no penalty"
    if not plain.has_answer:
        return heading, ["cannot be computed" if plain.has_minimum else "none"] * len(start)
    exact = plain.exact(start)
    return heading, list(map(number, shown(plain, exact, exact, units)))


def _standard_errors(objective: Objective, units: str) -> tuple[str, list[str]]:
    errors = objective.standard_errors(objective.units_named(units))
    heading = "OLS standard error" if objective.is_ols else "Standard error"
    return heading, ["none" if np.isnan(error) else number(error) for error in errors]


def _baselines(features: list[Feature]) -> str:
    """The level that has no term of its own, for each category."""
    pairs = [f"{quoted(each.levels[0])} for {quoted(each.name)}" for each in features if each.levels]
    return f"Each level is compared with its baseline: {listed(pairs, len(pairs))}." if pairs else ""


def _compared(name: str, ols: float, gd: float) -> list[str]:
    """A difference that lies beyond the digits on view is not spelt out."""
    is_unseen = 0 < abs(gd - ols) < 5e-8 * abs(ols)
    return [name, number(ols, 7), number(gd, 7), "≈ 0" if is_unseen else number(gd - ols)]

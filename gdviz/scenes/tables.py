"""The exact coefficients and those of descent, side by side."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.scaling import Units
from gdviz.descent import Descent
from gdviz.explain.caption import loss_name
from gdviz.scenes.scene import Table
from gdviz.text import listed, number, quoted


def shown(descent: Descent, thetas: Floats, units: str) -> Floats:
    """Coefficients in these units. Mere round-off, as in the intercept of centred data, shows as zero."""
    values, errors = descent.in_units(thetas, units), descent.objective.standard_errors(descent.units(units))
    is_zero = abs(descent.in_units(descent.path.exact, units)) < 1e-11 * errors
    return np.where(is_zero & (abs(values) < 1e-11 * errors), 0, values)


def comparison_table(descent: Descent, step: int, units: str, shows_exact: bool = True) -> Table:
    """The last column has the standard errors. A penalty has none, so it has the answer without it."""
    objective, measure = descent.objective, descent.units(units)
    both = np.array([descent.path.exact, descent.path.at([step])[0]])
    rows = zip(descent.terms, *shown(descent, both, units), strict=True)
    coefficients = [_compared(*row) for row in rows]
    of_exact, of_descent = (_measures(descent, theta, measure) for theta in both)
    measures = [_compared(name, of_exact[name], of_descent[name]) for name in of_exact]
    header = [f"Term ({units} units)", objective.label, f"Descent, step {step:,}", "Difference"]

    if objective.has_answer and shows_exact:
        heading, cells = _last_column(descent, units)
        header.append(heading)
        for row, cell in zip(coefficients + measures, cells + [""] * len(measures), strict=True):
            row.append(cell)
    else:
        for row in coefficients + measures:
            row[1] = row[3] = "hidden" if objective.has_answer else "none"
    return Table(header, [coefficients, measures], _baselines(descent), is_comparison=True)


def _measures(descent: Descent, theta: Floats, units: Units) -> dict[str, float]:
    objective = descent.objective
    losses = {f"Loss: {loss_name(descent)}": float(objective.loss(theta))}
    if descent.settings.holdout:
        losses["Held-out loss"] = float(objective.holdout_loss(theta))
    return losses | objective.measures(theta, units)


def _last_column(descent: Descent, units: str) -> tuple[str, list[str]]:
    objective = descent.objective
    if objective.penalty:
        plain = descent.unpenalized
        heading = "OLS, with no penalty" if plain.objective.is_ols else "With no penalty"
        if plain.objective.has_minimum and not plain.objective.has_answer:
            return heading, ["cannot be computed"] * len(descent.terms)
        values = shown(plain, plain.exact, units)
    else:
        heading = "OLS standard error" if objective.is_ols else "Standard error"
        values = objective.standard_errors(descent.units(units))
    return heading, ["none" if np.isnan(value) else number(value) for value in values]


def _baselines(descent: Descent) -> str:
    """The level that has no term of its own, for each category."""
    categories = [feature for feature in descent.design.features if feature.levels]
    pairs = [f"{quoted(feature.levels[0])} for {quoted(feature.name)}" for feature in categories]
    return f"Each level is compared with its baseline: {listed(pairs, len(pairs))}." if pairs else ""


def _compared(name: str, ols: float, gd: float) -> list[str]:
    """A difference that lies beyond the digits on view is not spelt out."""
    is_unseen = 0 < abs(gd - ols) < 5e-8 * abs(ols)
    return [name, number(ols, 7), number(gd, 7), "≈ 0" if is_unseen else number(gd - ols)]

"""The coefficients of OLS and of descent, side by side, as HTML."""

from collections.abc import Sequence
from html import escape

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.figures.theme import GD_COLOUR, OLS_COLOUR
from gdviz.text import listed, number, quoted

TABLE_CSS = f"""
.gdviz-table {{ overflow: auto; max-height: 34rem; }}
.gdviz-table table {{ width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }}
.gdviz-table th, .gdviz-table td {{
  padding: 0.28rem 0.6rem; text-align: right; border-bottom: 1px solid rgba(127, 136, 148, 0.25);
}}
.gdviz-table td {{ white-space: nowrap; }}
.gdviz-table th:first-child {{ text-align: left; padding-left: 0; overflow-wrap: break-word; }}
.gdviz-table tbody th {{ font-weight: normal; }}
.gdviz-table tbody + tbody {{ border-top: 2px solid rgba(127, 136, 148, 0.6); }}
.gdviz-compared thead th:nth-child(2) {{ color: {OLS_COLOUR}; }}
.gdviz-compared thead th:nth-child(3) {{ color: {GD_COLOUR}; }}
.gdviz-note {{ margin: 0.5rem 0 0; font-size: 0.93rem; opacity: 0.75; overflow-wrap: anywhere; }}
@media (max-width: 640px) {{
  .gdviz-table {{ font-size: 0.8rem; }}
  .gdviz-table th, .gdviz-table td {{ padding: 0.28rem 0.25rem; }}
}}
"""

Row = Sequence[str]


def html_table(header: Row, *sections: Sequence[Row], style: str = "") -> str:
    """Every cell is escaped. The first cell of a row is its heading."""
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)
    bodies = "".join(f"<tbody>{''.join(map(_html_row, rows))}</tbody>" for rows in sections)
    return f'<div class="gdviz-table {style}"><table><thead><tr>{head}</tr></thead>{bodies}</table></div>'


def _html_row(row: Row) -> str:
    cells = "".join(f"<td>{escape(cell)}</td>" for cell in row[1:])
    return f'<tr><th scope="row">{escape(row[0])}</th>{cells}</tr>'


def shown(descent: Descent, thetas: Floats, units: str) -> Floats:
    """Coefficients in these units. Mere round-off, as in the intercept of centred data, shows as zero."""
    values, errors = descent.in_units(thetas, units), descent.problem.standard_errors(descent.units(units))
    is_zero = abs(descent.in_units(descent.ols, units)) < 1e-11 * errors
    return np.where(is_zero & (abs(values) < 1e-11 * errors), 0, values)


def comparison_table(descent: Descent, step: int, units: str) -> str:
    problem, measure, theta = descent.problem, descent.units(units), descent.at([step])[0]
    both = np.array([descent.ols, theta])
    rows = zip(descent.terms, *shown(descent, both, units), problem.standard_errors(measure), strict=True)
    coefficients = [
        [*_compared(term, ols, gd), "none" if np.isnan(error) else number(error)]
        for term, ols, gd, error in rows
    ]
    measures = [
        [*_compared(f"Loss: {descent.loss_name}", *(float(descent.losses(line)) for line in both)), ""],
        [*_compared("RMSE", *(problem.rmse(line, measure) for line in both)), ""],
        [*_compared("R²", *map(problem.r_squared, both)), ""],
    ]
    header = [f"Term ({units} units)", "OLS", f"Descent, step {step:,}", "Difference", "OLS standard error"]
    return html_table(header, coefficients, measures, style="gdviz-compared") + _baselines(descent)


def _baselines(descent: Descent) -> str:
    """The level that has no term of its own, for each category."""
    categories = [feature for feature in descent.design.features if feature.levels]
    pairs = [f"{quoted(feature.levels[0])} for {quoted(feature.name)}" for feature in categories]
    note = f"Each level is compared with its baseline: {listed(pairs, len(pairs))}."
    return f'<p class="gdviz-note">{escape(note)}</p>' if pairs else ""


def _compared(name: str, ols: float, gd: float) -> list[str]:
    return [name, number(ols, 7), number(gd, 7), number(gd - ols)]

"""The pictures of the "Data" tab. Importing this imports seaborn, which takes most of a second."""

from html import escape

import numpy as np

from gdviz.data.design import Design, Feature
from gdviz.figures import column_plots
from gdviz.figures.residual_plots import RESIDUAL_ROWS, Residuals
from gdviz.figures.theme import GD_COLOUR, OLS_COLOUR
from gdviz.run import Run
from gdviz.text import number

MOST_DISTRIBUTIONS, MOST_PAIRED, MOST_CORRELATED = 8, 4, 8


def distributions(design: Design) -> str:
    columns = [Feature(design.target, design.y), *design.features]
    shown = columns[:MOST_DISTRIBUTIONS]
    pictures = [
        _figure(column_plots.distribution(column), f"Distribution of {column.name}", column.name, 280)
        for column in shown
    ]
    some = f"The first {len(shown)} of {len(columns)} chosen columns. " if len(shown) < len(columns) else ""
    return _gallery(pictures, f"{some}All {design.rows:,} rows are counted.")


def pairs(design: Design) -> str:
    numeric = [feature for feature in design.features if not feature.levels]
    if not numeric:
        return _gallery([], "A pair plot needs a numeric feature. See Distributions for the categories.")
    shown = [*numeric[: MOST_PAIRED - 1], Feature(design.target, design.y)]
    some = "Text features are left out. " if len(numeric) < len(design.features) else ""
    if len(shown) <= len(numeric):
        some += f"The target and the first {len(shown) - 1} of {len(numeric)} numeric features. "
    picture = _figure(column_plots.pair_plot(shown), "Each chosen column against each other", "", 560)
    return _gallery([picture], some + _sampled(design.rows, column_plots.PAIR_ROWS))


def correlations(design: Design) -> str:
    matrix, names = column_plots.correlations(design), [*design.terms, design.target]
    strongest = np.argsort(-abs(matrix[-1, :-1]), kind="stable")[: MOST_CORRELATED - 1]
    shown = [*sorted(strongest), len(names) - 1]
    picture = column_plots.correlation_map(matrix[np.ix_(shown, shown)], [names[term] for term in shown])
    some = ""
    if len(shown) < len(names):
        some = f"The {len(strongest)} of {len(design.terms)} terms that go most closely with the target. "
    return _gallery(
        [_figure(picture, "Correlations among the terms and the target", "", 560)],
        f"{some}Over all {design.rows:,} rows. Features that go closely together slow descent down.",
    )


def ols_residuals(run: Run) -> str:
    caption = f"OLS: RMSE {number(run.problem.rmse(run.ols, run.units('original')))}"
    return _figure(Residuals(run).ols_picture(), "Residuals of OLS", caption, 440, OLS_COLOUR)


def residuals(run: Run, ols_figure: str) -> str:
    picture, note = Residuals(run).gd_picture(), _sampled(run.rows_used, RESIDUAL_ROWS)
    if picture is None:
        return _gallery([ols_figure], f"Descent has diverged: its residuals are too large to draw. {note}")
    rmse = run.problem.rmse(run.theta(), run.units("original"))
    caption = f"Descent, step {run.steps:,}: RMSE {number(rmse)}"
    gd_figure = _figure(picture, "Residuals of descent", caption, 440, GD_COLOUR)
    return _gallery(
        [ols_figure, gd_figure], f"{note} A tilt or shift in descent's is what it has yet to learn."
    )


def _sampled(rows: int, most: int) -> str:
    return f"A random {most:,} of {rows:,} rows." if rows > most else f"All {rows:,} rows."


def _figure(url: str, description: str, caption: str, width: int, colour: str = "inherit") -> str:
    return (
        f'<figure style="width:{width}px"><figcaption style="color:{colour}">{escape(caption)}</figcaption>'
        f'<img src="{url}" alt="{escape(description)}"></figure>'
    )


def _gallery(figures: list[str], note: str) -> str:
    return f'<div class="gdviz-gallery">{"".join(figures)}</div><p class="gdviz-say gdviz-aside">{note}</p>'

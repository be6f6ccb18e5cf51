"""The pictures of the "Data" tab. Importing this imports seaborn, which takes most of a second."""

from html import escape

import numpy as np

from gdviz.cache import cached_method
from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective
from gdviz.core.path import Path
from gdviz.core.sampling import some_rows
from gdviz.data.chosen import Feature
from gdviz.data.design import Design
from gdviz.figures import column_plots
from gdviz.scenes.residuals import RESIDUAL_ROWS, residuals_of
from gdviz.scenes.styles import GD_COLOUR, OLS_COLOUR

MOST_DISTRIBUTIONS, MOST_PAIRED, MOST_CORRELATED = 8, 4, 8
PAIR_ROWS = 1500


def _target(design: Design) -> Feature:
    if classes := design.classes:
        return Feature(design.target, design.y.astype(np.int64), (classes.negative, classes.positive))
    return Feature(design.target, design.y)


@cached_method(1)
def distributions(design: Design) -> str:
    columns = [_target(design), *design.features]
    shown = columns[:MOST_DISTRIBUTIONS]
    pictures = [
        _figure(
            column_plots.distribution(column.values, column.levels),
            f"Distribution of {column.name}",
            column.name,
            280,
        )
        for column in shown
    ]
    some = f"The first {len(shown)} of {len(columns)} chosen columns. " if len(shown) < len(columns) else ""
    return _gallery(pictures, f"{some}All {design.rows:,} rows are counted.")


@cached_method(1)
def pairs(design: Design) -> str:
    numeric = [feature for feature in design.features if not feature.levels]
    if not numeric:
        return _gallery([], "A pair plot needs a numeric feature. See Distributions for the categories.")
    shown = [*numeric[: MOST_PAIRED - 1], Feature(design.target, design.y)]
    some = "Text features are left out. " if len(numeric) < len(design.features) else ""
    if len(shown) <= len(numeric):
        some += f"The target and the first {len(shown) - 1} of {len(numeric)} numeric features. "
    rows = some_rows(design.rows, PAIR_ROWS)
    plot = column_plots.pair_plot({column.name: column.values[rows] for column in shown})
    picture = _figure(plot, "Each chosen column against each other", "", 560)
    return _gallery([picture], some + _sampled(design.rows, PAIR_ROWS))


@cached_method(1)
def correlations(design: Design) -> str:
    matrix, names = design.summary.correlations, [*design.terms, design.target]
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


def residuals(path: Path) -> str:
    objective = path.objective
    exact, note = _exact_residuals(objective), _sampled(objective.rows, RESIDUAL_ROWS)
    if figure := _residual_figure(objective, path.end, f"Descent, step {path.steps:,}", GD_COLOUR):
        return _gallery([exact, figure], f"{note} A tilt or shift in descent's is what it has yet to learn.")
    return _gallery([exact], f"Descent has diverged: its residuals are too large to draw. {note}")


@cached_method(1)
def _exact_residuals(objective: Objective) -> str:
    exact = objective.exact(np.zeros(len(objective.terms)))
    return _residual_figure(objective, exact, objective.label, OLS_COLOUR) if objective.has_answer else ""


def _residual_figure(objective: Objective, theta: Floats, name: str, colour: str) -> str:
    if (found := residuals_of(objective, theta)) is None:
        return ""
    by = objective.label if objective.has_answer else "descent"
    picture = column_plots.residual_plot(found.predicted, found.heights, found.limits, colour, by)
    return _figure(picture, f"Residuals of {name}", f"{name}: {found.measure}", 440, colour)


def _sampled(rows: int, most: int) -> str:
    return f"A random {most:,} of {rows:,} rows." if rows > most else f"All {rows:,} rows."


def _figure(url: str, description: str, caption: str, width: int, colour: str = "inherit") -> str:
    return (
        f'<figure style="width:{width}px"><figcaption style="color:{colour}">{escape(caption)}</figcaption>'
        f'<img src="{url}" alt="{escape(description)}"></figure>'
    )


def _gallery(figures: list[str], note: str) -> str:
    return f'<div class="gdviz-gallery">{"".join(figures)}</div><p class="gdviz-say gdviz-aside">{note}</p>'

"""The chosen columns, alone and in pairs, and the residuals."""

from collections.abc import Sequence

import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from gdviz.core.arrays import Floats, Ints
from gdviz.figures.small_plots import as_text, data_url, dots, panel, quiet
from gdviz.scenes.scene import Limits
from gdviz.scenes.styles import GREY
from gdviz.text import shortened

MOST_LEVELS = 10
# Blue and orange mean OLS and descent, so the two signs of a correlation take other colours.
SIGN_COLOURS = ["#b98ae0", "#dfe2e6", "#3dbfa3"]


def distribution(values: Floats | Ints, levels: Sequence[str]) -> str:
    """Over all rows: a histogram of numbers, or bars for the commonest categories."""
    if not levels:
        axes = panel()
        _histogram(axes, values)
        axes.set_ylabel("rows", **as_text())
        return data_url(axes)
    counts = np.bincount(values.astype(int))
    shown = np.sort(np.argsort(-counts, kind="stable")[:MOST_LEVELS])
    axes = panel(left=0.36)
    sns.barplot(x=counts[shown], y=np.arange(len(shown)), orient="y", color=GREY, errorbar=None, ax=axes)
    labels = [shortened(levels[level], 14) for level in shown]
    axes.set_yticks(range(len(shown)), labels, **as_text(*labels))
    rest = f", in the {len(shown)} commonest of {len(counts)}" if len(shown) < len(counts) else ""
    axes.set_xlabel(f"rows{rest}", loc="right" if rest else "center", **as_text())
    return data_url(axes)


def pair_plot(columns: dict[str, Floats | Ints]) -> str:
    """`seaborn.pairplot` goes through pyplot, which threads share, so this lays out its own."""
    figure, size = Figure((4.8, 4.6)), len(columns)
    places = figure.add_gridspec(
        size, size, left=0.18, right=0.97, bottom=0.14, top=0.96, wspace=0.16, hspace=0.2
    )
    for down, (y_name, y) in enumerate(columns.items()):
        for across, (x_name, x) in enumerate(list(columns.items())[: down + 1]):
            axes = quiet(figure.add_subplot(places[down, across]))
            if across == down:
                _histogram(axes, x)
                axes.set(yticks=[], ylabel="")
            else:
                sns.scatterplot(x=x, y=y, ax=axes, **dots(len(x) * size // 2, GREY))
            axes.locator_params("x", nbins=8 // size)
            axes.tick_params(labelleft=across == 0, labelbottom=down == size - 1)
            axes.xaxis.get_offset_text().set_visible(down == size - 1)
            axes.yaxis.get_offset_text().set_visible(across == 0)
            if across == 0:
                axes.set_ylabel(shortened(y_name, 50 // size), **as_text(y_name))
            if down == size - 1:
                axes.set_xlabel(shortened(x_name, 50 // size), labelpad=10, **as_text(x_name))
    return data_url(axes)


def residual_plot(predicted: Floats, residuals: Floats, limits: Limits, colour: str, by: str) -> str:
    axes = panel(4.2, 3, bottom=0.17)
    sns.scatterplot(x=predicted, y=residuals, ax=axes, **dots(len(residuals), colour))
    axes.axhline(0, color=GREY, linewidth=1)
    axes.set_ylim(limits)
    axes.set_xlabel(f"predicted by {by}", **as_text())
    axes.set_ylabel("actual − predicted", **as_text())
    return data_url(axes)


def correlation_map(matrix: Floats, names: list[str]) -> str:
    axes = panel(4.9, 4.4, left=0.25, bottom=0.23)
    colours = LinearSegmentedColormap.from_list("signs", SIGN_COLOURS)
    sns.heatmap(
        matrix, vmin=-1, vmax=1, cmap=colours, cbar=False, xticklabels=False, yticklabels=False, ax=axes
    )
    for (down, across), value in np.ndenumerate(matrix):
        if np.isfinite(value):
            text = f"{value:z.2f}".replace("-", "−")
            axes.text(across + 0.5, down + 0.5, text, ha="center", va="center", fontsize=9)
    centres, labels = np.arange(len(names)) + 0.5, [shortened(name, 15) for name in names]
    axes.set_xticks(centres, labels, rotation=45, ha="right", rotation_mode="anchor", **as_text(*labels))
    axes.set_yticks(centres, labels, **as_text(*labels))
    return data_url(axes)


def _histogram(axes: Axes, values: Floats | Ints) -> None:
    """NumPy counts the rows, so that seaborn is given thirty numbers and not a million."""
    low, high = float(values.min()), float(values.max())
    bins = min(30, 2 + int(np.sqrt(len(values))))
    if high - low <= 30 and (values % 1 == 0).all():  # a bar for each whole number
        low, high, bins = low - 0.5, high + 0.5, int(high - low) + 1
    margin = 1e-12 * max(abs(low), abs(high))  # keeps the edges apart when the values barely differ
    counts, edges = np.histogram(values, np.linspace(low - margin, high + margin, bins + 1))
    centres = (edges[:-1] + edges[1:]) / 2
    sns.histplot(
        x=centres, weights=counts, bins=edges.tolist(), element="step", color=GREY, linewidth=0, ax=axes
    )

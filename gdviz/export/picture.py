"""The fit and the loss in matplotlib: the scenery that the still and the GIF share.

Visitors are threads of one process, so nothing here uses pyplot or changes `rcParams`.
"""

import base64
import io
from typing import Any

import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from PIL import Image

from gdviz.core.arrays import Floats, Ints
from gdviz.descent import Descent
from gdviz.explain.caption import method, title
from gdviz.figures.fit_panel import FitPanel, place_labels
from gdviz.figures.fonts import families_for
from gdviz.figures.loss_panel import LossPanel
from gdviz.figures.overview import View
from gdviz.figures.theme import GD_COLOUR, GREY, OLS_COLOUR
from gdviz.text import count, shortened

INK, SOFT_INK, GRID = "#262a33", "#5c6470", "#e9ebee"
OLS_STYLE: dict[str, Any] = {"color": OLS_COLOUR, "linewidth": 2.2, "dashes": (3, 2.2), "zorder": 5}
GD_STYLE: dict[str, Any] = {"color": GD_COLOUR, "linewidth": 3.2, "zorder": 4}
DOT_STYLE: dict[str, Any] = {"color": GD_COLOUR, "marker": "o", "mec": "white", "ls": "", "zorder": 6}
MOST_DOTS = 100_000  # past this, the page's own picture of the rows is quicker and shows more
ROUND = [1, 2, 5, 10]  # distances between ticks
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Picture:
    """The data, the OLS line and the loss curve, on axes that are ready for descent's lines."""

    def __init__(self, descent: Descent, view: View, inches: tuple[float, float], dpi: int) -> None:
        self.descent = descent
        self.fit = FitPanel(view.fit(descent), 0)
        self.loss = LossPanel(descent, 1, view.log_loss)
        self.fonts = families_for(
            frozenset(printable("".join([*descent.design.chosen, *self.fit.view.levels])))
        )

        self.figure = Figure(inches, dpi, facecolor="white", layout="constrained")
        self.fit_axes, self.loss_axes = self.figure.subplots(1, 2, width_ratios=[1.6, 1])
        self._draw_rows()
        [self.ols_line] = self.fit_axes.plot(self.fit.view.x, self.fit.view.lines(descent.ols), **OLS_STYLE)
        self._dress_fit_axes()
        self._draw_loss()
        self._dress_loss_axes()
        self.write(0.015, 0.945, title(descent), size=15, end=0.72)
        self.write(0.015, 0.9, method(descent), size=10, colour=SOFT_INK)

    def settle(self, bottom: float = 0.0) -> None:
        """Fix the layout, leaving this share of the height free below the panels."""
        self.figure.set_layout_engine("constrained", rect=(0.008, bottom, 0.98, 0.86 - bottom), wspace=0.05)
        if engine := self.figure.get_layout_engine():
            engine.execute(self.figure)
        self.figure.set_layout_engine("none")

    def write(
        self, x: float, y: float, text: str, size: float, colour: str = INK, end: float = 0.985
    ) -> Text:
        """A line of text at a share of the width and height. It shrinks until it stops before `end`."""
        line = self.figure.text(x, y, printable(text), **self._lettering(size, colour))
        while size > 4 and line.get_window_extent().x1 > end * self.figure.bbox.width:
            size *= 0.95
            line.set_fontsize(size)
        return line

    def key_lines(self) -> list[tuple[Line2D, Text]]:
        """Descent's line at each key step, the later the stronger, and its label."""
        steps, fit = self.descent.key_steps, self.fit
        thetas = self.descent.at(steps)
        ends = fit.view.lines(thetas)[:, -1]
        heights, labels = place_labels(ends, [f"step {count(step)}" for step in steps], fit.y_limits)
        label_x = max(fit.view.x[-1], fit.right) + 0.015 * (fit.right - fit.left)
        strengths = np.linspace(0.85, 0.4, len(steps))[::-1]
        drawn = []
        for at, line in enumerate(fit.heights(thetas)):
            tip = heights[at] if fit.y_limits[0] <= ends[at] <= fit.y_limits[1] else np.nan
            style = {"color": GD_COLOUR, "linewidth": 1.3, "alpha": strengths[at], "zorder": 3}
            [ghost] = self.fit_axes.plot([*fit.view.x, label_x], [*line, tip], **style)
            lettering = self._lettering(10, GD_COLOUR)
            drawn.append(
                (ghost, self.fit_axes.text(label_x, heights[at], f" {labels[at]}", va="center", **lettering))
            )
        return drawn

    def on_loss_curve(self, steps: Ints) -> tuple[Floats, Floats]:
        """Where these steps are in the loss panel. A logarithmic scale is drawn as its exponents."""
        heights = self.loss.heights(self.descent.at(steps))
        heights[np.isinf(heights)] = np.nan
        return self.loss.steps.place(steps), np.log10(heights) if self.loss.is_log else heights

    def _draw_rows(self) -> None:
        fit, view, rows = self.fit, self.fit.view, self.descent.design.rows
        if rows > MOST_DOTS and fit.backdrop.picture:
            cloud = Image.open(io.BytesIO(base64.b64decode(fit.backdrop.picture.partition(",")[2])))
            extent = (fit.left, fit.right, *fit.y_limits)
            self.fit_axes.imshow(cloud.convert("RGBA"), extent=extent, aspect="auto", zorder=1)
            return
        x, y = fit.backdrop.markers or view.original_points()
        area, opacity = (np.interp(np.log10(rows), [2, 4.5], ends) for ends in ([26, 3], [0.6, 0.35]))
        style = {"color": GREY, "s": area, "alpha": opacity, "linewidth": 0}
        is_many = fit.backdrop.markers is None
        sns.scatterplot(x=view.to_x(x), y=view.to_y(y), ax=self.fit_axes, rasterized=is_many, **style)

    def _draw_loss(self) -> None:
        x, y = self.on_loss_curve(self.descent.samples[0])
        sns.lineplot(x=x, y=y, estimator=None, ax=self.loss_axes, color=GD_COLOUR, linewidth=2)
        if not self.loss.is_log:
            self.loss_axes.axhline(self.loss.floor, **OLS_STYLE)

    def _dress_fit_axes(self) -> None:
        fit, view, axes = self.fit, self.fit.view, self.fit_axes
        label_room = 0.07 + 0.02 * len(f"step {count(self.descent.steps)}")
        axes.set(xlim=(fit.left, fit.right + label_room * (fit.right - fit.left)), ylim=fit.y_limits)
        self._dress(axes, f"Fit: {view.caption}", view.x_title, view.y_title)
        if view.levels:
            shown = range(0, len(view.levels), 1 + len(view.levels) // 9)
            names = [printable(shortened(view.levels[at], 48 // len(shown))) for at in shown]
            axes.set_xticks(shown, names, **self._lettering(10, SOFT_INK))
        samples = [Line2D([], [], **GD_STYLE), Line2D([], [], **OLS_STYLE)]
        place: dict[str, Any] = {"loc": "upper right", "bbox_to_anchor": (0.99, 1), "ncols": 2}
        self.figure.legend(samples, ["descent", "OLS"], frameon=False, fontsize=11, labelcolor=INK, **place)

    def _dress_loss_axes(self) -> None:
        loss, axes = self.loss, self.loss_axes
        axes.set(xlim=loss.steps.limits, ylim=loss.limits)
        heading = "Loss: what is left to gain" if loss.is_log else "Loss: OLS is the floor"
        self._dress(axes, heading, "step (log scale)" if loss.steps.is_log else "step", loss.y_title)
        axes.xaxis.set_major_locator(MaxNLocator(6 if loss.steps.is_log else 4, integer=True, steps=ROUND))
        if loss.steps.is_log:
            axes.xaxis.set_major_formatter(_power_of_ten)
        if loss.is_log:
            axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
            axes.yaxis.set_major_formatter(_power_of_ten)

    def _dress(self, axes: Axes, heading: str, x_title: str, y_title: str) -> None:
        sns.despine(ax=axes)
        axes.spines[:].set_color(GREY)
        axes.set(facecolor="white", axisbelow=True)
        axes.grid(color=GRID)
        axes.tick_params(length=0, pad=5, labelsize=10, labelcolor=SOFT_INK)
        axes.set_title(heading, loc="left", **self._lettering(11))
        for axis, name in [(axes.xaxis, x_title), (axes.yaxis, y_title)]:
            axis.set_label_text(printable(name), **self._lettering(11))
            axis.set_major_locator(MaxNLocator(6, steps=ROUND))
            is_plain = 0.01 < max(map(abs, axis.get_view_interval())) < 1e7
            axis.set_major_formatter(_plain_tick if is_plain else _scientific_tick)

    def _lettering(self, size: float, colour: str = INK) -> dict[str, Any]:
        """With `parse_math` on, matplotlib would read a name such as $p$ as mathematics."""
        return {"fontfamily": list(self.fonts), "fontsize": size, "color": colour, "parse_math": False}


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _plain_tick(value: float, _position: float) -> str:
    return f"{value:,.12g}".replace("-", "−")


def _scientific_tick(value: float, _position: float) -> str:
    mantissa, exponent = f"{value:.11e}".split("e")
    return f"{float(mantissa):.12g}e{int(exponent)}".replace("-", "−") if value else "0"


def _power_of_ten(power: float, _position: float) -> str:
    return f"{10.0**power:g}" if -3 < power < 3 else "10" + str(round(power)).translate(SUPERSCRIPTS)

"""A scene in matplotlib: what the still and the GIF share.

Visitors are threads of one process, so nothing here uses pyplot or changes `rcParams`.
"""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from gdviz.core.arrays import Floats
from gdviz.figures.fonts import families_for
from gdviz.scenes.scene import Axis, Mark, Panel, Scene
from gdviz.scenes.styles import GREY, Style

INK, SOFT_INK, GRID = "#262a33", "#5c6470", "#e9ebee"
POINTS_A_PIXEL = 0.75
ALL_FILLS = 1.5  # the most that their opacities add up to, or a pile of shapes would hide the points
SYMBOLS = dict(zip("●■◆▲▼►◄✚✖★", "osD^v><PX*", strict=True))
SIDES = {"left": (-1, 0), "right": (1, 0), "above": (0, 1), "below": (0, -1)}
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Picture:
    """A title, and a row of panels that are ready for their marks."""

    def __init__(self, scene: Scene, title: str, caption: str, inches: tuple[float, float], dpi: int) -> None:
        axes = [axis for panel in scene.panels for axis in (panel.x, panel.y)]
        names = [title, *(text for axis in axes for text in (axis.title, *axis.ticks.values()))]
        keys = {name: style for panel in scene.panels for name, style in panel.legend.items()}
        names += keys
        names += scene.frames.readouts[-1:] if scene.frames else []
        self.fonts = families_for(frozenset(printable("".join(names))))
        self.figure = Figure(inches, dpi, facecolor="white", layout="constrained")
        widths = [panel.width for panel in scene.panels]
        [places] = self.figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)
        self.panels: list[tuple[Panel, Axes]] = list(zip(scene.panels, places, strict=True))
        for panel, place in self.panels:
            self._dress(panel, place)
        if lines := {name: style for name, style in keys.items() if not style.symbol}:
            self._legend(self.figure, lines, 10, loc="upper right", bbox_to_anchor=(0.99, 1))
        self.write(0.015, 0.945, title, size=15, end=0.6 if len(lines) > 2 else 0.72)
        self.write(0.015, 0.9, caption, size=10, colour=SOFT_INK)

    def draw(self, panel: Panel, axes: Axes, mark: Mark, x: Floats, y: Floats) -> list[Artist]:
        """The mark's line or dots, and then its labels. Its filling, if it has one, is left to `fill`."""
        x, y = on_axis(panel.x, x), on_axis(panel.y, y)
        drawn: list[Artist] = [*axes.plot(x, y, scalex=False, scaley=False, **_look(mark.style))]
        across, up = SIDES[mark.style.label_side]
        gap = 2 + (0.4 * mark.style.size if mark.style.symbol else 0)
        where: dict[str, Any] = {"xytext": (gap * across, gap * up), "textcoords": "offset points"}
        where |= {"ha": ["center", "left", "right"][across], "va": ["center", "bottom", "top"][up]}
        for label, *place in zip(mark.labels, x, y, strict=False):
            lettering = self._lettering(9)
            drawn.append(axes.annotate(printable(label), (place[0], place[1]), **where, **lettering))
        return drawn

    def fill(self, panel: Panel, axes: Axes, mark: Mark, x: Floats, y: Floats) -> PolyCollection:
        """The insides of the mark's shapes."""
        corners, colour = shapes(panel, x, y), mark.style.colour or GREY
        opacity = min(mark.style.fill * mark.style.opacity, ALL_FILLS / max(len(corners), 1))
        filling = PolyCollection(corners, facecolor=colour, alpha=opacity, linewidth=0, zorder=2)
        axes.add_collection(filling, autolim=False)
        return filling

    def settle(self, bottom: float) -> None:
        """Fix the layout, leaving this share of the height free below the panels."""
        self.figure.set_layout_engine("constrained", rect=(0.008, bottom, 0.98, 0.86 - bottom), wspace=0.03)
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

    def _dress(self, panel: Panel, axes: Axes) -> None:
        for backdrop in panel.backdrops:
            colour = to_rgb(backdrop.cloud.colour)
            shades = np.array([[*colour, opacity / 255] for opacity in backdrop.cloud.opacities])
            pixels = (255 * shades).astype(np.uint8)[backdrop.cloud.shades]
            axes.imshow(pixels, extent=(*backdrop.x_limits, *backdrop.y_limits), aspect="auto", zorder=1)
        axes.set(xlim=panel.x.limits, ylim=panel.y.limits, facecolor="white", axisbelow=True)
        if panel.scale_ratio:
            axes.set_aspect(panel.scale_ratio, adjustable="datalim")
            axes.set_autoscale_on(True)  # or matplotlib logs that it had to widen the limits
        axes.spines[["top", "right"]].set_visible(False)
        axes.spines[:].set_color(GREY)
        axes.grid(color=GRID)
        axes.tick_params(length=0, pad=4, labelsize=9, labelcolor=SOFT_INK)
        axes.set_title(printable(panel.title), loc="left", pad=17, weight="bold", **self._lettering(11))
        subtitle: dict[str, Any] = self._lettering(8, SOFT_INK) | {
            "transform": axes.transAxes,
            "in_layout": False,
        }
        if dots := {name: style for name, style in panel.legend.items() if style.symbol}:
            tight = {"borderpad": 0, "borderaxespad": 0, "handlelength": 1, "handletextpad": 0.3}
            self._legend(axes, dots, 8, loc="lower left", bbox_to_anchor=(0, 1.01), columnspacing=1, **tight)
            axes.text(1, 1.075, printable(panel.subtitle), ha="right", **subtitle)
        else:
            axes.text(0, 1.02, printable(panel.subtitle), **subtitle)
        for side, axis, most in [(axes.xaxis, panel.x, panel.x.most_ticks - 1), (axes.yaxis, panel.y, 6)]:
            side.set_label_text(printable(axis.title), **self._lettering(10))
            side.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10], integer=axis.is_log, min_n_ticks=1))
            is_plain = 0.01 < max(map(abs, axis.limits)) < 1e7
            side.set_major_formatter(_power_of_ten if axis.is_log else _plain if is_plain else _scientific)
            if axis.ticks:
                names = list(map(printable, axis.ticks.values()))
                side.set_ticks(list(axis.ticks), names, **self._lettering(9, SOFT_INK))

    def _legend(self, owner: Figure | Axes, keys: dict[str, Style], size: float, **place: Any) -> None:
        """In one row. The names are set afterwards, as matplotlib leaves out any that begin with _."""
        samples = [Line2D([], [], **_look(style)) for style in keys.values()]
        legend = owner.legend(
            samples, ["key"] * len(keys), frameon=False, ncols=len(keys), fontsize=size, **place
        )
        legend.set_in_layout(False)
        for text, name in zip(legend.get_texts(), keys, strict=True):
            text.set(text=printable(name), **self._lettering(size))

    def _lettering(self, size: float, colour: str = INK) -> dict[str, Any]:
        """With `parse_math` on, matplotlib would read a name such as $p$ as mathematics."""
        return {"fontfamily": list(self.fonts), "fontsize": size, "color": colour, "parse_math": False}


def on_axis(axis: Axis, values: Floats) -> Floats:
    """A logarithmic axis is drawn as its exponents, which cannot overflow."""
    finite = np.where(np.isfinite(values), values, np.nan)
    return np.log10(finite) if axis.is_log else finite


def shapes(panel: Panel, x: Floats, y: Floats) -> list[Floats]:
    """The corners of each shape in a line that has gaps between them."""
    corners = np.column_stack([on_axis(panel.x, x), on_axis(panel.y, y)])
    pieces = np.split(corners, np.flatnonzero(np.isnan(corners).any(axis=1)) + 1)
    return [piece[np.isfinite(piece).all(axis=1)] for piece in pieces if len(piece) > 1]


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _look(style: Style) -> dict[str, Any]:
    line = {"linewidth": POINTS_A_PIXEL * style.width, "linestyle": (0, (3, 2.2)) if style.is_dashed else "-"}
    dot = {"marker": SYMBOLS.get(style.symbol, ""), "markersize": POINTS_A_PIXEL * style.size}
    rim = {"markeredgecolor": "white", "markeredgewidth": 1 if style.has_rim else 0}
    if style.is_hollow:
        rim = {"markeredgewidth": 1, "markerfacecolor": "none"}
    return {"color": style.colour or INK, "alpha": style.opacity, **line, **dot, **rim}


def _plain(value: float, _position: float) -> str:
    return f"{value:,.12g}".replace("-", "−")


def _scientific(value: float, _position: float) -> str:
    mantissa, exponent = f"{value:.11e}".split("e")
    return f"{float(mantissa):.12g}e{int(exponent)}".replace("-", "−") if value else "0"


def _power_of_ten(power: float, _position: float) -> str:
    return f"{10.0**power:g}" if -3 < power < 3 else "10" + str(round(power)).translate(SUPERSCRIPTS)

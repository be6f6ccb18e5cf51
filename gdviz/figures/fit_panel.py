"""The fit panel: the data, the OLS line, and descent's line moving toward it."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.figures import theme
from gdviz.figures.chart import Panel
from gdviz.figures.cloud import cloud_picture
from gdviz.figures.fit_view import FitView
from gdviz.figures.theme import Spec, axis, axis_id, literal, padded, points, trace
from gdviz.lazy import Kept

MOST_MARKERS = 600  # more rows than this are drawn as one picture
LABEL_ROOM = 0.13  # of the width, to the right of the lines
LABEL_GAP = 0.06  # of the height


@dataclass(frozen=True)
class Backdrop:
    """The rows in original units, as markers or as a picture."""

    x_limits: Floats
    y_limits: Floats
    markers: tuple[Floats, Floats] | None
    picture: str | None


_backdrops = Kept[Backdrop](6)


def backdrop_of(view: FitView) -> Backdrop:
    """The only pass over the rows that drawing needs, so it is kept."""
    return _backdrops.get(view.design, view.key, lambda: _draw_backdrop(view))


def _draw_backdrop(view: FitView) -> Backdrop:
    x, y = view.original_points()
    # Make room for the ends of the OLS line, unless that would squeeze the data.
    ols = FitView(view.descent, "original", view.feature_name).lines(view.descent.ols)
    heights = np.append(ols.clip(*padded(y.min(), y.max(), 0.2)), [y.min(), y.max()])
    x_limits, y_limits = padded(x.min(), x.max(), 0.04), padded(heights.min(), heights.max(), 0.08)
    picture = cloud_picture(x, y, x_limits, y_limits) if len(x) > MOST_MARKERS else None
    return Backdrop(np.array(x_limits), np.array(y_limits), None if picture else (x, y), picture)


class FitPanel:
    def __init__(self, view: FitView, position: int) -> None:
        self.view, self.position = view, position
        self.backdrop = backdrop_of(view)
        self.left, self.right = view.to_x(self.backdrop.x_limits).tolist()
        bottom, top = view.to_y(self.backdrop.y_limits).tolist()
        self.y_limits = (bottom, top)

    def heights(self, thetas: Floats) -> Floats:
        """The lines to draw. One that has blown up beyond what Plotly can clip is left out."""
        lines, (bottom, top) = self.view.lines(thetas), self.y_limits
        return np.where(abs(lines) < abs(top) + 1e9 * (top - bottom), lines, np.nan)

    def moving(self, thetas: Floats, line: Spec = theme.GD_LINE) -> Spec:
        heights = points(self.heights(thetas))
        return trace(self.position, self.view.x, [], name="descent", line=line, track={"y": heights})

    def ghosts(self, thetas: Floats, labels: list[str]) -> list[Spec]:
        """Faint lines that stay, each with a label at its right end."""
        lines, x = self.heights(thetas), self.view.x
        ends = self.view.lines(thetas)[:, -1]
        label_x = max(x[-1], self.right) + 0.015 * (self.right - self.left)
        label_y, labels = place_labels(ends, labels, self.y_limits)
        in_view = (self.y_limits[0] <= ends) & (ends <= self.y_limits[1])
        all_x = np.tile([*x, label_x, np.nan], len(lines))
        all_y = np.column_stack([lines, np.where(in_view, label_y, np.nan), np.full(len(lines), np.nan)])
        font = {"color": theme.GD_COLOUR, "size": 12}
        text = {"text": labels, "textposition": "middle right", "textfont": font, "cliponaxis": False}
        return [
            trace(self.position, all_x, all_y.ravel(), line={"color": theme.GHOST_COLOUR, "width": 1.3}),
            trace(self.position, [label_x] * len(lines), label_y, **text),
        ]

    def panel(self, title: str, lines: list[Spec], width: float = 1.0, labelled: bool = False) -> Panel:
        """The given lines over the data and under the OLS line, whose dashes show when they meet."""
        view, markers = self.view, self.backdrop.markers
        right = self.right + labelled * LABEL_ROOM * (self.right - self.left)
        x_axis = axis(literal(view.x_title, 60), (self.left, right))
        if view.levels:
            shown = range(0, len(view.levels), 1 + len(view.levels) // 9)
            x_axis |= {"tickvals": list(shown), "ticktext": [literal(view.levels[at], 9) for at in shown]}
        data = []
        if markers:
            dots = {"marker": {"color": theme.GREY, "size": 6, "opacity": 0.6}, "hoverinfo": "x+y"}
            data = [trace(self.position, view.to_x(markers[0]), view.to_y(markers[1]), name="data", **dots)]
        ols = trace(self.position, view.x, view.lines(view.descent.ols), name="OLS", line=theme.OLS_LINE)
        y_axis = axis(literal(view.y_title, 60), self.y_limits)
        traces = [*data, *lines, ols]
        return Panel(title, view.caption, x_axis, y_axis, traces, self._images(), width, theme.LEGEND)

    def _images(self) -> list[Spec]:
        if not self.backdrop.picture:
            return []
        bottom, top = self.y_limits
        axes = {"xref": axis_id("x", self.position), "yref": axis_id("y", self.position)}
        place = {"x": self.left, "y": top, "sizex": self.right - self.left, "sizey": top - bottom}
        return [{"source": self.backdrop.picture, "sizing": "stretch", "layer": "below", **axes, **place}]


def place_labels(ends: Floats, labels: list[str], limits: tuple[float, float]) -> tuple[Floats, list[str]]:
    """Heights near `ends` at which labels do not overlap, with an arrow on those out of view."""
    bottom, top = limits
    gap = LABEL_GAP * (top - bottom)
    arrows = np.select([ends < bottom, ~(ends <= top)], [" ↓", " ↑"], "")
    wanted = np.nan_to_num(ends, nan=top).clip(bottom + gap / 2, top - gap / 2)
    order = np.argsort(np.round((wanted - bottom) / gap, 1), kind="stable")
    stack = gap * np.arange(len(ends))
    pushed_up = np.maximum.accumulate(wanted[order] - stack)
    pushed_down = np.minimum.accumulate((wanted[order] - stack)[::-1])[::-1]
    heights = np.empty(len(ends))
    heights[order] = ((pushed_up + pushed_down) / 2).clip(bottom + gap / 2, top - gap / 2 - stack[-1]) + stack
    return heights, [label + arrow for label, arrow in zip(labels, arrows, strict=True)]

"""The path panel: descent's way across the contours of the loss."""

from typing import Any

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.figures import theme
from gdviz.figures.animation import on_screen
from gdviz.figures.chart import Panel
from gdviz.figures.plane import Plane
from gdviz.figures.theme import Spec, axis, axis_id, literal, points, trace


class PathPanel:
    def __init__(self, plane: Plane, position: int) -> None:
        self.plane, self.position = plane, position

    def on_screen(self, thetas: Floats) -> Floats:
        x, y = self.plane.place(thetas)
        return np.column_stack([on_screen(x, self.plane.x_limits), on_screen(y, self.plane.y_limits)])

    def trace(self, thetas: Floats, **style: Any) -> Spec:
        return trace(self.position, *self.plane.place(thetas), **style)

    def trail(self, thetas: Floats, colour: str = theme.GD_COLOUR) -> Spec:
        """The whole path. A diverging one is cut once it is well outside, or it would fill the panel."""
        x, y = self.plane.place(thetas)
        is_near = abs(x - np.mean(self.plane.x_limits)) < np.ptp(self.plane.x_limits)
        is_near &= abs(y - np.mean(self.plane.y_limits)) < np.ptp(self.plane.y_limits)
        end = np.flatnonzero(is_near).max(initial=0) + 2
        length = np.abs(np.diff(self.on_screen(thetas[:end]), axis=0)).sum()
        return self.trace(thetas[:end], line={"color": colour, "width": 2 if length < 8 else 1.1})

    def dot(self, thetas: Floats, marker: Spec = theme.GD_DOT) -> Spec:
        """A moving dot, or several if each frame of `thetas` is a stack."""
        x, y = (points(side.reshape(len(thetas), -1)) for side in self.plane.place(thetas))
        return trace(self.position, [], [], marker=marker, track={"x": x, "y": y})

    def panel(self, paths: list[Spec], title: str = "Path") -> Panel:
        plane, descent = self.plane, self.plane.descent
        contours = trace(self.position, *plane.contours(), line={"color": theme.CONTOUR_COLOUR, "width": 1})
        landmarks = self.trace(
            np.array([descent.start, descent.ols]),
            marker={"color": [theme.GREY, theme.OLS_COLOUR], "size": [9, 22], "symbol": ["square", "star"]}
            | {"opacity": 1, "line": {"width": 0}},
            text=["start", "OLS"],
            textposition=["bottom center", "top center"],
            textfont={"color": [theme.GREY, theme.OLS_COLOUR]},
        )
        x_title, y_title = (literal(title, 60) for title in plane.titles)
        x_axis = axis(x_title, plane.x_limits, nticks=5)
        y_axis = axis(y_title, plane.y_limits)
        if plane.has_equal_scales:
            y_axis["scaleanchor"] = axis_id("x", self.position)
        return Panel(title, plane.caption, x_axis, y_axis, [contours, landmarks, *paths])

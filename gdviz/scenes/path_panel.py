"""The path panel: descent's way across the contours of the loss."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.scenes import styles
from gdviz.scenes.plane import Plane
from gdviz.scenes.scene import Axis, Mark, Panel
from gdviz.scenes.styles import Style

SHORTEST_STEP = 0.02  # of the panel, that can be seen as a step


class PathPanel:
    def __init__(self, plane: Plane) -> None:
        self.plane = plane
        self.x = Axis(plane.titles[0], plane.x_limits, most_ticks=5)
        self.y = Axis(plane.titles[1], plane.y_limits)

    def on_screen(self, thetas: Floats) -> Floats:
        x, y = self.plane.place(thetas)
        return np.column_stack([self.x.share(x), self.y.share(y)])

    def mark(self, thetas: Floats, style: Style, *labels: str) -> Mark:
        return Mark(*self.plane.place(thetas), style, labels)

    def trail(self, thetas: Floats, style: Style = styles.GD_CURVE) -> Mark:
        """The whole path. A diverging one is cut once it is well outside, or it would fill the panel."""
        x, y = self.plane.place(thetas)
        is_near = abs(x - np.mean(self.x.limits)) < np.ptp(self.x.limits)
        is_near &= abs(y - np.mean(self.y.limits)) < np.ptp(self.y.limits)
        end = np.flatnonzero(is_near).max(initial=0) + 2
        length = np.abs(np.diff(self.on_screen(thetas[:end]), axis=0)).sum()
        x[end:] = np.nan
        return Mark(x, y, style if length < 8 else replace(style, width=1.1))

    def dot(self, thetas: Floats, style: Style = styles.GD_DOT) -> Mark:
        """One that moves."""
        return self.mark(thetas[:, None], style)

    def footprints(self, thetas: Floats) -> Mark:
        """A dot for each step, unless they would run together."""
        x, y = self.plane.place(thetas)
        is_apart = np.append(False, self._lengths(x, y) > SHORTEST_STEP)
        return Mark(np.where(is_apart, x, np.nan), y, styles.GD_STEP)

    def arrow(self, thetas: Floats, following: Floats) -> Mark:
        """One that moves. A step too short to be seen has none."""
        x, y = self.plane.place(np.stack([thetas, following], axis=1))
        return Mark(np.where(self._lengths(x, y) > SHORTEST_STEP, x, np.nan), y, styles.GD_ARROW)

    def _lengths(self, x: Floats, y: Floats) -> Floats:
        return np.asarray(np.hypot(np.diff(x) / np.ptp(self.x.limits), np.diff(y) / np.ptp(self.y.limits)))

    def panel(self, marks: list[Mark], title: str = "Path") -> Panel:
        plane = self.plane
        scenery = [
            Mark(*plane.contours(), styles.PARABOLA if plane.is_parabola else styles.CONTOUR),
            *([Mark(*plane.creases(), styles.CREASE)] if plane.objective.penalty.l1 else []),
            self.mark(plane.path.start[None], styles.START, "start"),
            *(self.mark(answer.theta[None], answer.point, answer.short_label) for answer in plane.answers),
        ]
        marks = [*scenery, *marks]
        return Panel(
            title, plane.caption, self.x, self.y, marks, scale_ratio=1 if plane.has_equal_scales else None
        )

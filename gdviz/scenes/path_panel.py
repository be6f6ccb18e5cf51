"""The path panel: descent's way across the contours of the loss."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.scenes import styles
from gdviz.scenes.landscape import landscape
from gdviz.scenes.plane import Plane
from gdviz.scenes.scene import Axis, Mark, Panel
from gdviz.scenes.styles import Style

# As shares of the panel.
SHORTEST_STEP = 0.02  # that can be seen as a step
HALF_A_TANGENT = 0.17
LABEL_ROOM = (0.2, 0.17)  # across and up, around a point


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
        if self.plane.is_parabola:  # a step goes sideways, and the loss follows
            x, y = x.repeat(2)[1:], y.repeat(2)[:-1]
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
        if self.plane.is_parabola:
            y = y[:, [0, 0]]
        return Mark(np.where(self._lengths(x, y) > SHORTEST_STEP, x, np.nan), y, styles.GD_ARROW)

    def tangent(self, thetas: Floats, gradients: Floats) -> Mark:
        """One that moves along the parabola."""
        x, y = self.plane.place(thetas[:, None])
        reach = HALF_A_TANGENT * np.ptp(self.x.limits) * np.array([-1, 1])
        return Mark(x + reach, self.y.drawable(y + gradients[:, None] * reach), styles.TANGENT)

    def _answers(self) -> list[Mark]:
        """Labels are above, except on the lower of two and at the panel's top."""
        answers, marks = self.plane.answers, []
        heights = [float(self.on_screen(answer.theta[None])[0, 1]) for answer in answers]
        for at, answer in enumerate(answers):
            is_below = at != np.argmax(heights) or (len(answers) == 1 and heights[at] > 1 - LABEL_ROOM[1] / 2)
            style = replace(answer.point, label_side="below") if is_below else answer.point
            marks.append(self.mark(answer.theta[None], style, answer.short_label))
        return marks

    def _start(self) -> Mark:
        """Its label gives way to that of an answer, and to a tangent."""
        start = self.plane.path.start[None]
        gaps = [abs(self.on_screen(each.theta[None]) - self.on_screen(start)) for each in self.plane.answers]
        is_crowded = self.plane.is_parabola or any((gap < LABEL_ROOM).all() for gap in gaps)
        return self.mark(start, styles.START, "" if is_crowded else "start")

    def _lengths(self, x: Floats, y: Floats) -> Floats:
        return np.asarray(np.hypot(np.diff(x) / np.ptp(self.x.limits), np.diff(y) / np.ptp(self.y.limits)))

    def panel(self, marks: list[Mark], title: str = "Path") -> Panel:
        plane = self.plane
        marks = [
            *landscape(plane),
            *([Mark(*plane.creases(), styles.CREASE)] if plane.objective.penalty.l1 else []),
            *(mark for mark in marks if not mark.moves and not mark.labels),
            self._start(),
            *self._answers(),
            *(mark for mark in marks if mark.moves or mark.labels),
        ]
        return Panel(
            title, plane.caption, self.x, self.y, marks, scale_ratio=1 if plane.has_equal_scales else None
        )

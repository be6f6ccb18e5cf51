"""The fit panel: the data, the exact line, and descent's line moving toward it."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.scenes import styles
from gdviz.scenes.answers import Answer
from gdviz.scenes.fit_view import FitView
from gdviz.scenes.groups import backdrops, dot_marks, legend_of
from gdviz.scenes.handles import line_handles
from gdviz.scenes.scene import Axis, Cloud, Limits, Mark, Panel
from gdviz.text import count, shortened

LABEL_ROOM = 0.26  # of the width, to the right of the lines
LABEL_GAP = 0.085  # of the height
SAME_END = 0.015  # of the height
NEAR, WIDEST = 0.25, 2.2  # of the data's height
SHAPE = 1.3  # width over height of the data, when squares must be square


class FitPanel:
    def __init__(self, view: FitView, y_limits: Limits | None = None) -> None:
        self.view = view
        self.left, self.right = view.to_x(np.array(view.points.x_limits)).tolist()
        self.data_limits = tuple(view.to_y(np.array(view.points.y_limits)).tolist())
        handles = line_handles(view)
        self.y = Axis(view.y_title, y_limits or self._with_room_for([handle.y for handle in handles]))
        bottom, top = self.y.limits
        margin = 0.01 * (top - bottom)  # one that was dropped on the edge may be rounded past it
        self.handles = handles if all(bottom - margin < each.y < top + margin for each in handles) else []

    def _with_room_for(self, rings: list[float]) -> Limits:
        """Those of the data, widened for the rings of the start unless that would flatten the data."""
        bottom, top = self.data_limits
        zero_line, span = float(self.view.lines(0 * self.view.path.start)[0]), top - bottom
        wanted = [zero_line] if bottom - NEAR * span < zero_line < top else []  # the usual start
        if np.ptp([bottom, top, *rings]) < WIDEST * span:
            wanted += rings
        room = 0.05 * np.ptp([bottom, top, *wanted])
        lows, highs = [each - room for each in wanted], [each + room for each in wanted]
        return float(min([bottom, *lows])), float(max([top, *highs]))

    def heights(self, thetas: Floats) -> Floats:
        return self.y.drawable(self.view.lines(thetas))

    def on_screen(self, thetas: Floats) -> Floats:
        return self.y.share(self.heights(thetas))

    def equations(self, thetas: Floats) -> list[str]:
        return self.view.equations(thetas)

    def moving(self, thetas: Floats) -> Mark:
        return Mark(self.view.x, self.heights(thetas), styles.GD_LINE, name="descent")

    def chances(self, thetas: Floats) -> Mark:
        """The area under an S-curve: its height is the probability."""
        x, heights = self.view.x, np.nan_to_num(self.heights(thetas))
        outline = np.pad(heights, [(0, 0), (1, 1)])
        return Mark(np.r_[x[0], x, x[-1]], outline, replace(styles.CHANCE, fill=2 * styles.CHANCE.fill))

    @property
    def scale_ratio(self) -> float:
        return float((self.right - self.left) / np.ptp(self.y.limits) / SHAPE)

    def residuals(self, thetas: Floats, as_squares: bool) -> Mark:
        """From each point to each line. A square stands on the side that is nearer the middle."""
        view = self.view
        assert not isinstance(view.points.dots, Cloud)
        x, y = view.to_x(view.points.dots[0]), view.to_y(view.points.dots[1])
        fitted = self.y.drawable(view.lines_at(thetas, x.round() if view.levels else x))
        if not as_squares:
            return Mark(_outlines(x, x), _outlines(y, fitted), styles.STICK)
        far = x + np.copysign((y - fitted) * self.scale_ratio, (self.left + self.right) / 2 - x)
        return Mark(_outlines(x, x, far, far, x), _outlines(y, fitted, fitted, y, y), styles.SQUARE)

    def ghosts(self, thetas: Floats, steps: list[int]) -> list[Mark]:
        """Faint lines that stay, with labels at their right ends. Those that end together share one."""
        x, ends, (bottom, top) = self.view.x, self.view.lines(thetas)[:, -1], self.y.limits
        firsts = np.flatnonzero(np.append(True, abs(np.diff(self.y.share(ends))) > SAME_END))
        names = [_name(group.tolist(), steps[-1]) for group in np.split(steps, firsts[1:])]
        label_x = np.full(len(names), max(x[-1], self.right) + 0.015 * (self.right - self.left))
        label_y, labels = place_labels(ends[firsts], names, self.y.limits)
        tips = np.full(len(steps), np.nan)
        tips[firsts] = np.where((bottom <= ends[firsts]) & (ends[firsts] <= top), label_y, np.nan)
        all_x = np.tile([*x, label_x[0], np.nan], len(steps))
        all_y = np.column_stack([self.heights(thetas), tips, np.full(len(steps), np.nan)]).ravel()
        return [
            Mark(all_x, all_y, styles.GHOST, name="earlier", steps=np.repeat(steps, len(x) + 2)),
            Mark(label_x, label_y, styles.GHOST_LABEL, labels, "earlier", np.array(steps)[firsts]),
        ]

    def panel(self, title: str, lines: list[Mark], exact: list[Answer], width: float = 1.0) -> Panel:
        """The given lines over the data and under the exact line, whose dashes show when they meet."""
        view, groups = self.view, self.view.points.groups
        room = LABEL_ROOM * (self.right - self.left) if any(line.labels for line in lines) else 0
        shown = range(0, len(view.levels), 1 + len(view.levels) // 9)
        ticks = {float(at): shortened(view.levels[at], max(9, 40 // len(shown))) for at in shown}
        x = Axis(view.x_title, (self.left, self.right + room), ticks=ticks)

        marks = [*dot_marks(groups, view.to_x, view.to_y), *lines]
        marks += [Mark(view.x, view.lines(each.theta), each.line, name=each.label) for each in exact]
        clouds = backdrops(groups, (self.left, self.right), self.data_limits)
        legend = {"descent" if view.path.steps else "your line": styles.GD_LINE}
        legend |= {each.label: each.line for each in exact[::-1]}
        return Panel(title, view.caption, x, self.y, marks, clouds, legend | legend_of(groups), width)


def _name(steps: list[int], last: int) -> str:
    if len(steps) > 1:
        return f"step {steps[0]}+" if steps[-1] == last else f"{steps[0]}–{steps[-1]}"
    return f"step {count(steps[0])}" if steps[0] < 10_000 else "last step"


def _outlines(*corners: Floats) -> Floats:
    """One coordinate of many small shapes, as a single line with gaps."""
    shapes = np.stack(np.broadcast_arrays(*corners, np.nan), axis=-1)
    return shapes.reshape(*shapes.shape[:-2], -1)


def place_labels(ends: Floats, labels: list[str], limits: Limits) -> tuple[Floats, list[str]]:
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

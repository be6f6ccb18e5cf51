"""The loss panel: loss against steps, with that of the exact answer as its floor."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.core.objective import Objective
from gdviz.core.path import Path
from gdviz.explain.caption import loss_name
from gdviz.scenes import styles
from gdviz.scenes.scene import Axis, Mark, Panel, padded
from gdviz.scenes.styles import Style
from gdviz.text import count

LONG_RUN = 5000  # past this, steps are spaced logarithmically, or the descent would be a wall
BLOW_UP = 50  # a loss that grows this many times is shown on the logarithmic scale
STEP_ZERO = 0.4  # its place on a logarithmic axis


def step_axis(last: int, always_log: bool = False) -> Axis:
    last = max(last, 1)
    if always_log or last > LONG_RUN:
        return Axis(
            "step (log scale)", padded(np.log10(STEP_ZERO), np.log10(last), 0.04), is_log=True, most_ticks=5
        )
    ticks = {float(step): str(step) for step in range(last + 1)} if last < 5 else {}
    return Axis("step", padded(0, last, 0.04), most_ticks=5, ticks=ticks)


def along(axis: Axis, steps: Ints) -> Floats:
    return np.maximum(steps, STEP_ZERO if axis.is_log else 0.0)


def level(axis: Axis, height: float) -> Mark:
    """The exact value, right across a panel."""
    ends = np.array(axis.limits)
    return Mark(10**ends if axis.is_log else ends, np.full(2, height), styles.OLS_LEVEL)


def upright(x: Axis, y: Axis, place: float, label: str, style: Style) -> Mark:
    """A thin line up a panel, with a label near its top on the side that has room."""
    heights = y.limits[0] + np.array([0, 0.95]) * np.ptp(y.limits)
    style = replace(style, label_side="right" if x.share(np.array(place)) < 0.5 else "left")
    return Mark(np.full(2, place), 10**heights if y.is_log else heights, style, ["", label])


class LossPanel:
    """A logarithmic axis shows what is left to gain, unless a held-out loss is to share it."""

    def __init__(self, path: Path, log: bool, shows_held: bool = True) -> None:
        self.objective, self.path, name = path.objective, path, loss_name(path.objective)
        self.shows_held = shows_held and bool(self.objective.held_rows)
        floor, excess = self.objective.least_loss, path.excess_losses
        at_start = max(float(excess[0]), 1e-30 * floor, 1e-250)
        highest = float(np.max(excess[np.isfinite(excess)], initial=at_start))
        if path.steps == 0:  # a line fitted by hand is measured against one scale
            highest = max(highest, float(self.objective.excess_loss(0 * path.start)))
        self.least = 1e-20 * at_start  # below this there is only round-off

        self.x = step_axis(path.steps) if path.steps else Axis("", (-1, 1), ticks={0: "this line"})
        self.y = Axis(name, padded(floor, floor + highest, 0.09))
        is_log = log or excess.max() > BLOW_UP * (floor + at_start)
        if self.shows_held:
            self.y = self._shared_axis(name, floor + highest, is_log)
        elif is_log:
            low, high = np.log10([max(excess.min(), self.least), min(highest, 1e280)])
            self.y = Axis(above_least(self.objective, name), padded(min(low, high - 1), high), is_log=True)

    def _shared_axis(self, name: str, highest: float, is_log: bool) -> Axis:
        """With room for both curves. A held-out loss that soars would flatten the rest on a linear one."""
        held = self.path.holdout_losses
        held, name = held[np.isfinite(held)], name.replace("+ penalty", "(+ penalty in training)")
        top = float(held.max(initial=highest))
        if is_log or top > 4 * held[:1].max(initial=highest):
            lowest = max(held.min(initial=self.path.losses.min()), self.least)
            low, high = np.log10([min(lowest, top), min(top, 1e280)])
            return Axis(name, padded(min(low, high - 1), high, 0.09), is_log=True)
        return Axis(name, padded(held.min(initial=self.objective.least_loss), top, 0.09))

    def fit_to(self, curves: Floats, last_step: int) -> None:
        """Fit logarithmic axes to rival curves, leaving out blow-ups and round-off."""
        at_start = np.log10(curves[:, 0].max())
        lowest = np.clip(np.log10(curves.min()), at_start - 12, at_start - 1)
        self.x = step_axis(last_step, always_log=True)
        self.y = replace(self.y, limits=padded(lowest, at_start + 1.5))

    def heights(self, thetas: Floats) -> Floats:
        return self.heights_of(self.objective.excess_loss(thetas))

    def heights_of(self, excess: Floats) -> Floats:
        is_excess = self.y.is_log and not self.shows_held
        return self._drawn(excess if is_excess else self.objective.least_loss + excess)

    def _drawn(self, losses: Floats) -> Floats:
        return np.maximum(losses, self.least) if self.y.is_log else self.y.drawable(losses)

    def held_marks(self, chosen: Ints) -> list[Mark]:
        """The held-out curve, its best step, and a dot that moves through the chosen samples."""
        if not self.shows_held or (best := self.path.best_step) is None:
            return []
        steps, heights = self.path.samples[0], self._drawn(self.path.holdout_losses)
        place, label = float(along(self.x, np.array(best))), f" best: step {count(best)} "
        at_best, at_end = self.objective.holdout_loss(np.array([self.path.best, self.path.end]))
        is_marked = best == self.path.steps > 0 or at_best < 0.9999 * at_end  # a flat curve has no best
        return [
            *([upright(self.x, self.y, place, label, styles.BEST_STEP)] if is_marked else []),
            self.curve(steps, heights, styles.HELD_CURVE),
            self.dot(steps[chosen], heights[chosen], styles.HELD_DOT),
        ]

    def on_screen(self, steps: Ints, heights: Floats) -> Floats:
        return np.column_stack([self.x.share(along(self.x, steps)), self.y.share(heights)])

    def curve(self, steps: Ints, heights: Floats, style: Style = styles.GD_CURVE) -> Mark:
        return Mark(along(self.x, steps), heights, style, steps=steps)

    def dot(self, steps: Ints, heights: Floats, style: Style = styles.GD_DOT) -> Mark:
        """One that moves."""
        return Mark(along(self.x, steps)[:, None], heights[:, None], style)

    def panel(self, marks: list[Mark]) -> Panel:
        objective = self.objective
        if self.y.is_log and not self.shows_held:
            return Panel("Loss", "what is left to gain, on a log scale", self.x, self.y, marks)
        subtitle = "the OLS loss is the floor" if objective.is_ols else "the least loss is the floor"
        legend = {}
        if self.shows_held:
            subtitle, legend = "", {"training": styles.GD_DOT, "held out": styles.HELD_DOT}
        if not objective.has_answer:
            return Panel("Loss", "" if legend else "it falls for ever", self.x, self.y, marks, legend=legend)
        floor = level(self.x, float(self._drawn(np.array(objective.least_loss))))
        return Panel("Loss", subtitle, self.x, self.y, [floor, *marks], legend=legend)


def above_least(objective: Objective, name: str) -> str:
    if not objective.has_answer:
        return f"{name} above its bound"
    return f"{name} above {'OLS' if objective.is_ols else 'the least'}"

"""The loss panel: loss against steps, with the OLS loss as its floor."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.descent import Descent
from gdviz.explain.caption import loss_name
from gdviz.scenes import styles
from gdviz.scenes.scene import Axis, Mark, Panel, padded
from gdviz.scenes.styles import Style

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
    """The value of OLS, right across a panel."""
    ends = np.array(axis.limits)
    return Mark(10**ends if axis.is_log else ends, np.full(2, height), styles.OLS_LEVEL)


class LossPanel:
    def __init__(self, descent: Descent, log: bool) -> None:
        self.objective, name = descent.objective, loss_name(descent)
        floor, excess = self.objective.least_loss, self.objective.excess_loss(descent.path.samples[1])
        at_start = max(float(excess[0]), 1e-30 * floor, 1e-250)
        highest = float(np.max(excess[np.isfinite(excess)], initial=at_start))
        if descent.steps == 0:  # a line fitted by hand is measured against one scale
            highest = max(highest, float(self.objective.excess_loss(0 * descent.start)))
        self.least = 1e-20 * at_start  # below this there is only round-off

        self.x = step_axis(descent.steps) if descent.steps else Axis("", (-1, 1), ticks={0: "this line"})
        self.y = Axis(name, padded(floor, floor + highest, 0.09))
        if log or excess.max() > BLOW_UP * (floor + at_start):
            low, high = np.log10([max(excess.min(), self.least), min(highest, 1e280)])
            self.y = Axis(f"{name} above OLS", padded(min(low, high - 1), high), is_log=True)

    def fit_to(self, curves: Floats, last_step: int) -> None:
        """Fit logarithmic axes to rival curves, leaving out blow-ups and round-off."""
        at_start = np.log10(curves[:, 0].max())
        lowest = np.clip(np.log10(curves.min()), at_start - 12, at_start - 1)
        self.x = step_axis(last_step, always_log=True)
        self.y = replace(self.y, limits=padded(lowest, at_start + 1.5))

    def heights(self, thetas: Floats) -> Floats:
        if self.y.is_log:
            return np.maximum(self.objective.excess_loss(thetas), self.least)
        return self.y.drawable(self.objective.loss(thetas))

    def on_screen(self, steps: Ints, heights: Floats) -> Floats:
        return np.column_stack([self.x.share(along(self.x, steps)), self.y.share(heights)])

    def curve(self, steps: Ints, heights: Floats, style: Style = styles.GD_CURVE) -> Mark:
        return Mark(along(self.x, steps), heights, style, steps=steps)

    def dot(self, steps: Ints, heights: Floats, style: Style = styles.GD_DOT) -> Mark:
        """One that moves."""
        return Mark(along(self.x, steps)[:, None], heights[:, None], style)

    def panel(self, marks: list[Mark]) -> Panel:
        if self.y.is_log:
            return Panel("Loss", "what is left to gain, on a log scale", self.x, self.y, marks)
        floor = level(self.x, self.objective.least_loss)
        return Panel("Loss", "the OLS loss is the floor", self.x, self.y, [floor, *marks])

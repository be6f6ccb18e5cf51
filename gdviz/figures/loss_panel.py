"""The loss panel: loss against steps, with the OLS loss as its floor."""

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.descent import Descent
from gdviz.figures import theme
from gdviz.figures.animation import on_screen
from gdviz.figures.chart import Panel
from gdviz.figures.theme import Spec, axis, log_axis, padded, points, trace

LONG_RUN = 5000  # past this, steps are spaced logarithmically, or the descent would be a wall
BLOW_UP = 50  # a loss that grows this many times is shown on the logarithmic scale


class StepAxis:
    def __init__(self, last: int, always_log: bool = False) -> None:
        self.last = max(last, 1)
        self.is_log = always_log or last > LONG_RUN
        left, right = self.place(np.array([0, self.last]))
        self.limits = padded(left, right, 0.04)

    def place(self, steps: Ints) -> Floats:
        """Where steps go. The logarithmic scale has room for step 0, just left of step 1."""
        return np.log10(np.maximum(steps, 0.4)) if self.is_log else steps.astype(float)

    def spec(self) -> Spec:
        if not self.is_log:
            return axis("step", self.limits, nticks=5, **({"dtick": 1} if self.last < 5 else {}))
        powers = range(0, 10, 1 + len(str(self.last)) // 5)
        text = [str(10**power) if power < 3 else f"10<sup>{power}</sup>" for power in powers]
        return axis("step (log scale)", self.limits, tickvals=list(powers), ticktext=text)


class LossPanel:
    def __init__(self, descent: Descent, position: int, log: bool) -> None:
        self.descent, self.position = descent, position
        self.steps = StepAxis(descent.steps)
        self.floor = float(descent.losses(descent.ols))
        excess = descent.excess_losses(descent.samples[1])
        at_start = max(float(excess[0]), 1e-30 * self.floor, 1e-250)
        highest = float(np.max(excess[np.isfinite(excess)], initial=at_start))
        self.is_log = log or excess.max() > BLOW_UP * (self.floor + at_start)
        self.least = 1e-20 * at_start  # below this there is only round-off
        if self.is_log:
            low, high = np.log10([max(excess.min(), self.least), min(highest, 1e280)])
            self.limits = padded(min(low, high - 1), high)
        else:
            self.limits = padded(self.floor, self.floor + highest, 0.09)

    def fit_to(self, curves: Floats) -> None:
        """Fit the logarithmic axis to rival curves, leaving out blow-ups and round-off."""
        at_start = np.log10(curves[:, 0].max())
        self.limits = padded(np.clip(np.log10(curves.min()), at_start - 12, at_start - 1), at_start + 1.5)

    def heights(self, thetas: Floats) -> Floats:
        excess = self.descent.excess_losses(thetas)
        return np.maximum(excess, self.least) if self.is_log else excess + self.floor

    def on_screen(self, steps: Ints, heights: Floats) -> Floats:
        up = on_screen(np.log10(heights) if self.is_log else heights, self.limits)
        return np.column_stack([on_screen(self.steps.place(steps), self.steps.limits), up])

    def curve(self, steps: Ints, heights: Floats, colour: str = theme.GD_COLOUR) -> Spec:
        line = {"color": colour, "width": 2}
        hover = {
            "customdata": steps.tolist(),
            "hovertemplate": "step %{customdata:,}: %{y:.5g}<extra></extra>",
        }
        return trace(self.position, self.steps.place(steps), heights, line=line, hoverinfo="all", **hover)

    def dot(self, steps: Ints, heights: Floats, marker: Spec = theme.GD_DOT) -> Spec:
        """A moving dot, or several if `heights` has a column for each."""
        y = heights.reshape(len(steps), -1)
        track = {"x": points(np.broadcast_to(self.steps.place(steps)[:, None], y.shape)), "y": points(y)}
        return trace(self.position, [], [], marker=marker, track=track)

    @property
    def y_title(self) -> str:
        return self.descent.loss_name + (" above OLS" if self.is_log else "")

    def panel(self, curves: list[Spec], title: str = "Loss") -> Panel:
        if self.is_log:
            y_axis = log_axis(self.y_title, self.limits)
            return Panel(title, "what is left to gain, on a log scale", self.steps.spec(), y_axis, curves)
        y_axis = axis(self.y_title, self.limits)
        floor = trace(self.position, self.steps.limits, [self.floor] * 2, line={**theme.OLS_LINE, "width": 2})
        return Panel(title, "the OLS loss is the floor", self.steps.spec(), y_axis, [floor, *curves])

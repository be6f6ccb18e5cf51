"""The main animation: the line, the loss and the path, on one scrubber."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.sampling import key_steps
from gdviz.descent import Descent
from gdviz.scenes.fit_panel import FitPanel
from gdviz.scenes.fit_view import FitView, find_feature
from gdviz.scenes.frames import choose_frames, step_jumps
from gdviz.scenes.loss_panel import LossPanel
from gdviz.scenes.path_panel import PathPanel
from gdviz.scenes.plane import Plane, default_pair
from gdviz.scenes.scene import Frames, Scene
from gdviz.text import number


@dataclass(frozen=True)
class View:
    """How a run is looked at. None leaves the choice to gdviz."""

    units: str = "original"
    feature: str | None = None  # along the fit panel
    log_loss: bool = False
    pair: tuple[int, ...] | None = None  # positions of the two terms of the contours
    table_step: int | None = None
    residuals: str = "sticks"  # or "squares" or "none"; they show only for few rows

    def fit(self, descent: Descent) -> FitView:
        return FitView(descent, self.units, self.feature)

    def pair_in(self, descent: Descent) -> tuple[int, int]:
        if self.pair and len(self.pair) == len(set(self.pair) & set(range(len(descent.terms)))) == 2:
            return self.pair[0], self.pair[1]
        feature = find_feature(descent.design, self.feature)
        first = descent.design.term_slice(feature).start if feature else 0
        return default_pair(descent, first + descent.settings.intercept)


def overview(descent: Descent, view: View) -> Scene:
    (steps, thetas), keys = descent.path.samples, key_steps(descent.steps)
    fit = FitPanel(view.fit(descent))
    loss = LossPanel(descent, view.log_loss)
    path = PathPanel(Plane(descent, view.pair_in(descent), [thetas]))
    losses = loss.heights(thetas)

    line_on_screen = fit.y.share(fit.heights(thetas))
    screen = np.hstack([line_on_screen, 0.2 * loss.on_screen(steps, losses), 0.5 * path.on_screen(thetas)])
    chosen, holds = choose_frames(steps, screen, keys)
    played_steps, played = steps[chosen], thetas[chosen]

    panels = [
        fit.panel("Fit", [*fit.ghosts(descent.path.at(keys), keys), fit.moving(played)], width=1.6),
        loss.panel([loss.curve(steps, losses), loss.dot(played_steps, losses[chosen])]),
        path.panel([path.trail(thetas), path.dot(played)]),
    ]
    facts = zip(
        played_steps.tolist(),
        descent.objective.loss(played).tolist(),
        fit.view.equations(played),
        strict=True,
    )
    readouts = [f"Step {step:,}  ·  loss {number(value, 5)}  ·  {line}" for step, value, line in facts]
    frames = Frames("Step", played_steps, readouts, holds, step_jumps(played_steps, keys))
    return Scene(
        "Descent's line beside the OLS line, its loss, and its path over the contours", panels, frames
    )

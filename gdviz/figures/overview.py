"""The main animation: the line, the loss and the path, on one scrubber."""

from dataclasses import dataclass

import numpy as np

from gdviz.descent import Descent
from gdviz.figures.animation import Animation, choose_frames, on_screen, step_jumps
from gdviz.figures.chart import arrange
from gdviz.figures.fit_panel import FitPanel
from gdviz.figures.fit_view import FitView
from gdviz.figures.loss_panel import LossPanel
from gdviz.figures.path_panel import PathPanel
from gdviz.figures.plane import Plane, default_pair
from gdviz.text import number


@dataclass(frozen=True)
class View:
    """How a run is looked at. None leaves the choice to gdviz."""

    units: str = "original"
    feature: str | None = None  # along the fit panel
    log_loss: bool = False
    pair: tuple[int, ...] | None = None  # positions of the two terms of the contours
    table_step: int | None = None

    def fit(self, descent: Descent) -> FitView:
        return FitView(descent, self.units, self.feature)

    def pair_in(self, descent: Descent) -> tuple[int, int]:
        if self.pair and len(self.pair) == len(set(self.pair) & set(range(len(descent.terms)))) == 2:
            return self.pair[0], self.pair[1]
        return default_pair(descent, self.fit(descent).own.start + descent.settings.intercept)


def overview(descent: Descent, view: View) -> Animation:
    steps, thetas = descent.samples
    fit = FitPanel(view.fit(descent), 0)
    loss = LossPanel(descent, 1, view.log_loss)
    path = PathPanel(Plane(descent, view.pair_in(descent), [thetas]), 2)
    losses = loss.heights(thetas)

    line_on_screen = on_screen(fit.heights(thetas), fit.y_limits)
    screen = np.hstack([line_on_screen, 0.2 * loss.on_screen(steps, losses), 0.5 * path.on_screen(thetas)])
    frames, holds = choose_frames(steps, screen, descent.key_steps)
    jumps = step_jumps(steps[frames], descent.key_steps)
    played = thetas[frames]

    ghosts = fit.ghosts(played[list(jumps.values())], list(jumps))
    panels = [
        fit.panel("Fit", [*ghosts, fit.moving(played)], width=1.6, labelled=True),
        loss.panel([loss.curve(steps, losses), loss.dot(steps[frames], losses[frames])]),
        path.panel([path.trail(thetas), path.dot(played)]),
    ]
    facts = zip(
        steps[frames].tolist(), descent.losses(played).tolist(), fit.view.equations(played), strict=True
    )
    return Animation(
        arrange("Descent's line beside the OLS line, its loss, and its path over the contours", panels),
        scrubber="Step",
        names=[str(step) for step in steps[frames].tolist()],
        readouts=[f"Step {step:,}  ·  loss {number(value, 5)}  ·  {line}" for step, value, line in facts],
        holds=holds,
        jumps=jumps,
    )

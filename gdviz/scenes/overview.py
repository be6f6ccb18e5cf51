"""The main animation: the line, the loss and the path, on one scrubber."""

from dataclasses import dataclass, replace

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.core.sampling import key_steps
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.scenes import styles
from gdviz.scenes.answers import Answer, answers
from gdviz.scenes.boundary_panel import BoundaryPanel, has_boundary
from gdviz.scenes.fit_panel import FitPanel
from gdviz.scenes.fit_view import PREDICTED, FitView, find_feature
from gdviz.scenes.frames import TICK, choose_frames, step_jumps
from gdviz.scenes.handles import line_handles, start_handle
from gdviz.scenes.loss_panel import LossPanel
from gdviz.scenes.path_panel import PathPanel
from gdviz.scenes.plane import Plane, default_pair
from gdviz.scenes.probability_view import ProbabilityView
from gdviz.scenes.scene import Axis, Frames, Limits, Mark, Panel, Scene
from gdviz.text import number, quoted

EARLY_STEPS = 30  # each has a dot on the path, and an arrow to the next
FEW_ROWS, FEW_ROWS_BY_HAND = 40, 200  # up to which residuals show: in an animation, and for a step or none


@dataclass(frozen=True)
class View:
    """How a run is looked at. None leaves the choice to gdviz."""

    units: str = "original"
    feature: str | None = None  # along the fit panel
    log_loss: bool = False
    pair: tuple[int, ...] | None = None  # positions of the two terms of the contours
    table_step: int | None = None
    residuals: str = "sticks"  # or "squares" or "none"; they show only for few rows

    def __post_init__(self) -> None:
        if self.residuals not in ("sticks", "squares", "none"):
            raise InputError(
                f"Residuals cannot show as {quoted(self.residuals)}. Choose sticks, squares or none."
            )

    def fit(self, descent: Descent) -> FitView:
        if not descent.design.classes:
            return FitView(descent.design, descent.path, self.units, self.feature)
        by_default = PREDICTED if len(descent.design.features) > 1 else None
        return self._along(descent, self.feature or by_default)

    def fit_panel(self, descent: Descent) -> FitPanel | BoundaryPanel:
        if self.feature is None and has_boundary(descent.design):
            return BoundaryPanel(*(self._along(descent, name) for name in descent.settings.features))
        return FitPanel(self.fit(descent))

    def pair_in(self, descent: Descent) -> tuple[int, int]:
        if self.pair and len(self.pair) == len(set(self.pair) & set(range(len(descent.terms)))) == 2:
            return self.pair[0], self.pair[1]
        feature = find_feature(descent.design, self.feature)
        first = descent.design.term_slice(feature).start if feature else 0
        return default_pair(descent.objective, first + descent.settings.intercept)

    def _along(self, descent: Descent, feature: str | None) -> ProbabilityView:
        return ProbabilityView(descent.design, descent.path, descent.unpenalized, self.units, feature)


@dataclass(frozen=True)
class Glimpse:
    """One step of a run, on the axes of an earlier picture: what is seen during a drag."""

    step: int
    loss_axes: tuple[Axis, Axis]
    pair: tuple[int, int]
    path_limits: tuple[Limits, Limits]


def overview(descent: Descent, view: View, glimpse: Glimpse | None = None) -> Scene:
    (steps, thetas), keys = descent.path.samples, key_steps(descent.steps)
    fit, exact = view.fit_panel(descent), answers(descent)
    loss = LossPanel(descent.path, view.log_loss)
    if glimpse:
        loss.x, loss.y = glimpse.loss_axes
        path = PathPanel(Plane(descent.path, exact, glimpse.pair, window=glimpse.path_limits))
    else:
        path = PathPanel(Plane(descent.path, exact, view.pair_in(descent), [thetas]))
    losses = loss.heights_of(descent.path.excess_losses)

    if glimpse:
        chosen, holds, jumps = np.searchsorted(steps, [glimpse.step]), [TICK], {}
    else:
        screen = np.hstack(
            [fit.on_screen(thetas), 0.2 * loss.on_screen(steps, losses), 0.5 * path.on_screen(thetas)]
        )
        chosen, holds = choose_frames(steps, screen, keys)
        jumps = step_jumps(steps[chosen], keys)
    played_steps, played = steps[chosen], thetas[chosen]

    panels = [
        fit.panel(played, exact)
        if isinstance(fit, BoundaryPanel)
        else _fit_panel(fit, played, exact, _residuals(fit.view, view.residuals, glimpse)),
        loss.panel(
            [loss.curve(steps, losses), *loss.held_marks(chosen), loss.dot(played_steps, losses[chosen])]
        ),
        _path_panel(path, played_steps, played),
    ]
    facts = zip(
        played_steps.tolist(),
        descent.path.losses[chosen].tolist(),
        fit.equations(played),
        strict=True,
    )
    readouts = [f"Step {step:,}  ·  loss {number(value, 5)}  ·  {line}" for step, value, line in facts]
    frames = Frames("Step", played_steps, readouts, holds, jumps)
    beside = "the OLS line" if descent.objective.is_ols else "any exact answer"
    return Scene(f"Descent's line beside {beside}, its loss, and its path over the contours", panels, frames)


def _residuals(fit: FitView, wanted: str, glimpse: Glimpse | None) -> str:
    """Beside other features, the gap between a point and the line is not descent's residual."""
    if fit.design.classes:
        return "none"
    if wanted == "none" or fit.feature is None or fit.is_adjusted or fit.design.rows > FEW_ROWS_BY_HAND:
        return "none"
    if fit.design.rows <= FEW_ROWS or fit.path.steps <= 1:
        return wanted
    return "sticks" if glimpse and glimpse.step == 0 else "none"  # squares would change the axes


def _fit_panel(fit: FitPanel, played: Floats, exact: list[Answer], residuals: str) -> Panel:
    path = fit.view.path
    marks = []
    if path.steps:
        keys = key_steps(path.steps)
        start = Mark(fit.view.x, fit.heights(path.start), styles.START_LINE)
        marks = [start, *fit.ghosts(path.at(keys), keys)]
    marks.append(fit.moving(played))

    if residuals != "none":
        marks.append(fit.residuals(played, as_squares=residuals == "squares"))
    ratio = fit.scale_ratio if residuals == "squares" else None
    panel = fit.panel("Fit", marks, exact, width=1.6)
    has_room = path.steps and not path.objective.penalty
    legend = panel.legend | ({"start": styles.START_LINE} if has_room else {})
    return replace(panel, legend=legend, scale_ratio=ratio, handles=line_handles(fit.view))


def _path_panel(panel: PathPanel, played_steps: Ints, played: Floats) -> Panel:
    path = panel.plane.path
    early = path.at(np.arange(min(path.steps + 1, EARLY_STEPS) + 1))
    following = np.full_like(played, np.nan)
    is_early = played_steps < EARLY_STEPS
    following[is_early] = early[played_steps[is_early] + 1]
    marks = [
        panel.trail(path.samples[1]),
        panel.footprints(early[: path.steps + 1]),
        panel.arrow(played, following),
        panel.dot(played),
    ]
    return replace(panel.panel(marks), handles=[start_handle(panel.plane)])

"""The main animation: the line, the loss and the path, on one scrubber."""

from dataclasses import dataclass, replace

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.core.sampling import key_steps, sample_steps
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.scenes import styles
from gdviz.scenes.answers import Answer, answers
from gdviz.scenes.boundary_panel import BoundaryPanel, has_boundary
from gdviz.scenes.fit_panel import FitPanel
from gdviz.scenes.fit_view import PREDICTED, FitView, find_feature
from gdviz.scenes.frames import TICK, choose_frames, step_jumps
from gdviz.scenes.handles import start_handle
from gdviz.scenes.loss_panel import LossPanel, step_axis
from gdviz.scenes.path_panel import PathPanel
from gdviz.scenes.plane import Plane, default_pair
from gdviz.scenes.probability_view import ProbabilityView
from gdviz.scenes.scene import Axis, Frames, Limits, Mark, Panel, Scene
from gdviz.scenes.tangent import gradients_at, has_tangent, working
from gdviz.text import number, quoted

PANELS = ("fit", "loss", "path")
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

    def fit_panel(self, descent: Descent, y_limits: Limits | None = None) -> FitPanel | BoundaryPanel:
        if self.feature is None and has_boundary(descent.design):
            return BoundaryPanel(*(self._along(descent, name) for name in descent.settings.features))
        return FitPanel(self.fit(descent), y_limits)

    def pair_in(self, descent: Descent) -> tuple[int, int]:
        if self.pair and len(self.pair) == len(set(self.pair) & set(range(len(descent.terms)))) == 2:
            return self.pair[0], self.pair[1]
        feature = find_feature(descent.design, self.feature)
        first = descent.design.term_slice(feature).start if feature else 0
        return default_pair(descent.objective, first + descent.settings.intercept)

    def step_in(self, descent: Descent) -> int:
        """That of the table: the nearest that the animation can show."""
        if self.table_step is None:
            return descent.steps
        wanted = min(max(self.table_step, 0), descent.steps)
        return int(min(sample_steps(descent.steps), key=lambda step: abs(step - wanted)))

    def _along(self, descent: Descent, feature: str | None) -> ProbabilityView:
        return ProbabilityView(descent.design, descent.path, descent.unpenalized, self.units, feature)


@dataclass(frozen=True)
class Axes:
    """Those of one picture, to keep for others: during a drag, and through a lesson's task."""

    fit: Limits  # its heights. The rest follows from the data
    loss: tuple[Axis, Axis]
    pair: tuple[int, int]
    path: tuple[Limits, Limits]

    def with_room_for(self, steps: int) -> "Axes":
        return replace(self, loss=(step_axis(steps, always_log=True), self.loss[1]))


def axes_of(scene: Scene, pair: tuple[int, int]) -> Axes:
    fit, loss, path = scene.panels
    return Axes(fit.y.limits, (loss.x, loss.y), pair, (path.x.limits, path.y.limits))


def overview(descent: Descent, view: View, axes: Axes | None = None, step: int | None = None) -> Scene:
    """With `step`, which is the first or the last, it has only that frame."""
    (steps, thetas), keys = descent.path.samples, key_steps(descent.steps)
    fit, exact = view.fit_panel(descent, axes.fit if axes else None), answers(descent)
    loss = LossPanel(descent.path, view.log_loss)
    if axes:
        loss.x, loss.y = axes.loss
    pair, window = (axes.pair, axes.path) if axes else (view.pair_in(descent), None)
    path = PathPanel(Plane(descent.path, exact, pair, [thetas], window, view.units))
    losses = loss.heights_of(descent.path.excess_losses)

    if step is None:
        screen = np.hstack(
            [fit.on_screen(thetas), 0.2 * loss.on_screen(steps, losses), 0.5 * path.on_screen(thetas)]
        )
        chosen, holds = choose_frames(steps, screen, [*keys, view.step_in(descent)])
        jumps = step_jumps(steps[chosen], keys)
    else:
        chosen, holds, jumps = np.searchsorted(steps, [step]), [TICK], {}
    played_steps, played = steps[chosen], thetas[chosen]

    path_panel, workings = _path_panel(descent, path, played_steps, played)
    panels = [
        fit.panel(played, exact)
        if isinstance(fit, BoundaryPanel)
        else _fit_panel(fit, played, exact, _residuals(fit.view, view.residuals, step)),
        loss.panel(
            [loss.curve(steps, losses), *loss.held_marks(chosen), loss.dot(played_steps, losses[chosen])]
        ),
        path_panel,
    ]
    facts = zip(
        played_steps.tolist(), descent.path.losses[chosen].tolist(), fit.equations(played), strict=True
    )
    readouts = [
        (f"Step {at:,}  ·  " if descent.steps else "") + f"loss {number(value, 5)}  ·  {line}"
        for at, value, line in facts
    ]
    frames = Frames("Step", played_steps, readouts, holds, jumps, workings)
    beside = "the OLS line" if descent.objective.is_ols else "any exact answer"
    return Scene(f"Descent's line beside {beside}, its loss, and its path over the contours", panels, frames)


def _residuals(fit: FitView, wanted: str, step: int | None) -> str:
    """Beside other features, the gap between a point and the line is not descent's residual."""
    if fit.design.classes:
        return "none"
    if wanted == "none" or fit.feature is None or fit.is_adjusted or fit.design.rows > FEW_ROWS_BY_HAND:
        return "none"
    if fit.design.rows <= FEW_ROWS or fit.path.steps <= 1:
        return wanted
    return "sticks" if step == 0 else "none"  # squares would change the axes


def _fit_panel(fit: FitPanel, played: Floats, exact: list[Answer], residuals: str) -> Panel:
    path = fit.view.path
    marks = [fit.chances(played)] if fit.view.design.classes else []
    if path.steps:
        keys = key_steps(path.steps)
        marks += [
            Mark(fit.view.x, fit.heights(path.start), styles.START_LINE),
            *fit.ghosts(path.at(keys), keys),
        ]
    marks.append(fit.moving(played))

    if residuals != "none":
        marks.append(fit.residuals(played, as_squares=residuals == "squares"))
    ratio = fit.scale_ratio if residuals == "squares" else None
    panel = fit.panel("Fit", marks, exact, width=1.6)
    has_room = path.steps and not path.objective.penalty
    legend = panel.legend | ({"start": styles.START_LINE} if has_room else {})
    return replace(panel, legend=legend, scale_ratio=ratio, handles=fit.handles)


def _path_panel(
    descent: Descent, panel: PathPanel, played_steps: Ints, played: Floats
) -> tuple[Panel, list[str]]:
    """Each frame shows the step that comes next, and the last frame the step that led to it."""
    path, plane = descent.path, panel.plane
    early = path.at(np.arange(min(path.steps, EARLY_STEPS) + 1))
    origins = played_steps.clip(max=max(path.steps - 1, 0))
    is_early = (origins + 1 < len(early))[:, None]
    ends = [np.where(is_early, early.take(origins + offset, 0, mode="clip"), np.nan) for offset in (0, 1)]
    marks = [panel.trail(path.samples[1]), panel.footprints(early), panel.arrow(*ends), panel.dot(played)]

    legend, workings = {}, []
    if has_tangent(descent, plane):
        thetas = path.at(origins)
        gradients = gradients_at(descent, thetas)
        marks.insert(0, panel.tangent(thetas, gradients))
        legend, workings = (
            {"tangent": styles.TANGENT},
            [working(descent, each) for each in gradients.tolist()],
        )
    return replace(panel.panel(marks), legend=legend, handles=[start_handle(plane)]), workings

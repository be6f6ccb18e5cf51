"""The picture at every prepared learning rate, so that it can follow a drag with no trip to the server."""

import numpy as np

from gdviz.descent import Descent
from gdviz.explain.sweep import RateOutcome
from gdviz.scenes import styles
from gdviz.scenes.fit_panel import FitPanel
from gdviz.scenes.loss_panel import LossPanel
from gdviz.scenes.overview import View
from gdviz.scenes.path_panel import PathPanel
from gdviz.scenes.plane import Plane
from gdviz.scenes.scene import Axis, Frames, Mark, Panel, Scene, padded
from gdviz.scenes.styles import Style
from gdviz.text import counted, exact, number_below

HOLD = 110  # milliseconds on each rate when it plays


def rates_scene(descent: Descent, outcomes: list[RateOutcome], view: View) -> Scene:
    rates, steps = [outcome.rate for outcome in outcomes], outcomes[0].steps
    paths = np.array([outcome.thetas for outcome in outcomes])
    fit = FitPanel(view.fit(descent))
    path = PathPanel(Plane(descent, view.pair_in(descent), list(paths)))
    loss = LossPanel(descent, log=True)
    losses = loss.heights(paths)
    loss.fit_to(losses, int(steps[-1]))

    trails = [path.trail(thetas) for thetas in paths]
    trail = Mark(
        np.array([each.x for each in trails]), np.array([each.y for each in trails]), styles.GD_CURVE
    )
    landmarks = _landmarks(descent, outcomes)
    panels = [
        fit.panel("Final line", [fit.moving(paths[:, -1])]),
        path.panel([trail, path.dot(paths[:, -1])]),
        loss.panel([loss.curve(steps, losses)]),
        _steps_panel(outcomes, landmarks),
    ]
    readouts = [f"Rate {exact(outcome.rate)}  ·  {_what_happens(descent, outcome)}" for outcome in outcomes]
    jumps = {label: rates.index(rate) for label, rate in landmarks.items() if rate in rates}
    yours = rates.index(descent.method.rate)
    frames = Frames("Rate to try", np.array(rates), readouts, [HOLD] * len(rates), jumps, yours)
    description = "The final line, the path, the loss and the steps needed, at each rate"
    return Scene(description, panels, frames, height=210, across=(2, 1))


def _landmarks(descent: Descent, outcomes: list[RateOutcome]) -> dict[str, float]:
    landmarks = {"Yours": descent.method.rate}
    if finishers := [(each.steps_needed, each.rate) for each in outcomes if each.steps_needed is not None]:
        landmarks["Best"] = min(finishers)[1]
    if descent.max_rate:
        landmarks["Limit"] = descent.max_rate
    return landmarks


def _what_happens(descent: Descent, outcome: RateOutcome) -> str:
    if outcome.verdict in ("diverging", "noisy"):
        return "blows up" if outcome.verdict == "diverging" else "hovers around OLS"
    if outcome.steps_needed is None:
        return f"not at OLS after {counted(int(outcome.steps[-1]), 'step')}"
    verb = "reaches OLS in" if outcome.verdict == "converged" else "would need"
    if descent.method.is_plain and outcome.rate * descent.objective.curvatures[0] > 1.05:
        verb = f"zigzags, and {verb}"
    return f"{verb} {counted(outcome.steps_needed, 'step')}"


def _steps_panel(outcomes: list[RateOutcome], landmarks: dict[str, float]) -> Panel:
    rates = np.array([outcome.rate for outcome in outcomes])
    needed = np.maximum(np.array([outcome.steps_needed for outcome in outcomes], dtype=float), 1)
    known = np.log10(needed[np.isfinite(needed)]) if np.isfinite(needed).any() else np.array([0, 3])
    bottom, top = padded(known.min(), max(known.max(), known.min() + 1), 0.12)
    top += 0.25 * (top - bottom)  # room for the labels
    x = Axis("learning rate", padded(np.log10(rates[0]), np.log10(rates[-1]), 0.03), is_log=True)

    marks = [Mark(rates, needed, styles.GD_CURVE)]
    for row, (name, rate) in enumerate(landmarks.items()):
        # Each label has a height of its own, as the best rate often lies right beside the limit.
        heights = 10 ** np.array([bottom, top - (top - bottom) * (0.25 - 0.09 * row)])
        label = f"{name.lower()} {number_below(rate) if name == 'Limit' else exact(rate)}"
        side = Style(styles.GREY, 1, label_side="right" if x.share(np.array(rate)) < 0.3 else "left")
        marks.append(Mark(np.full(2, rate), heights, side, ["", label]))
    marks.append(Mark(rates[:, None], needed[:, None], styles.GD_DOT))
    y = Axis("steps", (bottom, top), is_log=True)
    return Panel("Steps to reach OLS", "no curve where it is not known to get there", x, y, marks)

"""The picture at every prepared learning rate, so that it can follow a drag with no trip to the server."""

import numpy as np

from gdviz.descent import Descent
from gdviz.explain.sweep import Trial
from gdviz.figures import theme
from gdviz.figures.animation import Animation
from gdviz.figures.chart import Panel, arrange
from gdviz.figures.fit_panel import FitPanel
from gdviz.figures.loss_panel import LossPanel, StepAxis
from gdviz.figures.overview import View
from gdviz.figures.path_panel import PathPanel
from gdviz.figures.plane import Plane
from gdviz.figures.theme import Spec, log_axis, padded, points, trace
from gdviz.text import counted, exact, number_below

HOLD = 110  # milliseconds on each rate when it plays


def rate_animation(descent: Descent, trials: list[Trial], view: View) -> Animation:
    rates, steps = [trial.rate for trial in trials], trials[0].steps
    fit = FitPanel(view.fit(descent), 0)
    path = PathPanel(Plane(descent, view.pair_in(descent), [trial.thetas for trial in trials]), 1)
    loss = LossPanel(descent, 2, log=True)
    loss.steps = StepAxis(int(steps[-1]), always_log=True)
    losses = np.array([loss.heights(trial.thetas) for trial in trials])
    loss.fit_to(losses)

    trails = [path.trail(trial.thetas) for trial in trials]
    trail = {**trails[0], "line": {"color": theme.GD_COLOUR, "width": 1.5}}
    trail["track"] = {side: [each[side] for each in trails] for side in "xy"}
    curve = loss.curve(steps, losses[0]) | {"track": {"y": points(losses)}}
    ends = np.array([trial.thetas[-1] for trial in trials])
    marks = _marks(descent, trials)
    panels = [
        fit.panel("Final line", [fit.moving(ends)]),
        path.panel([trail, path.dot(ends)]),
        loss.panel([curve]),
        _steps_panel(descent, trials, marks, 3),
    ]
    return Animation(
        arrange(
            "The final line, the path, the loss and the steps needed, at each rate", panels, 210, across=2
        ),
        scrubber="Rate to try",
        names=[repr(rate) for rate in rates],
        readouts=[_readout(descent, trial) for trial in trials],
        holds=[HOLD] * len(trials),
        jumps={label: rates.index(rate) for label, rate in marks.items() if rate in rates},
        shown=rates.index(descent.rate),
    )


def _marks(descent: Descent, trials: list[Trial]) -> dict[str, float]:
    marks = {"Yours": descent.rate}
    finishers = [(trial.steps_needed, trial.rate) for trial in trials if trial.steps_needed is not None]
    if finishers:
        marks["Best"] = min(finishers)[1]
    if descent.max_rate:
        marks["Limit"] = descent.max_rate
    return marks


def _readout(descent: Descent, trial: Trial) -> str:
    outcome = {"diverging": "blows up", "noisy": "hovers around OLS"}.get(trial.verdict)
    if outcome is None and trial.steps_needed is None:
        outcome = f"not at OLS after {counted(int(trial.steps[-1]), 'step')}"
    elif outcome is None and trial.steps_needed is not None:
        zigzags = descent.can_jump and trial.rate * descent.curvatures[0] > 1.05
        verb = "reaches OLS in" if trial.verdict == "converged" else "would need"
        outcome = f"{'zigzags, and ' * bool(zigzags)}{verb} {counted(trial.steps_needed, 'step')}"
    return f"Rate {exact(trial.rate)}  ·  {outcome}"


def _steps_panel(descent: Descent, trials: list[Trial], marks: dict[str, float], position: int) -> Panel:
    rates = np.array([trial.rate for trial in trials])
    needed = np.array(
        [np.nan if trial.steps_needed is None else max(trial.steps_needed, 1) for trial in trials]
    )
    known = np.log10(needed[np.isfinite(needed)]) if np.isfinite(needed).any() else np.array([0, 3])
    bottom, top = padded(known.min(), max(known.max(), known.min() + 1), 0.12)
    top += 0.25 * (top - bottom)  # room for the labels

    traces: list[Spec] = [trace(position, rates, needed, line={"color": theme.GD_COLOUR, "width": 2})]
    for row, (label, rate) in enumerate(marks.items()):
        # Each label has a height of its own, as the best rate often lies right beside the limit.
        label_y = 10 ** (top - (top - bottom) * (0.25 - 0.09 * row))
        value = number_below(rate) if label == "Limit" else exact(rate)
        text = {"text": ["", f"{label.lower()} {value} "], "cliponaxis": False}
        side = (
            "middle right" if np.log(rate / rates[0]) < 0.3 * np.log(rates[-1] / rates[0]) else "middle left"
        )
        line = {"color": theme.GREY, "width": 1, "dash": "dot"}
        traces.append(
            trace(position, [rate] * 2, [10**bottom, label_y], line=line, textposition=side, **text)
        )
    track = {"x": points(rates[:, None]), "y": points(needed[:, None])}
    traces.append(trace(position, [], [], marker=theme.GD_DOT, track=track))

    x_axis = log_axis("learning rate", padded(np.log10(rates[0]), np.log10(rates[-1]), 0.03))
    subtitle = (
        "no curve where it never gets there"
        if descent.can_jump
        else "no curve where it was not there in time"
    )
    return Panel("Steps to reach OLS", subtitle, x_axis, log_axis("steps", (bottom, top)), traces)

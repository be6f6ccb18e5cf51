"""Several runs on one contour plot and one loss plot, and the table of their results."""

from html import escape

import numpy as np

from gdviz.core.sampling import key_steps, sample_steps
from gdviz.descent import Descent
from gdviz.explain.caption import method
from gdviz.explain.race import Racer, standing
from gdviz.explain.verdict import forecast, judge
from gdviz.figures import theme
from gdviz.figures.animation import Animation, choose_frames, step_jumps
from gdviz.figures.chart import arrange
from gdviz.figures.loss_panel import LossPanel, StepAxis
from gdviz.figures.overview import View
from gdviz.figures.path_panel import PathPanel
from gdviz.figures.plane import Plane
from gdviz.figures.table import html_table
from gdviz.text import count, exact, number

# Blue stays OLS's own. Each racer differs in the shape of its marker as well as in colour.
LOOKS = {
    "Plain descent": (theme.GD_COLOUR, "circle", "●"),
    "Momentum": ("#109e77", "square", "■"),
    "Nesterov": ("#b8960c", "diamond", "◆"),
    "AdaGrad": ("#cc6aa5", "triangle-up", "▲"),
    "RMSProp": ("#a0714f", "triangle-down", "▼"),
    "Adam": ("#8d68e0", "cross", "✚"),
    "This run": ("#e04848", "triangle-right", "►"),
    "Pinned 1": ("#6f7d8c", "triangle-left", "◄"),
    "Pinned 2": ("#7ba32a", "x", "✖"),
}


def race_animation(descent: Descent, racers: list[Racer], view: View) -> Animation:
    """Everything is measured as `descent` measures it. A racer with fewer steps waits at its last."""
    runs = [racer.descent for racer in racers]
    last = max(run.steps for run in runs)
    steps = sample_steps(last)
    own_paths = [run.at(np.minimum(steps, run.steps)) for run in runs]
    paths = [
        run.problem.units.convert(own, descent.problem.units)
        for run, own in zip(runs, own_paths, strict=True)
    ]

    path = PathPanel(Plane(descent, view.pair_in(descent), paths), 0)
    loss = LossPanel(descent, 1, log=True)
    loss.steps = StepAxis(last, always_log=True)
    losses = [loss.heights(thetas) for thetas in paths]
    loss.fit_to(np.array(losses))
    screen = np.hstack(
        [*map(path.on_screen, paths), *(0.5 * loss.on_screen(steps, each)[:, :1] for each in losses)]
    )
    frames, holds = choose_frames(steps, screen, key_steps(last))

    colours = [LOOKS[racer.name][0] for racer in racers]
    marker = {
        **theme.GD_DOT,
        "size": 13,
        "color": colours,
        "symbol": [LOOKS[racer.name][1] for racer in racers],
    }
    trails = [path.trail(thetas, colour) for thetas, colour in zip(paths, colours, strict=True)]
    curves = [loss.curve(steps, heights, colour) for heights, colour in zip(losses, colours, strict=True)]
    panels = [
        path.panel([*trails, path.dot(np.stack(paths, axis=1)[frames], marker)], "Paths"),
        loss.panel([*curves, loss.dot(steps[frames], np.transpose(losses)[frames], marker)]),
    ]
    excess = np.transpose([descent.excess_losses(thetas) for thetas in paths])
    return Animation(
        arrange("The racers' paths over the contours, and their losses", panels, 320),
        scrubber="Step of the race",
        names=[str(step) for step in steps[frames].tolist()],
        readouts=[
            f"Step {steps[at]:,}  ·  {standing(racers, steps[at], excess[at])}" if at else "Step 0"
            for at in frames
        ],
        holds=holds,
        jumps=step_jumps(steps[frames], key_steps(last)),
    )


def race_legend(racers: list[Racer]) -> str:
    keys = (
        f"<span>{theme.coloured(LOOKS[racer.name][2], LOOKS[racer.name][0])} {escape(racer.name)}</span>"
        for racer in racers
    )
    return f'<div class="gdviz-legend">{"".join(keys)}</div>'


def race_table(descent: Descent, racers: list[Racer]) -> str:
    header = [
        "Racer",
        "Rate",
        "Steps run",
        "Reaches OLS at step",
        "Passes over the data",
        "Final loss above OLS",
    ]
    table = html_table(header, [_result(descent, racer) for racer in racers])
    if len({racer.descent.steps for racer in racers}) > 1:
        table += (
            '<p class="gdviz-note">The racers ran different numbers of steps. Each waits at its last.</p>'
        )
    return table


def _result(descent: Descent, racer: Racer) -> list[str]:
    run, verdict, needed = racer.descent, judge(racer.descent), forecast(racer.descent)
    if racer.arrival is not None:
        thrown_out = f", thrown out again at {run.departure:,}" if run.departure else ""
        steps, passes = count(racer.arrival) + thrown_out, number(_passes(run, racer.arrival), 3)
    elif needed is not None:
        steps, passes = f"{count(needed)} (forecast)", number(_passes(run, needed), 3)
    else:
        steps = {"diverging": "diverges", "noisy": "hovers"}.get(verdict, "not yet")
        passes = f"over {number(_passes(run, run.steps), 3)}" if verdict == "unfinished" else ""
    end = run.problem.units.convert(run.at([run.steps])[0], descent.problem.units)
    name = racer.name if racer.name == run.optimizer.label else f"{racer.name}: {method(run)}"
    return [
        name,
        exact(run.rate),
        count(run.steps),
        steps,
        passes,
        number(float(descent.excess_losses(end)), 3),
    ]


def _passes(run: Descent, steps: int) -> float:
    rows = run.design.rows
    size = run.batch_size or rows
    whole, batches = divmod(steps, -(-rows // size))
    return whole + batches * size / rows

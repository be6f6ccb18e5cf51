"""Several runs on one contour plot and one loss plot, and the table of their results."""

from dataclasses import replace

import numpy as np

from gdviz.core.optimizers import OPTIMIZERS
from gdviz.core.sampling import key_steps, sample_steps
from gdviz.descent import Descent
from gdviz.explain.race import Racer, result, standing, visits_made
from gdviz.scenes.answers import answers
from gdviz.scenes.frames import choose_frames, step_jumps
from gdviz.scenes.loss_panel import LossPanel
from gdviz.scenes.overview import View
from gdviz.scenes.path_panel import PathPanel
from gdviz.scenes.plane import Plane
from gdviz.scenes.scene import Frames, Scene, Table
from gdviz.scenes.styles import GD_COLOUR, Style

# Blue stays the exact answer's. Each racer differs in the shape of its dot as well as in colour.
COLOURS = [GD_COLOUR, "#109e77", "#b8960c", "#cc6aa5", "#a0714f", "#8d68e0", "#7ba32a", "#6f7d8c", "#e04848"]
SYMBOLS = "●■◆▲▼✚✖◄►"


def racer_styles(racers: list[Racer]) -> dict[str, Style]:
    """An optimizer always has the same. Other runs take theirs from the end of the list."""
    places = {kind.label: place for place, kind in enumerate(OPTIMIZERS.values())}
    others = [racer.name for racer in racers if racer.name not in places]
    places |= {name: -place for place, name in enumerate(others, start=1)}
    chosen = {racer.name: places[racer.name] % len(COLOURS) for racer in racers}
    return {
        name: Style(COLOURS[at], symbol=SYMBOLS[at], size=13, has_rim=True) for name, at in chosen.items()
    }


def race_scene(descent: Descent, racers: list[Racer], view: View) -> Scene:
    """Everything is measured as `descent` measures it. A racer with fewer steps waits at its last."""
    runs = [racer.descent for racer in racers]
    last = max(run.steps for run in runs)
    steps, units = sample_steps(last), descent.objective.units
    paths = [run.objective.units.convert(run.path.at(np.minimum(steps, run.steps)), units) for run in runs]

    path = PathPanel(Plane(descent.path, answers(descent), view.pair_in(descent), paths, units=view.units))
    loss = LossPanel(descent.path, log=True, shows_held=False)
    losses = loss.heights(np.array(paths))
    loss.fit_to(losses, last)
    screen = np.hstack([*map(path.on_screen, paths), 0.5 * loss.on_screen(steps, losses[0])[:, :1]])
    chosen, holds = choose_frames(steps, screen, key_steps(last))

    looks = racer_styles(racers)
    trails, curves, path_dots, loss_dots = [], [], [], []
    for thetas, heights, dot in zip(paths, losses, looks.values(), strict=True):
        line = Style(dot.colour, width=2)
        trails.append(path.trail(thetas, line))
        curves.append(loss.curve(steps, heights, line))
        path_dots.append(path.dot(thetas[chosen], dot))
        loss_dots.append(loss.dot(steps[chosen], heights[chosen], dot))
    panels = [path.panel([*trails, *path_dots], "Paths"), loss.panel([*curves, *loss_dots])]

    made, excess = visits_made(racers), descent.objective.excess_loss(np.array(paths)).T.tolist()
    readouts = []
    for at in chosen[1:]:
        lead = standing(made, steps[at], dict(zip(looks, excess[at], strict=True)), descent.objective.answer)
        readouts.append(f"Step {steps[at]:,}  ·  {lead}")
    jumps = step_jumps(steps[chosen], key_steps(last))
    frames = Frames("Step of the race", steps[chosen], ["Step 0", *readouts], holds, jumps)
    return Scene("The racers' paths over the contours, and their losses", panels, frames, height=320)


def race_table(descent: Descent, racers: list[Racer]) -> Table:
    results = [result(racer, descent) for racer in racers]
    table = Table(list(results[0]), [[list(row.values()) for row in results]])
    if len({racer.descent.steps for racer in racers}) == 1:
        return table
    return replace(table, note="The racers ran different numbers of steps. Each waits at its last.")

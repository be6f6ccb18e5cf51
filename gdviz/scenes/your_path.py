"""The usual animation of a correct run, with the path of the user's own loop over it."""

from dataclasses import replace

import numpy as np

from gdviz.explain.check.finding import Finding
from gdviz.scenes.answers import answers
from gdviz.scenes.loss_panel import LossPanel
from gdviz.scenes.overview import View, overview
from gdviz.scenes.path_panel import PathPanel
from gdviz.scenes.plane import Plane
from gdviz.scenes.scene import Scene, padded
from gdviz.scenes.styles import GD_CURVE, GD_DOT, GD_LINE, YOUR_COLOUR, Style

YOUR_LINE = Style(YOUR_COLOUR, 2)
YOUR_DOT = Style(YOUR_COLOUR, symbol="✖", size=11)
MOST_POINTS = 500


@np.errstate(all="ignore")
def your_path(found: Finding, view: View) -> Scene:
    descent, scene = found.descent, overview(found.descent, replace(view, residuals="none"))
    if found.thetas is None or scene.frames is None:
        return scene
    played, last = scene.frames.values.astype(np.int64), len(found.thetas) - 1
    yours_played = found.thetas[np.minimum(played // found.stride, last)]
    entries = np.unique(np.geomspace(1, last + 1, MOST_POINTS).round().astype(np.int64)) - 1
    entries = np.union1d(entries, np.arange(min(last + 1, MOST_POINTS)))
    yours, right = found.thetas[entries], descent.path.samples[1]

    fit_panel, loss_panel, _ = scene.panels
    line = replace(view.fit_panel(descent).moving(yours_played), style=YOUR_LINE, name="yours")
    legend = {"correct": GD_LINE, "yours": YOUR_LINE}
    legend |= {name: style for name, style in fit_panel.legend.items() if style != GD_LINE}
    fit_panel = replace(fit_panel, marks=[*fit_panel.marks, line], legend=legend, handles=[])

    loss = LossPanel(descent.path, view.log_loss)
    heights = loss.heights(yours)
    marks = [
        loss.curve(entries * found.stride, heights, YOUR_LINE),
        loss.dot(played, loss.heights(yours_played), YOUR_DOT),
    ]
    loss_panel = replace(loss_panel, marks=[*loss_panel.marks, *marks])
    if not loss_panel.y.is_log and heights.max() > loss_panel.y.limits[1]:  # room to see it climb
        low, high = loss_panel.y.limits
        limits = low, padded(low, min(heights.max(), low + 3 * (high - low)))[1]
        loss_panel = replace(loss_panel, y=replace(loss_panel.y, limits=limits))

    path = PathPanel(
        Plane(descent.path, answers(descent), view.pair_in(descent), [right, yours], units=view.units)
    )
    marks = [path.trail(right, replace(GD_CURVE, width=4)), path.dot(descent.path.at(played), GD_DOT)]
    marks += [path.trail(yours, YOUR_LINE), path.dot(yours_played, YOUR_DOT)]
    readouts = [f"Step {step:,}" for step in played.tolist()]
    return replace(
        scene,
        description="Your loop's line, loss and path, over those of a correct loop",
        panels=[fit_panel, loss_panel, path.panel(marks)],
        frames=replace(scene.frames, readouts=readouts),
    )

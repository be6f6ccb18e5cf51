"""The exact coefficients, and the held-out loss, against the size of a penalty."""

import numpy as np

from gdviz.descent import Descent
from gdviz.explain.penalty_path import Kind, PenaltyPath, penalty_path
from gdviz.scenes import styles
from gdviz.scenes.fit_panel import place_labels
from gdviz.scenes.loss_panel import upright
from gdviz.scenes.scene import Axis, Mark, Panel, Scene, padded
from gdviz.scenes.styles import Style
from gdviz.text import exact, shortened

MOST_LABELS = 10
MANY_ROWS = 10_000  # if each answer reads more, fewer sizes are solved
LABEL_ROOM = 0.3  # of the width, to the left of the curves


def penalty_scene(descent: Descent, kind: Kind) -> Scene:
    path = penalty_path(descent, kind, 15 if descent.objective.rows_read > MANY_ROWS else 60)
    size = getattr(descent.settings, kind)
    ends = np.log10([min(path.sizes[0], size), max(path.sizes[-1], size)])
    title = f"{'ridge' if kind == 'l2' else 'lasso'} penalty (log scale)"
    panels = [
        _slopes(descent, path, size, Axis(title, (ends[0] - LABEL_ROOM * np.ptp(ends), ends[1] + 0.1), True))
    ]
    if path.holdout_losses is not None:
        x = Axis(title, padded(ends[0], ends[1], 0.03), is_log=True, most_ticks=4)
        y = Axis("held-out loss", padded(path.holdout_losses.min(), path.holdout_losses.max(), 0.12))
        marks = [Mark(path.sizes, path.holdout_losses, styles.HELD_CURVE), _yours(x, y, size)]
        panels.append(Panel("Held-out loss", "of the exact answer", x, y, marks))
    return Scene(f"The exact slopes against the {kind} penalty", panels, height=260)


def _slopes(descent: Descent, path: PenaltyPath, size: float, x: Axis) -> Panel:
    is_slope, terms = descent.objective.is_slope, descent.design.terms
    slopes = path.thetas[:, is_slope].T
    y = Axis("slope (scaled units)", padded(min(slopes.min(), 0), max(slopes.max(), 0), 0.14))
    named = np.argsort(-abs(slopes[:, 0]), kind="stable")[:MOST_LABELS]
    heights, labels = place_labels(
        slopes[named, 0], [f"{shortened(terms[at], 18)} " for at in named], y.limits
    )
    gaps = np.full((len(slopes), 1), np.nan)
    marks = [
        Mark(
            np.tile([*path.sizes, np.nan], len(slopes)),
            np.hstack([slopes, gaps]).ravel(),
            Style(styles.OLS_COLOUR, 2),
        ),
        Mark(np.full(len(named), path.sizes[0]), heights, Style(label_side="left"), labels),
        _yours(x, y, size),
        Mark(np.full(len(slopes), size), y.drawable(descent.path.end[is_slope]), styles.GD_DOT),
    ]
    return Panel("Slopes", "blue: exact; orange: descent's last step", x, y, marks, width=1.8)


def _yours(x: Axis, y: Axis, size: float) -> Mark:
    return upright(x, y, size, f" yours: {exact(size)} ", Style(styles.GREY, 1))

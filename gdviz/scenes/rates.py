"""The steps that descent needs, against the learning rate."""

import numpy as np

from gdviz.core.path import Path
from gdviz.core.rates import stable_limit
from gdviz.explain.sweep import RateOutcome
from gdviz.scenes import styles
from gdviz.scenes.scene import Axis, Mark, Panel, Scene, padded
from gdviz.scenes.styles import Style
from gdviz.text import exact, number_below


def rates_scene(path: Path, outcomes: list[RateOutcome]) -> Scene:
    panel = _steps_panel(f"Steps to reach {path.objective.answer}", outcomes, _landmarks(path, outcomes))
    return Scene("The steps needed at each learning rate", [panel], height=210)


def _landmarks(path: Path, outcomes: list[RateOutcome]) -> dict[str, float]:
    landmarks = {"Yours": path.method.rate}
    if finishers := [(each.steps_needed, each.rate) for each in outcomes if each.steps_needed is not None]:
        landmarks["Best"] = min(finishers)[1]
    if limit := stable_limit(path.objective, path.method):
        landmarks["Limit"] = limit
    return landmarks


def _steps_panel(title: str, outcomes: list[RateOutcome], landmarks: dict[str, float]) -> Panel:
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
    is_yours = rates == landmarks["Yours"]
    marks.append(Mark(rates[is_yours], needed[is_yours], styles.GD_DOT))
    y = Axis("steps", (bottom, top), is_log=True)
    return Panel(title, "no curve where it is not known to get there", x, y, marks)

"""Remedies that hold a model back: stopping early, a penalty, or a lower degree."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from gdviz.core.rounding import round_down
from gdviz.descent import Descent
from gdviz.explain.held_out import NO_WORSE, held_loss
from gdviz.explain.penalty_path import penalty_range
from gdviz.explain.trials import PLAIN, Idea, at_a_good_rate, varied, with_momentum
from gdviz.explain.verdict import judge
from gdviz.text import exact

PENALTIES = 12  # compared by their exact answers
TRIED = 4  # the best few of those are run


def predicts_no_worse(mended: Descent, descent: Descent) -> bool:
    if not descent.settings.holdout:
        return True
    return held_loss(mended, mended.path.end) <= NO_WORSE * held_loss(descent, descent.path.end)


def against_overfitting(descent: Descent) -> Iterator[Idea]:
    """Each ends with a lower held-out loss than the run does."""
    if not descent.settings.holdout:
        return
    yield _stop_at_the_best_step(descent)
    sizes = dict.fromkeys(map(round_down, np.geomspace(*penalty_range(descent, "l2"), PENALTIES).tolist()))
    mended = _best_of(descent, [{"l2": size} for size in sizes if size > descent.settings.l2])
    yield _penalty_label(descent, mended), mended
    mended = _best_of(
        descent, [{"degree": degree, "start": None} for degree in range(1, descent.settings.degree)]
    )
    yield f"Lower the degree to {mended and mended.settings.degree}", mended


def penalty_for_separable(descent: Descent) -> Idea:
    """About scikit-learn's default, C = 1, or failing that a stronger one."""
    sizes = [round_down(times / 2 / descent.design.rows) for times in (1, 10, 100)]
    for changes in ({}, {"scaling": "standard", "start": None}):
        for size in sizes:
            if mended := _converged(descent.vary(l2=size, **changes)):
                return _penalty_label(descent, mended), mended
    return "", None


def _stop_at_the_best_step(descent: Descent) -> Idea:
    """Unless it has turned up already, a path that jumps is searched past its last step too."""
    verdict = judge(descent)
    searched = descent.vary(learning_rate=None) if verdict == "diverging" else descent
    if searched.path.horizon > searched.steps and verdict != "overfitting":
        searched = searched.vary(steps=searched.max_steps)
    stopped = searched.vary(steps=searched.path.best_step)
    is_better = NO_WORSE * held_loss(stopped, stopped.path.end) < held_loss(descent, descent.path.end)
    action = f"Use rate {exact(stopped.method.rate)} and stop" if verdict == "diverging" else "Stop"
    return f"{action} at step {stopped.steps:,}", stopped if is_better else None


def _best_of(descent: Descent, candidates: list[dict[str, Any]]) -> Descent | None:
    """Of the changes that converge, the one whose exact answer predicts the held-out rows best."""
    runs = (varied(descent, **changes) for changes in candidates)
    scored = [(held_loss(run, run.path.exact), run.settings) for run in runs if run.objective.has_answer]
    now = held_loss(descent, descent.path.end)
    better = (
        settings for loss, settings in sorted(scored, key=lambda each: each[0]) if NO_WORSE * loss < now
    )
    mended = (_converged(Descent(descent.design, settings)) for settings in islice(better, TRIED))
    return next((run for run in mended if run and predicts_no_worse(run, descent)), None)


def _converged(descent: Descent) -> Descent | None:
    """With its own method if that can converge: batches at a constant rate cannot."""
    if descent.method.is_steady and (mended := at_a_good_rate(descent)):
        return mended
    if not descent.method.is_plain and (mended := at_a_good_rate(varied(descent, **PLAIN))):
        return mended
    return None if descent.objective.is_quadratic else with_momentum(descent)


def _penalty_label(descent: Descent, mended: Descent | None) -> str:
    if mended is None:
        return ""
    action = "Raise the penalty to" if descent.settings.l2 else "Add a penalty,"
    label = f"{action} l2 = {exact(mended.settings.l2)}"
    if mended.settings.scaling != descent.settings.scaling:
        label += ", standardized"
    if mended.method.name != descent.method.name:
        label += f", with {mended.method.name.replace('Plain', 'plain')}"
    return label

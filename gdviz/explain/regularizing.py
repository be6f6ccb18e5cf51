"""Remedies that hold a model back: stopping early, a penalty, or a lower degree."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from gdviz.core.rounding import round_down, round_values
from gdviz.descent import Descent
from gdviz.explain.held_out import NO_WORSE, exact_held_loss, final_held_loss, is_worse_ahead
from gdviz.explain.penalty_path import penalty_range
from gdviz.explain.side_trial import side_trial
from gdviz.explain.trials import PLAIN, Idea, at_a_good_rate, method_change, varied, with_momentum
from gdviz.explain.verdict import judge
from gdviz.text import exact

PENALTIES = 12  # spread over the whole range, and compared by their exact answers
REFINED = 3  # the search closes in on the best few, as the held-out loss may dip more than once
TRIED = 4  # the most penalties, or degrees, that are run
STRONGER = 10  # after a penalty that does not converge, the next to be run is at least this many times it


def predicts_no_worse(mended: Descent, descent: Descent) -> bool:
    if not descent.settings.holdout:
        return True
    return final_held_loss(mended.path) <= NO_WORSE * final_held_loss(descent.path)


def against_overfitting(descent: Descent) -> Iterator[Idea]:
    """Each ends with a lower held-out loss than the run does."""
    if not descent.settings.holdout:
        return
    yield _stop_at_the_best_step(descent)
    mended = _best_penalty(descent)
    yield _penalty_label(descent, mended), mended
    mended = _best_degree(descent)
    yield f"Lower the degree to {mended and mended.settings.degree}{_with(descent, mended)}", mended


def penalty_for_separable(descent: Descent) -> Idea:
    """About scikit-learn's default, C = 1, or failing that a stronger one."""
    sizes = [round_down(times / 2 / descent.design.rows) for times in (1, 10, 100)]
    for changes in ({}, {"scaling": "standard", "start": None}):
        for size in sizes:
            if mended := _converged(varied(descent, l2=size, **changes)):
                return _penalty_label(descent, mended), mended
    return "", None


def _stop_at_the_best_step(descent: Descent) -> Idea:
    """Unless it has turned up already, a path that jumps is searched past its last step too."""
    verdict = judge(descent)
    searched = descent.vary(learning_rate=None) if verdict == "diverging" else descent
    if searched.jumps and verdict != "overfitting":
        searched = searched.vary(steps=searched.max_steps)
    stopped = searched.vary(steps=searched.path.best_step)
    is_better = _is_better(final_held_loss(stopped.path), descent)
    is_offered = stopped.steps and is_better and _needs_no_more_steps(stopped)
    action = f"Use rate {exact(stopped.method.rate)} and stop" if verdict == "diverging" else "Stop"
    return f"{action} at step {stopped.steps:,}", stopped if is_offered else None


def _needs_no_more_steps(descent: Descent) -> bool:
    """Its own verdict will not send it on, or call it noisy."""
    verdict = judge(descent)
    return verdict in ("converged", "separable") or (verdict == "unfinished" and is_worse_ahead(descent.path))


def _best_penalty(descent: Descent) -> Descent | None:
    """Of the l2 penalties that converge, the one whose exact answer predicts the held-out rows best."""
    losses = _losses_by_penalty(descent)
    sizes = _promising(descent, losses)
    for _ in range(TRIED):
        if not sizes:
            break
        if (mended := _converged(varied(descent, l2=sizes[0]))) and predicts_no_worse(mended, descent):
            return mended
        sizes = [size for size in sizes if size >= STRONGER * sizes[0]]
    return None


def _losses_by_penalty(descent: Descent) -> dict[float, float]:
    """At a few round sizes, and then at those ever closer to the best of them."""
    sizes = round_values(*penalty_range(descent.objective, "l2"))
    stride = max(len(sizes) // PENALTIES, 1)
    losses = {at: _held_loss_with(descent, l2=sizes[at]) for at in range(0, len(sizes), stride)}

    def is_level(at: int, stride: int) -> bool:
        """As it mostly is with many rows, where each answer is dear. Then there is nothing to gain."""
        return all(losses.get(at + side, 0) <= NO_WORSE * losses[at] for side in (-stride, stride))

    while stride > 1:
        dips = [at for at in sorted(losses, key=losses.__getitem__)[:REFINED] if not is_level(at, stride)]
        stride = math.ceil(stride / 2)
        for at in [dip + side for dip in dips for side in (-stride, stride)]:
            if at not in losses and 0 <= at < len(sizes):
                losses[at] = _held_loss_with(descent, l2=sizes[at])
    return {sizes[at]: loss for at, loss in losses.items() if sizes[at] != descent.settings.l2}


def _best_degree(descent: Descent) -> Descent | None:
    """Of the lower degrees that converge, the one whose exact answer predicts the held-out rows best."""
    lower = range(1, descent.settings.degree)
    losses = {degree: _held_loss_with(descent, degree=degree, start=None) for degree in lower}
    for degree in _promising(descent, losses)[:TRIED]:
        mended = _converged(varied(descent, degree=degree, start=None))
        if mended and predicts_no_worse(mended, descent):
            return mended
    return None


def _held_loss_with(descent: Descent, **changes: float | None) -> float:
    """Infinite if the changed model has no exact answer."""
    run = side_trial(descent, **changes, steps=0)
    return exact_held_loss(run.path) if run and run.objective.has_answer else math.inf


def _promising(descent: Descent, losses: Mapping[Any, float]) -> list[Any]:
    """The choices that predict better than the run does, the best first."""
    return [
        choice for choice in sorted(losses, key=losses.__getitem__) if _is_better(losses[choice], descent)
    ]


def _is_better(loss: float, descent: Descent) -> bool:
    return NO_WORSE * loss < final_held_loss(descent.path)


def _converged(descent: Descent | None) -> Descent | None:
    """With its own method if that can converge: batches at a constant rate cannot."""
    if descent is None:
        return None
    if descent.method.is_steady and (mended := at_a_good_rate(descent)):
        return mended
    if not descent.method.is_plain and (mended := at_a_good_rate(varied(descent, **PLAIN))):
        return mended
    return None if descent.objective.is_quadratic else with_momentum(descent)


def _penalty_label(descent: Descent, mended: Descent | None) -> str:
    if mended is None:
        return ""
    action = "Add a penalty,"
    if descent.settings.l2:
        action = f"{'Raise' if mended.settings.l2 > descent.settings.l2 else 'Lower'} the penalty to"
    label = f"{action} l2 = {exact(mended.settings.l2)}"
    if mended.settings.scaling != descent.settings.scaling:
        label += ", standardized"
    return label + _with(descent, mended)


def _with(descent: Descent, mended: Descent | None) -> str:
    method = mended and method_change(descent, mended)
    return f", with {method}" if method else ""

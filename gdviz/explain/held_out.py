"""What the held-out rows say of a run."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.sampling import late_steps
from gdviz.descent import Descent
from gdviz.text import counted, number

NO_WORSE = 1.001  # held-out losses within this ratio count as the same


def held_loss(descent: Descent, theta: Floats) -> float:
    return float(descent.objective.holdout_loss(theta))


def has_turned_up(descent: Descent) -> bool:
    """Since its best step, the training loss has fallen and the held-out loss has clearly risen.

    A rise on the way to an answer that predicts better still is only a detour.
    """
    path, objective = descent.path, descent.objective
    if path.best_step is None or not objective.loss(path.end) < objective.loss(path.best):
        return False
    if objective.has_answer and held_loss(descent, path.exact) < held_loss(descent, path.best):
        return False
    late = path.end[None]
    if not descent.method.is_plain:  # one late step may be high by the luck of a batch or a swing
        steps = np.array_split(late_steps(descent.steps)[::-1], 2)[0]
        late = path.at(steps)
    return _is_clearly_worse(
        descent, float(objective.holdout_loss(late).min()), held_loss(descent, path.best)
    )


def is_worse_ahead(descent: Descent) -> bool:
    """The exact answer predicts the held-out rows worse than the last step does."""
    if not descent.settings.holdout or not descent.objective.has_answer:
        return False
    return held_loss(descent, descent.path.exact) > NO_WORSE * held_loss(descent, descent.path.end)


def _is_clearly_worse(descent: Descent, loss: float, best: float) -> bool:
    """On few rows, some step on the way is a little better by luck alone. Round-off counts for nothing."""
    luck = np.clip(5 / descent.design.is_held.sum(), 0.01, 0.1)
    return bool(loss > (1 + luck) * best + 1e-12 * descent.objective.null_loss)


def overfitting(descent: Descent) -> str:
    path = descent.path
    best, now = held_loss(descent, path.best), held_loss(descent, path.end)
    before, after = descent.objective.loss(np.array([path.best, path.end]))
    return (
        f"The loss on the {_rows(descent)} was lowest at step {path.best_step:,}, at {number(best)}, and has "
        f"risen to {number(now)}. Meanwhile the training loss fell from {number(before)} to {number(after)}: "
        "those steps fitted what the held-out rows do not share."
    )


def worse_ahead(descent: Descent) -> str:
    now, there = held_loss(descent, descent.path.end), held_loss(descent, descent.path.exact)
    return (
        f"Going all the way would predict worse: the loss on the {_rows(descent)} is {number(now)} here, "
        f"and {number(there)} at {descent.objective.answer}."
    )


def held_out_loss(descent: Descent) -> str:
    if not descent.settings.holdout:
        return ""
    path = descent.path
    best, now = held_loss(descent, path.best), held_loss(descent, path.end)
    lowest = f", a little above its lowest of {number(best)} at step {path.best_step:,}"
    is_above = now > NO_WORSE * best + 1e-12 * descent.objective.null_loss
    if _is_clearly_worse(descent, now, best):
        lowest = lowest.replace("a little ", "")
    return f"The loss on the {_rows(descent)} is {number(now)}{lowest if is_above else ''}."


def unseen_levels(descent: Descent) -> str:
    rows = descent.design.unseen_rows
    if not rows:
        return ""
    return f"In {counted(rows, 'held-out row')}, a category that no training row has counts as the baseline."


def _rows(descent: Descent) -> str:
    return counted(int(descent.design.is_held.sum()), "held-out row")

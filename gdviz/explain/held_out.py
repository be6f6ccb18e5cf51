"""What the held-out rows say of a run."""

import numpy as np

from gdviz.core.objective import Objective
from gdviz.core.path import Path
from gdviz.core.sampling import late_steps
from gdviz.data.design import Design
from gdviz.text import counted, number

NO_WORSE = 1.001  # held-out losses within this ratio count as the same
ROUND_OFF = 1e-12  # as a share of the loss without features


def final_held_loss(path: Path) -> float:
    return float(path.objective.holdout_loss(path.end))


def best_held_loss(path: Path) -> float:
    return float(path.objective.holdout_loss(path.best))


def exact_held_loss(path: Path) -> float:
    return float(path.objective.holdout_loss(path.exact))


def has_turned_up(path: Path) -> bool:
    """Since its best step, the training loss has fallen and the held-out loss has clearly risen.

    A rise on the way to an answer that predicts better still is only a detour.
    """
    objective = path.objective
    if path.best_step is None or not objective.loss(path.end) < objective.loss(path.best):
        return False
    if objective.has_answer and exact_held_loss(path) < best_held_loss(path):
        return False
    late = path.end[None]
    if not path.method.is_plain:  # one late step may be high by the luck of a batch or a swing
        late = path.at(np.array_split(late_steps(path.steps)[::-1], 2)[0])
    return _is_clearly_worse(objective, float(objective.holdout_loss(late).min()), best_held_loss(path))


def is_worse_ahead(path: Path) -> bool:
    """The exact answer predicts the held-out rows worse than the last step does."""
    if not path.objective.held_rows or not path.objective.has_answer:
        return False
    return exact_held_loss(path) > NO_WORSE * final_held_loss(path)


def _is_clearly_worse(objective: Objective, loss: float, best: float) -> bool:
    """On few rows, some step on the way is a little better by luck alone."""
    luck = np.clip(5 / objective.held_rows, 0.01, 0.1)
    return bool(loss > (1 + luck) * best + ROUND_OFF * objective.null_loss)


def overfitting(path: Path) -> str:
    best, now = best_held_loss(path), final_held_loss(path)
    before, after = path.objective.loss(np.array([path.best, path.end]))
    return (
        f"The loss on the {_rows(path)} was lowest at step {path.best_step:,}, at {number(best)}, and has "
        f"risen to {number(now)}. Meanwhile the training loss fell from {number(before)} to {number(after)}: "
        "those steps fitted what the held-out rows do not share."
    )


def worse_ahead(path: Path) -> str:
    now, there = final_held_loss(path), exact_held_loss(path)
    return (
        f"Going all the way would predict worse: the loss on the {_rows(path)} is {number(now)} here, "
        f"and {number(there)} at {path.objective.answer}."
    )


def held_out_loss(path: Path) -> str:
    objective = path.objective
    if not objective.held_rows:
        return ""
    best, now = best_held_loss(path), final_held_loss(path)
    how_far = "above" if _is_clearly_worse(objective, now, best) else "a little above"
    lowest = f", {how_far} its lowest of {number(best)} at step {path.best_step:,}"
    is_above = now > NO_WORSE * best + ROUND_OFF * objective.null_loss
    return f"The loss on the {_rows(path)} is {number(now)}{lowest if is_above else ''}."


def unseen_levels(design: Design) -> str:
    if not design.unseen_rows:
        return ""
    rows = counted(design.unseen_rows, "held-out row")
    return f"In {rows}, a category that no training row has counts as the baseline."


def _rows(path: Path) -> str:
    return counted(path.objective.held_rows, "held-out row")

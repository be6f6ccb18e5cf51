"""Plain descent with a bug, at any step, without taking the steps before it.

Each buggy update is still linear: it moves θ by `push − pull (θ − start)`. Two such moves make
another of the same form, so thirty doublings reach a billion steps.
"""

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.descent import Descent
from gdviz.explain.identify.bugs import Bug, altered_batch, altered_start, as_lines, turns


def linear_path(descent: Descent, bug: Bug, steps: Ints) -> Floats:
    """The coefficients after each of these numbers of steps, one row each."""
    start = altered_start(bug, descent.start)
    push, pull = _one_step(descent, bug, start)
    moved = np.zeros((len(steps), len(start)))
    for bit in range(int(steps.max()).bit_length()):
        takes = (steps >> bit) & 1 == 1
        moved[takes] += push - moved[takes] @ pull.T
        if not np.isfinite(push).all():
            moved[steps >> bit > 0] = np.nan
            break
        push, pull = 2 * push - pull @ push, 2 * pull - pull @ pull
    return as_lines(bug, start + moved)


def _one_step(descent: Descent, bug: Bug, start: Floats) -> tuple[Floats, Floats]:
    ones = descent.design.summary.triangle[:, 0]
    A, z, factor = altered_batch(bug, descent.objective.all_rows, ones)
    predictor = np.outer(ones, ones @ A) / (ones @ ones) if bug.flattened == "predictions" else A
    push = descent.method.rate * factor * (z - predictor @ start) @ A
    pull = descent.method.rate * factor * A.T @ predictor
    if bug.cause == "summed_intercept":
        push[0] *= descent.design.rows
        pull[0] *= descent.design.rows
    # A coefficient that is updated later also feels the moves that were made before its turn.
    turn = turns(bug, len(start))
    for term in np.argsort(turn):
        felt = pull[term] * (turn < turn[term])
        if felt.any():
            push[term] -= felt @ push
            pull[term] -= felt @ pull
    return push, pull

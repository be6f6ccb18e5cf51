"""Mistakes that no setting can express, each as a change to the rows or to the update."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.objective import Batch
from gdviz.descent import Descent


@dataclass(frozen=True)
class Bug:
    cause: str
    # Sequential updates: whether the intercept goes first, and whether the slopes move as one vector.
    intercept_first: bool = True
    slopes_together: bool = False
    # An n × n table of errors acts as if one side were its own mean. Summing it adds a factor of n.
    flattened: Literal["target", "predictions"] | None = None
    summed: bool = False


def possible_bugs(descent: Descent) -> list[Bug]:
    intercept = descent.settings.intercept
    bugs = [Bug("no_intercept"), Bug("double_intercept")] if intercept else []
    bugs += [Bug("broadcast", flattened="target", summed=summed) for summed in (False, True)]
    bugs.append(Bug("wrong_sign"))
    if not descent.method.is_plain:
        return [Bug("unshuffled"), *bugs] if descent.method.batch_size else bugs
    bugs += [Bug("broadcast", flattened="predictions", summed=summed) for summed in (False, True)]
    bugs += [Bug("summed_intercept")] * (intercept and descent.objective.convention.averaged)
    orders = [True, False] if intercept else [True] * (len(descent.terms) > 1)
    groupings = [False, True] if intercept and len(descent.terms) > 2 else [False]
    return [Bug("sequential_update", first, together) for first in orders for together in groupings] + bugs


def altered_start(bug: Bug, start: Floats) -> Floats:
    if bug.cause == "no_intercept":
        return start[1:]
    return np.append(start[0], start) if bug.cause == "double_intercept" else start


def altered_batch(bug: Bug, batch: Batch, ones: Floats) -> Batch:
    """The batch as the buggy program sees it. `ones` is what a column of ones looks like in it."""
    X, y, factor = batch
    if bug.cause == "no_intercept":
        return X[:, 1:], y, factor
    if bug.cause == "double_intercept":
        return np.hstack([X[:, :1], X]), y, factor
    if bug.cause == "wrong_sign":
        return X, y, -factor
    rows = float(ones @ ones)
    if bug.flattened == "target":
        y = ones * (ones @ y) / rows
    return X, y, factor * rows if bug.summed else factor


def as_lines(bug: Bug, thetas: Floats) -> Floats:
    """Back to one coefficient a term: a missing intercept is zero, and two add up."""
    if bug.cause == "no_intercept":
        return np.insert(thetas, 0, 0, axis=1)
    if bug.cause == "double_intercept":
        return np.column_stack([thetas[:, 0] + thetas[:, 1], thetas[:, 2:]])
    return thetas


def turns(bug: Bug, terms: int) -> Floats:
    """When each coefficient is updated within a step. In a correct program all go at once."""
    if bug.cause != "sequential_update":
        return np.zeros(terms)
    order = np.ones(terms) if bug.slopes_together else np.arange(terms, dtype=float)
    order[0] = 0 if bug.intercept_first else terms
    return order

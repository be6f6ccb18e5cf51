"""Methods that cannot jump, with or without a bug: every step is taken, within a budget."""

from collections.abc import Iterator
from itertools import cycle, repeat

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.core.batches import batches
from gdviz.core.loop import gradient_descent
from gdviz.core.looped import in_stretches
from gdviz.core.objective import Batch
from gdviz.descent import Descent
from gdviz.explain.identify.bugs import Bug, altered_batch, altered_start, as_lines

BUDGET = 400_000  # small steps, which take a few seconds
KEPT_NUMBERS = 500_000  # of each path


def effort(descent: Descent) -> int:
    """What one run takes from the budget. It is counted and not timed, so answers are repeatable."""
    width = len(descent.terms)
    if descent.method.batch_size is None:
        return int((descent.steps + 1) * (1 + width**2 / 10_000))
    rows_touched = descent.design.rows + (descent.steps + 1) * descent.method.batch_size
    return int(2 * descent.steps + rows_touched * (width + 5) / 1000)


def kept_steps(descent: Descent) -> Ints:
    """As many of the last steps as fit, up to one past the end."""
    return np.arange(max(descent.steps - KEPT_NUMBERS // len(descent.terms), 0), descent.steps + 2)


def looped_path(descent: Descent, bug: Bug | None) -> Floats:
    """The coefficients at each of the kept steps; NaN from where they overflowed."""
    steps = kept_steps(descent)
    objective, method = descent.objective, descent.method
    start = altered_start(bug, descent.start) if bug else descent.start
    rows = _batches(descent, bug) if bug else batches(objective, method)
    thetas = gradient_descent(objective, method.optimizer.at_rest(), start, rows, method.rate, method.decay)
    stretches = in_stretches(thetas, descent.steps + 2, 500)
    kept = np.vstack([stretch[max(steps[0] - first, 0) :] for first, stretch in stretches])
    return as_lines(bug, kept) if bug else kept


def _batches(descent: Descent, bug: Bug) -> Iterator[Batch]:
    if descent.method.batch_size is None:
        return repeat(altered_batch(bug, descent.objective.all_rows, descent.design.summary.triangle[:, 0]))
    if bug.cause == "unshuffled":
        return _in_table_order(descent, descent.method.batch_size)
    ones = np.ones(descent.method.batch_size)
    return (
        altered_batch(bug, batch, ones[: len(batch[1])])
        for batch in batches(descent.objective, descent.method)
    )


def _in_table_order(descent: Descent, size: int) -> Iterator[Batch]:
    X, y = descent.design.observations.scaled(descent.objective.units)
    for first in cycle(range(0, len(y), size)):
        rows = slice(first, first + size)
        yield X[rows], y[rows], descent.objective.convention.gradient_factor(len(y[rows]))

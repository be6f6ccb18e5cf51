"""Methods that cannot jump, with or without a bug: every step is taken, within a budget."""

from collections.abc import Iterator
from itertools import cycle, repeat

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.core.batches import Batch
from gdviz.core.loop import walk
from gdviz.descent import Descent
from gdviz.explain.identify.bugs import Bug, altered_batch, altered_start, as_lines

BUDGET = 400_000  # small steps, which take a few seconds
KEPT_NUMBERS = 500_000  # of each path


def effort(descent: Descent) -> int:
    """What one run takes from the budget. It is counted and not timed, so answers are repeatable."""
    width = len(descent.terms)
    if descent.batch_size is None:
        return int((descent.steps + 1) * (1 + width**2 / 10_000))
    rows_touched = descent.design.rows + (descent.steps + 1) * descent.batch_size
    return int(2 * descent.steps + rows_touched * (width + 5) / 1000)


def kept_steps(descent: Descent) -> Ints:
    """As many of the last steps as fit, up to one past the end."""
    return np.arange(max(descent.steps - KEPT_NUMBERS // len(descent.terms), 0), descent.steps + 2)


def looped_path(descent: Descent, bug: Bug | None) -> Floats:
    """The coefficients at each of the kept steps; NaN from where they overflowed."""
    steps = kept_steps(descent)
    lines = np.full((len(steps), len(descent.terms)), np.nan)
    first = 0
    for stretch in _buggy_walk(descent, bug) if bug else descent.walk(descent.steps + 1):
        rows = np.arange(first, first + len(stretch)) - steps[0]
        lines[rows[rows >= 0]] = stretch[rows >= 0]
        first += len(stretch)
    return lines


def _buggy_walk(descent: Descent, bug: Bug) -> Iterator[Floats]:
    start, decay = altered_start(bug, descent.start), descent.settings.decay
    batches, steps = _batches(descent, bug), descent.steps + 1
    for thetas in walk(descent.optimizer, descent.knobs, batches, start, descent.rate, decay, steps, 500):
        yield as_lines(bug, thetas)


def _batches(descent: Descent, bug: Bug) -> Iterator[Batch]:
    if descent.batch_size is None:
        return repeat(altered_batch(bug, next(descent.batches()), descent.problem.summary.triangle[:, 0]))
    if bug.cause == "unshuffled":
        return _in_table_order(descent, descent.batch_size)
    ones = np.ones(descent.batch_size)
    return (altered_batch(bug, batch, ones[: len(batch[1])]) for batch in descent.batches())


def _in_table_order(descent: Descent, size: int) -> Iterator[Batch]:
    X, y = descent.scaled_rows()
    for first in cycle(range(0, len(y), size)):
        rows = slice(first, first + size)
        yield X[rows], y[rows], descent.convention.gradient_factor(len(y[rows]))

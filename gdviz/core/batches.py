"""The rows of each step. Mini-batches are reshuffled for each pass, and the last short batch is kept."""

from collections.abc import Iterator
from itertools import accumulate, repeat

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.core.factor import Factor
from gdviz.core.method import Method
from gdviz.core.objective import Batch, Objective

GATHERED_NUMBERS = 32_768  # fetching many batches at once is quicker, while they fit in the cache


def batches(objective: Objective, method: Method) -> Iterator[Batch]:
    if method.batch_size is None:
        return repeat(objective.all_rows)
    X, y = objective.observations.scaled_by_row(objective.units)
    return mini_batches(X, y, method.batch_size, method.seed, objective.loss_function.factor)


def mini_batches(X: Floats, y: Floats, size: int, seed: int, factor: Factor) -> Iterator[Batch]:
    terms = X.shape[1]
    gathered = size * max(GATHERED_NUMBERS // terms // size, 1)
    for order in shuffles(len(y), seed):
        for first in range(0, len(y), gathered):
            rows = order[first : first + gathered]
            some_X, some_y = X.take(rows, axis=0), y.take(rows)
            whole = len(rows) - len(rows) % size
            stacked_X, stacked_y = some_X[:whole].reshape(-1, size, terms), some_y[:whole].reshape(-1, size)
            yield from zip(stacked_X, stacked_y, repeat(factor.on(size)))
            if whole < len(rows):
                yield some_X[whole:], some_y[whole:], factor.on(len(rows) - whole)


def shuffles(rows: int, seed: int) -> Iterator[Ints]:
    """The orders that R gives for `set.seed(seed)` and then `order(runif(rows))`, again and again.

    R cannot repeat NumPy's own shuffles, but NumPy can repeat R's, so a run can be redone in either.
    """
    words = accumulate(range(675), lambda word, _: (69069 * word + 1) % 2**32, initial=seed)
    twister = np.random.MT19937(0)
    twister.state = {
        "bit_generator": "MT19937",
        "state": {"key": np.array([*words][-624:], np.uint32), "pos": 624},
    }
    positions = np.arange(rows, dtype=np.uint64)
    while True:
        # Sorting each draw with its position in the low bits is a much quicker argsort.
        draws = twister.random_raw((max(4096 // rows, 1), rows))
        yield from (np.sort(draws << 32 | positions) & 0xFFFFFFFF).astype(np.int64)

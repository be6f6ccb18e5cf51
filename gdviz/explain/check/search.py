"""Which theories are held against a log, and in what order."""

from itertools import product

import numpy as np

from gdviz.core.cost import Cost
from gdviz.explain.check import methods
from gdviz.explain.check.fitting import FIRST_MOVES, fit
from gdviz.explain.check.log import Log
from gdviz.explain.check.methods import ADAPTIVE, CHANGING, NO_PENALTY, PLAIN, STRIDED, Method, Penalty
from gdviz.explain.check.mistakes import NOT_CLEARED, RIGHT, Mistake, mistakes
from gdviz.explain.check.theory import Theory

LARGE = 250_000  # the work of a gradient, from which a search of every theory takes seconds
FEWEST_STRIDES = 4  # the first and the last are not used, as they are often out of step
# Moves, as multiples of their rounding.
TOO_COARSE = 5  # a few units in the last digit fit many formulas, so no mistake is sought
FINE = 1e4  # from here on, mistakes are sought in other methods too, as none will fit by chance

COMMON = [*methods.WITH_MOMENTUM, *ADAPTIVE[:2], *STRIDED[:6]]


def search(logs: list[Log], intercept: bool, is_function: bool) -> tuple[list[Theory], list[Theory]]:
    """The simplest sound theories that hold, and the mistaken ones. `logs` are ways to read one log."""

    def fits(tried: list[Method], slopes: list[Mistake], penalties: list[Penalty]) -> list[Theory]:
        every = product(logs, tried, slopes, penalties)
        return [found for parts in every if _applies(*parts[:3], is_function) and (found := fit(*parts))]

    log = logs[-1]
    tiers = (fits(tried, [RIGHT], penalties) for tried, penalties in _simplest_first(log, intercept))
    sound = next(filter(None, tiers), [])
    if (abs(log.moves) < TOO_COARSE * log.noise).all():
        return sound, []

    slips = mistakes(log.moves.shape[1], intercept)
    wrong = fits([PLAIN], slips, [NO_PENALTY]) + fits([methods.NEVER_CLEARED], [NOT_CLEARED], [NO_PENALTY])
    if sound and (sound[0].method is not PLAIN or sound[0].penalty.names):
        wrong += fits([sound[0].method], slips, [sound[0].penalty])
    early = log.first(FIRST_MOVES)
    if not sound and not wrong and np.median(abs(early.moves) / early.noise) > FINE:
        wrong = fits(COMMON, slips, [NO_PENALTY]) or fits(methods.ROW_BY_ROW, slips, [NO_PENALTY])
    return sound, wrong


def _simplest_first(log: Log, intercept: bool) -> list[tuple[list[Method], list[Penalty]]]:
    """The sound methods, each with the penalties that it may have."""
    first_terms = [1, 0] if intercept else [0]
    ridges = [Penalty(("l2",), first) for first in first_terms if log.moves.shape[1] > 1]
    lassos = [
        Penalty(names, ridge.first_term, is_proximal)
        for names, ridge, is_proximal in product([("l1",), ("l2", "l1")], ridges, [False, True])
    ]
    return [
        ([PLAIN, *STRIDED], [NO_PENALTY]),
        (methods.WITH_MOMENTUM, [NO_PENALTY]),
        ([PLAIN], ridges + lassos or [NO_PENALTY]),
        ([CHANGING, *ADAPTIVE], [NO_PENALTY]),
        (methods.by_batches(log.table.count), [NO_PENALTY]),
        ([*COMMON, CHANGING], ridges or [NO_PENALTY]),
    ]


def _applies(log: Log, method: Method, slope: Mistake, is_function: bool) -> bool:
    loss = log.rows.loss
    if not loss.is_quadratic and Cost(loss, *log.rows.X.shape).most_work > LARGE and _is_dear(method, slope):
        return False
    if is_function:
        return method is PLAIN and slope.is_gradient
    if method in STRIDED and (len(log.moves) < FEWEST_STRIDES or not loss.is_quadratic):
        return False
    if method is CHANGING or method in STRIDED or method.batch_size:
        return not slope.remembers
    return method is PLAIN or slope.is_gradient or slope.remembers


def _is_dear(method: Method, slope: Mistake) -> bool:
    """Mistakes that are rare, and whose every try at the constants would read all rows again."""
    if method is PLAIN:
        return slope.gradients > 1
    return slope.gradients > 0 or (method in ADAPTIVE and slope is not RIGHT)

"""Fitting one theory to a log. It counts only if it holds, tells something, and has believable constants."""

from dataclasses import replace
from functools import partial

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.explain.check.log import Log
from gdviz.explain.check.methods import ADAPTIVE, CHANGING, STRIDED, Method, Penalty
from gdviz.explain.check.mistakes import RIGHT, Mistake
from gdviz.explain.check.theory import CLEAR, Theory, holds

# Most theories are wrong, so each meets few moves first, and more only if it passes.
FIRST_MOVES, MORE_MOVES = 10, 40
ROUGH_MISS = 0.02  # as a share of the moves, on average. A right theory is far closer, even on few digits
SMALL_MOVE = 0.1  # of a term's average: a move that passes through zero is judged as if it were so long
ROUGH_NOISE = 100  # times the rounding, so that a move of a few units in the last digit weighs little

GUESSED_PENALTY = 0.01
CRAWL = 1e-3  # of the rate that overshoots. So slow, every method's moves are in proportion to its rate
STANDSTILL = 1e-30  # of the rate, at which the gradient has no part in the moves

MOST_MOMENTUM = 0.999  # any more is a sum of all gradients, which is a mistake
MOST_SHRINKING = 0.25  # rate × l2. With twice this, a step wipes out the coefficients, as =- does
ROUND_MOMENTUM = 5e-4  # how far one that was typed with two decimals may seem to be from that
LONGEST_FIRST_MOVE = 4  # in plain steps. The log may begin a few steps after the start
SAME_SHARES = 0.01  # from rest, each term's first move is the same multiple of its plain step
CLEAR_DIRECTION = 5  # times the rounding


def fit(whole: Log, method: Method, slope: Mistake, penalty: Penalty) -> Theory | None:
    theory = _rough_fit(Theory(whole.first(FIRST_MOVES), np.ones(1), method, slope, penalty))
    if theory is None:
        return None
    for count in sorted({min(count, len(whole.moves)) for count in (MORE_MOVES, method.most)}):
        theory = replace(theory, log=whole.first(count))
        allowances = theory.allowances()
        theory = theory.refined(partial(Theory.misfit, allowances=allowances))
        if not holds(theory.misfit(allowances)):
            return None
    is_believable = (
        _tells_something(theory, allowances)
        and _has_usual_constants(theory)
        and _has_true_momentum(theory, allowances[0])
        and not _may_be_stuck_on_one_row(theory)
    )
    return theory if is_believable else None


def _rough_fit(theory: Theory) -> Theory | None:
    moves = abs(theory.log.moves)
    sizes = moves + SMALL_MOVE * moves.mean(axis=0) + ROUGH_NOISE * theory.log.noise
    best = min(_guesses(theory), key=lambda guess: np.nan_to_num(abs(guess.misses / sizes).sum(), nan=np.inf))
    best = best.refined(lambda tried: tried.misses / sizes)
    return best if np.mean(abs(best.misses) / sizes) < ROUGH_MISS else None


def _guesses(theory: Theory) -> list[Theory]:
    """A rate that gives moves of the right length, and for distant entries one that zigzags between them."""
    log, method, lengths = theory.log, theory.method, abs(theory.log.moves).max(axis=1)
    others = [*method.constants.values(), *[GUESSED_PENALTY] * len(theory.penalty.names)]
    crawl = CRAWL / log.rows.steepest / method.stride
    predicted = abs(log.moves - replace(theory, constants=np.array([crawl, *others])).misses).max(axis=1)
    times_longer = np.nan_to_num(lengths / predicted, nan=1)[method.skipped :]
    rates = [crawl * (np.median(times_longer[:3]) or 1)]
    if method in STRIDED:
        growth = np.median(lengths[1:] / lengths[:-1]) ** (1 / method.stride)  # in one step
        rates.append((1 + growth) / log.rows.steepest)
    return [replace(theory, constants=np.array([rate, *others])) for rate in rates]


def _tells_something(theory: Theory, allowances: Floats) -> bool:
    """The gradient must account for more of the log than the free constants could."""
    idle = replace(theory, constants=np.r_[STANDSTILL * theory.rate, theory.constants[1:]])
    of_moves, of_sums = abs(idle.misfit(allowances))
    if theory.method is CHANGING:  # each step has a free rate of its own
        is_clear = of_moves > CLEAR
        free = is_clear.any(axis=1).sum()
    else:
        is_clear, free = np.maximum(of_moves, of_sums) > CLEAR, 2 * len(theory.constants)
    return bool(is_clear[1:].any() and is_clear.sum() > free + 1)


def _has_usual_constants(theory: Theory) -> bool:
    return bool(
        min(theory.constants) > 0
        and theory.momentum < MOST_MOMENTUM
        and theory.settings.get("smoothing", 0) < 1
        and theory.rate * theory.settings.get("l2", 0) < MOST_SHRINKING
    )


def _has_true_momentum(theory: Theory, allowed: Floats) -> bool:
    """A free momentum can mimic almost anything, so it must be round, or be seen to start from rest."""
    if not theory.momentum:
        return True
    is_round = abs(round(theory.momentum, 2) - theory.momentum) < ROUND_MOMENTUM
    if theory.method in ADAPTIVE:
        return is_round
    shares = -theory.log.moves[0] / theory.log.gradients[0] / theory.rate  # of a plain step
    starts_slowly, starts_evenly = min(abs(shares)) < LONGEST_FIRST_MOVE, np.ptp(shares) < SAME_SHARES
    return bool(starts_slowly and (is_round or starts_evenly) and not _has_own_rates(theory.log, allowed))


def _has_own_rates(log: Log, allowed: Floats) -> bool:
    """Whether each term just follows its gradient at a rate of its own. Momentum can mimic two such rates."""
    moves, g = log.moves / allowed, log.gradients / allowed
    return holds(moves - g * (moves * g).sum(axis=0) / (g * g).sum(axis=0))


def _may_be_stuck_on_one_row(theory: Theory) -> bool:
    """Batches would lead in several directions. A loop that never moves on to the next row is not cleared."""
    if not theory.method.batch_size or theory.slope is not RIGHT:
        return False
    log = theory.log.first(FIRST_MOVES)
    return bool(np.linalg.matrix_rank(log.moves / log.noise.max(0), CLEAR_DIRECTION) < 2)

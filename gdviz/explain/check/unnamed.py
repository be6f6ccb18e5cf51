"""Evidence of a mistake that has no name. Many unusual loops are sound, so each kind must rule those out."""

from dataclasses import dataclass, replace

import numpy as np

from gdviz.core.arrays import Flags, Floats
from gdviz.core.objective import Objective
from gdviz.explain.check.fitting import CLEAR_DIRECTION
from gdviz.explain.check.log import Log
from gdviz.explain.check.theory import CLEAR, Theory, holds

MOST_MOVES = 60
MOST_TERMS = 15  # a linear rule has terms² free constants, and those of more would fit almost any log
SPARE_MOVES = 4  # beyond those that the constants take up
FEWEST_FOLLOWING = 4  # clear moves, for a term to be seen to follow its gradient
NEGLIGIBLE = 1e-9  # as a share, of a rate or of the loss without features

# Moves, as multiples of their allowances.
VARYING = 100
PRECISE = 1e4

# Where a linear rule comes to rest.
NEAR_THE_ANSWER = 1 / 20  # of the least loss, above it: batches in a fixed order end so close
NOT_PAST_IT = 1.001  # times the answer's slopes: a penalty only shortens them
FAR_FROM_IT = 1 / 10  # of the loss without features, above the least
SETTLING = 0.1  # the last move, as a share of the first
SMALL_STEPS = 0.5  # of the way to its rest, in any direction. Larger ones may be many sound steps at once

# A steady climb.
FEWEST_CLIMBING, AVERAGED = 15, 5  # moves: in all, and at each end
GENTLE_GROWTH = 1.1  # a move, over the one before. Above the stable limit, they soon grow faster
RISEN = 1.1  # the last loss, over the first
TOWARD_ZERO = 0.9  # a cosine


@dataclass(frozen=True)
class Rule:
    is_wrong: bool
    plain: Theory  # the plain descent that is most like it
    likeness: int  # to descent: a point for each term that follows its gradient, and for the bowl
    rest: Floats | None = None  # where a linear rule is heading; NaN if it never settles


def at_its_pace(log: Log) -> Theory:
    return Theory(log, np.nanmedian(abs(log.moves).max(1) / abs(log.gradients).max(1), keepdims=True))


def find_rule(whole: Log, objective: Objective) -> Rule:
    moves = Moves(whole.first(MOST_MOVES))
    terms = moves.log.moves.shape[1]
    has_moves_enough = moves.is_clear.any(axis=1).sum() >= min(terms, MOST_TERMS) + SPARE_MOVES
    if not whole.rows.loss.is_quadratic or terms == 1 or not has_moves_enough:
        return Rule(False, moves.plain, 0)
    if terms <= MOST_TERMS and (linear := moves.explained_by(*moves.pulls, moves.pushes)) is not None:
        return _linear_rule(moves, linear, objective)
    # Clipping and other losses shorten a move, but only a mistake or a penalty turns it uphill.
    is_uphill = moves.is_clear & (moves.log.moves * moves.log.gradients > 0)
    is_wrong = moves.follows.any() and (is_uphill.any(axis=0) & moves.strays).any()
    return Rule(
        bool(is_wrong) or _climbs_steadily(moves.log, objective), moves.plain, int(moves.follows.sum())
    )


class Moves:
    """A log's moves, term by term."""

    def __init__(self, log: Log) -> None:
        self.log, self.plain = log, at_its_pace(log)
        moves, g, (steps, terms) = log.moves, log.gradients, log.moves.shape
        self.allowed = allowed = 2 * self.plain.allowances()[0]
        self.is_clear = abs(moves) > CLEAR * allowed
        self.pushes = np.eye(terms)[:, None].repeat(steps, axis=1)  # a constant move for each term

        self.rates = -(moves * g / allowed**2).sum(axis=0) / (g**2 / allowed**2).sum(axis=0)
        self.is_parallel = np.array([holds(misfit) for misfit in ((moves + self.rates * g) / allowed).T])
        # On a straight path, everything is parallel to everything.
        self.is_parallel &= (
            np.linalg.matrix_rank(np.diff(log.thetas, axis=0) / allowed.max(0), CLEAR_DIRECTION) > 1
        )
        # A term that follows its own gradient proves that the loop has these very data.
        self.follows = self.is_parallel & (self.rates > 0) & (self.is_clear.sum(axis=0) >= FEWEST_FOLLOWING)
        if self.follows.any():
            rates = np.sort(self.rates[self.follows])
            self.plain = replace(self.plain, constants=rates[[(len(rates) - 1) // 2]])

    @property
    def pulls(self) -> Floats:
        """A move for each term, in proportion to each coefficient."""
        return np.asarray(np.einsum("si,jk->ijsk", -self.log.thetas, np.eye(self.log.thetas.shape[1])))

    @property
    def strays(self) -> Flags:
        """The terms that follow neither their gradient, nor that with a penalty toward zero."""
        log, found = self.log, []
        for term, (move, allowed) in enumerate(zip(log.moves.T, self.allowed.T, strict=True)):
            theta, g = log.thetas[:, term], log.gradients[:, term]
            pulls = [_weights(-np.array([g, pull]), move, allowed) for pull in (theta, np.sign(theta))]
            is_penalized = any(weights is not None and weights.min() > 0 for weights in pulls)
            found.append(not (self.follows[term] or is_penalized or (theta == 0)[1:].any()))
        return np.array(found)

    def explained_by(self, *patterns: Floats) -> Floats | None:
        return _weights(np.vstack(patterns), self.log.moves, self.allowed)


def _weights(patterns: Floats, moves: Floats, allowed: Floats) -> Floats | None:
    """The mix of the patterns that gives the moves, if there is one."""
    columns, wanted = (patterns / allowed).reshape(-1, moves.size).T, (moves / allowed).ravel()
    lengths = np.linalg.norm(columns, axis=0).clip(min=1e-300)
    weights = np.linalg.lstsq(np.nan_to_num(columns / lengths), wanted)[0] / lengths
    return weights if holds(columns @ weights - wanted) else None


def _linear_rule(moves: Moves, weights: Floats, objective: Objective) -> Rule:
    """Each move is push − pull × θ. So are several sound steps at once, or steps on other rows."""
    log, (steps, terms), following = moves.log, moves.log.moves.shape, int(moves.follows.sum())
    pull, push = weights[:-terms].reshape(terms, terms), weights[-terms:]
    factors = np.linalg.eigvals(pull)  # along each direction, the share of the way that a move goes
    settles = (abs(1 - factors) < 1 - NEGLIGIBLE).all()
    rest: Floats = np.linalg.lstsq(pull.T, push)[0] * (1 if settles else np.nan)
    excess = objective.excess_loss(rest)

    varies = bool((np.ptp(log.moves, axis=0) > VARYING * moves.allowed.max(axis=0)).all())  # unlike clipping
    # It has the right bowl, in another place.
    is_shifted = varies and moves.explained_by(-log.gradients[None], moves.pushes) is not None
    is_precise = steps > 2 * terms + SPARE_MOVES and np.median(abs(log.moves) / moves.allowed) > PRECISE
    if moves.is_parallel.all():  # a rate for each coefficient is sound, if all are positive
        has_idle_term = (moves.rates <= NEGLIGIBLE * moves.rates.max()).any()
        is_wrong = following and has_idle_term and abs(factors).max() < 1
    elif following and is_precise and varies and moves.strays.any():
        is_wrong = not excess < NEGLIGIBLE * objective.null_loss  # Newton's method ends at the answer
    elif excess < NEAR_THE_ANSWER * objective.least_loss or _is_short_of(
        rest, objective.exact(log.thetas[0])
    ):
        is_wrong = False
    elif moves.explained_by(*(moves.pulls + moves.pulls.swapaxes(0, 1)), moves.pushes) is not None:
        is_wrong = is_shifted or following > 1  # otherwise it may descend on other rows
    else:
        is_far = excess > FAR_FROM_IT * objective.null_loss and abs(factors).max() < SMALL_STEPS
        is_wrong = following or (is_far and is_precise and _is_on_its_way(log))
    return Rule(bool(is_wrong), moves.plain, following + is_shifted, rest)


def _is_short_of(rest: Floats, exact: Floats) -> bool:
    """As it would be under a penalty."""
    return bool(0 < rest[1:] @ exact[1:] < NOT_PAST_IT * exact[1:] @ exact[1:])


def _is_on_its_way(log: Log) -> bool:
    """Another loss can look linear for a while, so a far end counts only if the loop is seen to go there."""
    first, last = abs(log.moves[[0, -1]]).max(axis=1)
    return bool(log.moves[-1] @ log.gradients[-1] > 0 or last < SETTLING * first)


def _is_shrunk(log: Log, rest: Floats) -> bool:
    """Whether a penalty on every term could hold it there: the gradient points straight at zero."""
    g = log.rows.gradient(rest)
    return bool(-g @ rest > TOWARD_ZERO * np.linalg.norm(g) * np.linalg.norm(rest))


def _climbs_steadily(log: Log, objective: Objective) -> bool:
    """Every move is uphill, from the first on. A rate that is too high would make them grow far faster."""
    lengths, losses = np.linalg.norm(log.moves, axis=1), objective.loss(log.thetas)
    is_uphill = len(lengths) >= FEWEST_CLIMBING and ((log.moves * log.gradients).sum(axis=1) > 0).all()
    most_growth = GENTLE_GROWTH ** (len(lengths) - AVERAGED)
    is_gentle = lengths[-AVERAGED:].mean() < most_growth * lengths[:AVERAGED].mean()
    is_far = losses[-1] > max(RISEN * losses[0], 2 * objective.null_loss)
    return bool(is_uphill and is_gentle and is_far and not _is_shrunk(log, log.thetas[-1]))

"""Steps that follow a fixed linear rule which has no name. Some such rules are sound, so few are blamed."""

from dataclasses import dataclass, replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective
from gdviz.explain.check.log import Log
from gdviz.explain.check.theory import CLEAR, Theory, holds


@dataclass(frozen=True)
class Rule:
    is_wrong: bool
    plain: Theory  # the plain descent that is most like it
    likeness: int  # to descent: a point for each term that follows its gradient, and for the bowl
    rest: Floats  # where it is heading; NaN if it never settles


def at_its_pace(log: Log) -> Theory:
    return Theory(log, np.nanmedian(abs(log.moves).max(1) / abs(log.gradients).max(1), keepdims=True))


def linear_rule(whole: Log, objective: Objective) -> Rule | None:
    log, plain = whole.first(60), at_its_pace(whole.first(60))
    moves, g, (steps, terms) = log.moves, log.gradients, log.moves.shape
    allowed = 2 * plain.allowances()[0]
    is_clear = abs(moves) > CLEAR * allowed

    def explained_by(*patterns: Floats) -> Floats | None:
        columns, wanted = (np.vstack(patterns) / allowed).reshape(-1, moves.size).T, (moves / allowed).ravel()
        lengths = np.linalg.norm(columns, axis=0).clip(min=1e-300)
        weights = np.linalg.lstsq(np.nan_to_num(columns / lengths), wanted)[0] / lengths
        return weights if holds(columns @ weights - wanted) else None

    if log.rows.loss != "mse" or not 1 < terms <= 15 or is_clear.any(axis=1).sum() < terms + 4:
        return None
    pulls = np.einsum("si,jk->ijsk", -log.thetas, np.eye(terms))  # of each coefficient on each
    pushes = np.eye(terms)[:, None].repeat(steps, axis=1)
    if (weights := explained_by(*pulls, pushes)) is None:
        return None
    pull, push = weights[:-terms].reshape(terms, terms), weights[-terms:]
    factors, exact = np.linalg.eigvals(pull), objective.exact(log.thetas[0])
    rest: Floats = np.linalg.lstsq(pull.T, push)[0] * (1 if (abs(1 - factors) < 1 - 1e-9).all() else np.nan)
    excess = objective.excess_loss(rest)
    rates = -(moves * g / allowed**2).sum(axis=0) / (g**2 / allowed**2).sum(axis=0)
    follows = np.array([holds(misfit) for misfit in ((moves + rates * g) / allowed).T])
    follows &= np.linalg.matrix_rank(np.diff(log.thetas, axis=0) / allowed.max(0), 5) > 1  # not if straight
    sound = np.sort(rates[follows & (rates > 0) & (is_clear.sum(axis=0) > 3)])
    varies = (np.ptp(moves, axis=0) > 100 * allowed.max(axis=0)).all()  # clipped steps do not
    is_shifted = bool(varies) and explained_by(-g[None], pushes) is not None  # the right bowl, elsewhere
    if follows.all():  # a rate for each coefficient is sound, if all are positive
        is_wrong = len(sound) and (rates <= 1e-9 * rates.max()).any() and abs(factors).max() < 1
    elif excess < objective.least_loss / 20 or 0 < rest[1:] @ exact[1:] < 1.001 * exact[1:] @ exact[1:]:
        is_wrong = False  # it ends near the answer, as batches do, or short of it, as a penalty does
    elif explained_by(*(pulls + pulls.swapaxes(0, 1)), pushes) is not None:
        is_wrong = is_shifted or len(sound) > 1  # otherwise it may descend on other rows
    else:
        is_exact = steps > 2 * terms + 4 and np.median(abs(moves) / allowed) > 1e4
        is_wrong = len(sound) or (is_exact and excess > objective.null_loss / 10 and abs(factors).max() < 0.5)
    plain = replace(plain, constants=sound[[(len(sound) - 1) // 2]]) if len(sound) else plain
    return Rule(bool(is_wrong), plain, len(sound) + is_shifted, rest)

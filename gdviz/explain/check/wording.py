"""What a check has seen, in plain sentences."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.explain.check.finding import LOG_NEXT, Finding
from gdviz.explain.check.methods import CHANGING
from gdviz.explain.check.rates import distance_from_round
from gdviz.explain.check.theory import Theory
from gdviz.explain.diagnosis import Diagnosis
from gdviz.losses import MSE
from gdviz.text import counted, listed, number, quoted

ROUND_PENALTY = 3e-4  # as a share: an l1 penalty that someone typed is so close to a round number
LEAST_MOMENTUM = 0.1  # so little is seldom meant, so it raises a doubt
NEEDS_INTERCEPT = 12  # a squared t statistic, which chance seldom reaches: on many rows, once in 2,000

SHORT = f"The log has fewer than 3 finite entries. If it overflows, try a far smaller rate. {LOG_NEXT}"
NEVER_MOVES = "All entries are the same. Append a copy, as in theta.copy(), and see that the update is kept."
RIVAL = "These digits fit a correct program, and also one that {}. " + LOG_NEXT
NO_METHOD = "No known method fits, as with shuffled batches, other data or a bug. " + LOG_NEXT
NO_NAME = "Your program does not follow the gradient. Write: gradient = 2 * X.T @ (X @ theta - y) / n. {}"
FIXED_RULE = "This is a fixed rule but no known method, as with other data or a bug. {} " + LOG_NEXT
NAMES = {"learning_rate": "rate", "l2": "ridge penalty l2", "l1": "lasso penalty l1"}


def seen(theory: Theory, model: Descent, is_function: bool) -> str:
    method, loss = theory.method, theory.log.rows.loss.in_a_sentence
    constants = [f"{NAMES.get(name, name)} {number(value)}" for name, value in theory.settings.items()]
    constants = constants[1:] if is_function or method is CHANGING else constants
    if theory.penalty.names and theory.penalty.first_term < model.settings.intercept:
        constants[-1] += " (on the intercept too)"
    what = f"The {counted(len(theory.log.moves), 'move')} checked are those of {method.name} on the {loss}"
    if is_function:
        what = f"The function gives {number(theory.rate)} × the gradient of the {loss}"
    apart = f" Entries are {method.stride:,} steps apart." if method.stride > 1 else ""
    return f"{what}, with {listed(constants)}.{apart}" if constants else f"{what}.{apart}"


def doubt(theory: Theory, model: Descent) -> str:
    """Why sound steps may still not be what was meant."""
    log = theory.log
    if "l1" in theory.settings:
        in_each_form = theory.settings["l1"] * np.outer([1, 0.5], [1, model.design.rows])
        if min(map(distance_from_round, in_each_form.flat)) > ROUND_PENALTY:
            return "If you meant no such penalty, the slopes' gradient is off by a constant."
    if 0 < theory.momentum <= LEAST_MOMENTUM:
        return "If you meant no momentum, part of each gradient is left over from the step before."
    if log.layout.sum(axis=0).max() > 1:
        return "But it has both a column of ones and a bias, and needs only one."
    if log.rows.loss == MSE and np.isin(log.table.y, [0, 1]).all():
        return "That is right for a straight line. If you meant logistic regression, the sigmoid is missing."
    if model.settings.intercept or log.rows.loss != MSE:
        return ""
    ours, full = model.objective, model.vary(intercept=True).objective
    needs_one = ours.least_loss > full.least_loss * (1 + NEEDS_INTERCEPT / ours.rows) + 1e-9 * full.null_loss
    return "That is right if you meant it to have no intercept, but these data need one." if needs_one else ""


def with_outcome(found: Finding) -> Finding:
    if found.thetas is None:
        return found
    objective = found.descent.objective
    first, last, least = map(number, [*objective.loss(found.thetas[[0, -1]]), objective.least_loss])
    said = f"Its loss goes from {first} to {last}; the least is {least}."
    said = Diagnosis(found.descent).message if found.is_same_run else said
    return replace(found, message=f"{found.message} {said}")


def heading(model: Descent, rest: Floats | None) -> str:
    ols = f"OLS is ({', '.join(map(number, model.path.exact))})."
    if rest is None or np.isnan(rest[0]):
        return ols
    return f"It heads for ({', '.join(map(number, rest))}), and {ols}"


def departure(right: Theory, step: int, term: int, name: str, is_function: bool) -> str:
    actual = right.log.moves[step, term] * (-1 if is_function else 1)
    due = actual - right.misses[step, term] * (-1 if is_function else 1)
    where = "At one point, the gradient" if is_function else f"In entry {step + 1:,}, the change"
    return f"{where} for {quoted(name)} is {number(actual, 6)}, where {number(due, 6)} is due."

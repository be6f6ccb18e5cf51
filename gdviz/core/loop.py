"""Gradient descent. The rest of gdviz prepares this loop, shortens it, or looks at what it yields.

The optimizer makes a step of the gradient (`optimizers.py`). For plain descent that step is
θ ← θ − rate × gradient. Where `jump.py` has a formula for the same steps, the loop is skipped.
"""

from collections.abc import Iterable, Iterator

from gdviz.core.arrays import Floats
from gdviz.core.loss import Loss
from gdviz.core.objective import Batch, Objective
from gdviz.core.optimizers import Optimizer


def gradient_descent(
    objective: Objective,
    optimizer: Optimizer,
    theta: Floats,
    batches: Iterable[Batch],
    rate: float,
    decay: float,
) -> Iterator[Floats]:
    """The coefficients θ at the start, and after the step that each batch of rows gives."""
    yield theta
    for step, batch in enumerate(batches, start=1):
        gradient = objective_gradient(objective, theta, batch)
        rate_now = decayed(rate, decay, step)
        theta = optimizer.update(theta, gradient, rate_now, step)
        if objective.penalty.l1:  # the lasso's proximal step, toward zero
            theta = objective.shrink(theta, optimizer.reach(rate_now, step), batch)
        yield theta


def loss_gradient(loss: Loss, theta: Floats, batch: Batch) -> Floats:
    """For the MSE, the derivative is the error and the factor is 2/n, so this is 2/n × X' (X θ − y)."""
    X, y, factor = batch
    scores = theta.dot(X.T)
    gradient: Floats = loss.derivative(scores, y).dot(X) * factor
    return gradient


def objective_gradient(objective: Objective, theta: Floats, batch: Batch) -> Floats:
    """With the ridge penalty. The l1 penalty has no slope at zero, so it takes a step of its own."""
    gradient = loss_gradient(objective.loss_function, theta, batch)
    if objective.penalty.l2:
        gradient += objective.ridge_gradient(theta, batch)
    return gradient


def decayed(rate: float, decay: float, step: int) -> float:
    return rate / (1 + decay * (step - 1))

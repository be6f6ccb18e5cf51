"""Gradient descent. The rest of gdviz prepares this loop, shortens it, or looks at what it yields.

The objective gives the gradient (`objective.py`), and the optimizer makes a step of it
(`optimizers.py`). For plain descent that step is θ ← θ − rate × gradient.
"""

from collections.abc import Iterable, Iterator

from gdviz.core.arrays import Floats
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
        gradient = objective.gradient(theta, batch)
        rate_now = decayed(rate, decay, step)
        theta = optimizer.update(theta, gradient, rate_now, step)
        if objective.penalty.l1:  # the lasso's proximal step, toward zero
            theta = objective.shrink(theta, optimizer.reach(rate_now, step), batch)
        yield theta


def decayed(rate: float, decay: float, step: int) -> float:
    return rate / (1 + decay * (step - 1))

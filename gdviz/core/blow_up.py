"""Whether a rate blows up, where no formula can tell: the first steps are taken, to see."""

from itertools import islice

import numpy as np

from gdviz.cache import cached_method
from gdviz.core.arrays import Floats
from gdviz.core.batches import batches
from gdviz.core.loop import gradient_descent
from gdviz.core.method import Method
from gdviz.core.objective import Objective
from gdviz.core.optimizers import Optimizer

# Both are multiples of the loss at the outset.
HIGHEST_PEAK = 100  # a first step may overshoot far, and descent still come back
HIGHEST_AVERAGE = 2  # over the second half of the steps: it has not come back

FEWEST_STEPS = 4
STEPS_ON_ALL_ROWS, STEPS_ON_BATCHES = 200, 1000  # a rare row takes a while to come up
MOST_PRODUCTS = 10**7  # so that choosing a rate is quick beside the run itself


def loss_at_outset(objective: Objective, start: Floats) -> float:
    """That of the start, or of a model without features if the start is better than that."""
    return max(float(objective.loss(start)), objective.null_loss)


def blows_up(objective: Objective, method: Method, start: Floats) -> bool:
    """The objective keeps the latest answers, under arguments that can be keys."""
    kind, parameters = type(method.optimizer), tuple(method.optimizer.parameters.values())
    return _blows_up(objective, kind, parameters, method.rate, method.batch_size, method.seed, tuple(start))


@cached_method(8)
@np.errstate(all="ignore")
def _blows_up(
    objective: Objective,
    kind: type[Optimizer],
    parameters: tuple[float, ...],
    rate: float,
    batch_size: int | None,
    seed: int,
    start: tuple[float, ...],
) -> bool:
    affordable = MOST_PRODUCTS // objective.cost(max(batch_size or 0, objective.rows_read)).products
    steps = max(min(STEPS_ON_BATCHES if batch_size else STEPS_ON_ALL_ROWS, affordable), FEWEST_STEPS)
    optimizer, theta = kind(*parameters), np.array(start)
    rows = batches(objective, Method(optimizer, rate, batch_size=batch_size, seed=seed))
    thetas = islice(gradient_descent(objective, optimizer, theta, rows, rate, decay=0), steps + 1)
    rises = objective.loss(np.array(list(thetas))) / loss_at_outset(objective, theta)
    return bool(rises.max() >= HIGHEST_PEAK or rises[steps // 2 :].mean() > HIGHEST_AVERAGE)

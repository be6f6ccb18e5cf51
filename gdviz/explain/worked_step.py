"""One step of a run, as it would be worked on paper."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.batches import batches
from gdviz.core.loop import decayed, gradient_descent, objective_gradient
from gdviz.core.looped import in_stretches, stretch_length
from gdviz.core.objective import Batch
from gdviz.core.optimizers import Optimizer
from gdviz.core.path import Path
from gdviz.stopping import long_work
from gdviz.text import number


@dataclass(frozen=True)
class WorkedStep:
    rule: str
    columns: dict[str, Floats]  # from the coefficients before the step to those after it


@np.errstate(over="ignore", invalid="ignore")
def work_step(path: Path, step: int) -> WorkedStep:
    objective, method = path.objective, path.method
    before, after = path.at([step - 1, step])
    optimizer, batch = long_work(_ready_for, path, step)
    gradient = objective_gradient(objective, before, batch or objective.all_rows)
    rate = decayed(method.rate, method.decay, step)

    columns = {f"After step {step - 1:,}": before, "Gradient g": gradient}
    rule = f"{method.optimizer.label}, with coefficients θ and gradient g: {method.optimizer.__doc__}"
    moved = optimizer.update(before, gradient, rate, step)
    if state := {
        f"New {symbol} ({name})": getattr(optimizer, name) for name, symbol in optimizer.symbols.items()
    }:
        columns |= state | {f"Subtracted, at rate {number(rate)}": before - moved}
    else:
        columns[f"× rate {number(rate)}"] = rate * gradient
    if objective.penalty.l1:
        rule += ". Then the l1 penalty pulls each slope toward zero, and stops it there"
        columns |= {"Before the pull": moved, "Pulled back by l1": moved - after}
    return WorkedStep(rule, columns | {f"After step {step:,}": after})


def _ready_for(path: Path, step: int) -> tuple[Optimizer, Batch | None]:
    """The optimizer before a step, and any mini-batch. A path keeps neither, so the steps are taken again."""
    objective, method = path.objective, path.method
    optimizer, rows = method.optimizer.at_rest(), batches(objective, method)
    if optimizer.symbols or method.batch_size:
        thetas = gradient_descent(objective, optimizer, path.start, rows, method.rate, method.decay)
        for _ in in_stretches(thetas, step, stretch_length(objective, method)):
            pass
    return optimizer, next(rows) if method.batch_size else None

"""One step of a run, as it would be worked on paper."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.loop import decayed
from gdviz.core.optimizers import gradient
from gdviz.descent import Descent


@dataclass(frozen=True)
class WorkedStep:
    step: int
    rule: str
    rate: float
    before: Floats
    gradient: Floats
    times_rate: Floats
    move: Floats  # what is subtracted; for plain descent this is `times_rate`
    after: Floats


@np.errstate(over="ignore", invalid="ignore")
def work_step(descent: Descent, step: int) -> WorkedStep:
    before, after = descent.at([step - 1, step])
    batch = next(islice(descent.batches(), step - 1 if descent.batch_size else 0, None))
    slope, rate = gradient(*batch, before), decayed(descent.rate, descent.settings.decay, step)
    rule = (
        f"{descent.optimizer.label}, with coefficients θ and gradient g: {descent.optimizer.update.__doc__}"
    )
    return WorkedStep(step, rule, rate, before, slope, rate * slope, before - after, after)

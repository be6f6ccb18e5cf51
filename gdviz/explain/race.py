"""Entering optimizers in a race, and tuning their rates."""

import math
from dataclasses import dataclass, replace

from gdviz import limits
from gdviz.core.rounding import round_down
from gdviz.descent import Descent
from gdviz.explain.verdict import forecast
from gdviz.lazy import Kept

TUNING_STEPS = 2000  # each rate is tried this far
TIMES_GOOD_RATE = (0.1, 0.3, 1, 3, 10, 30)
SHARES_OF_LIMIT = (0.01, 0.03, 0.1, 0.25, 0.5, 0.7, 0.9, 0.97)

_tuned = Kept[float](32)


@dataclass(frozen=True)
class Racer:
    name: str
    descent: Descent


def entrant(descent: Descent, optimizer: str, tuned: bool) -> Racer:
    """The run with another optimizer. The run's own optimizer keeps its knobs."""
    knobs = {} if optimizer == descent.settings.optimizer else dict.fromkeys(descent.knobs._fields)
    steps = min(descent.steps, limits.MAX_LOOPED_STEPS)
    racer = descent.vary(optimizer=optimizer, steps=steps, **knobs)
    if tuned:
        trial = racer.vary(steps=min(steps, TUNING_STEPS))
        key = replace(trial.settings, learning_rate=None)
        rate = _tuned.get(descent.design, key, lambda: _best_rate(trial, _candidates(trial)))
        if optimizer == descent.settings.optimizer:  # its best is never worse than the user's own
            rate = _best_rate(trial, [rate, descent.rate])
        racer = racer.vary(learning_rate=rate)
    return Racer(racer.optimizer.label, racer)


def _candidates(descent: Descent) -> list[float]:
    if descent.max_rate:
        return [float(f"{share * descent.max_rate:.2g}") for share in SHARES_OF_LIMIT]
    return [round_down(times * descent.good_rate * 1.001) for times in TIMES_GOOD_RATE]


def _best_rate(descent: Descent, rates: list[float]) -> float:
    """The rate that reaches OLS soonest or, if none does, ends at the least loss."""

    def score(rate: float) -> tuple[float, float]:
        trial = descent.vary(learning_rate=rate)
        needed = forecast(trial)
        return math.inf if needed is None else needed, float(trial.excess_losses(trial.at([trial.steps])[0]))

    return min(rates, key=score)

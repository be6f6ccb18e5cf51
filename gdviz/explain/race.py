"""Entering optimizers in a race, and tuning their rates."""

import math
from dataclasses import dataclass, replace

from gdviz import limits
from gdviz.core.arrays import Floats
from gdviz.core.rounding import round_down
from gdviz.descent import Descent
from gdviz.explain.verdict import judge
from gdviz.lazy import Kept
from gdviz.text import listed

TUNING_STEPS = 2000  # each rate is tried this far
TIMES_GOOD_RATE = (0.1, 0.3, 1, 3, 10, 30)
SHARES_OF_LIMIT = (0.01, 0.03, 0.1, 0.25, 0.5, 0.7, 0.9, 0.97)

_tuned = Kept[float](32)


@dataclass(frozen=True)
class Racer:
    name: str
    descent: Descent

    @property
    def arrival(self) -> int | None:
        """The step at which it first reaches OLS, if it does so within its steps."""
        run = self.descent
        step = None if run.max_rate and run.rate >= run.max_rate else run.arrival
        return step if step is not None and step <= run.steps else None


def standing(racers: list[Racer], step: int, excess_losses: Floats) -> str:
    """The first to reach OLS wins. Until one has, the lowest loss leads."""
    arrivals = {racer.name: racer.arrival for racer in racers}
    if arrived := {name: at for name, at in arrivals.items() if at is not None and at <= step}:
        first = min(arrived.values())
        winners = [name for name in arrived if arrived[name] == first]
        return f"first to reach OLS: {listed(winners)}, at step {first:,}"
    lowest = excess_losses.min()
    leaders = [
        name for name, loss in zip(arrivals, excess_losses, strict=True) if loss <= lowest * (1 + 1e-9)
    ]
    return f"lowest loss so far: {listed(leaders)}" if math.isfinite(lowest) else "all have overflowed"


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
        needed = None if judge(trial) == "diverging" else trial.arrival
        return math.inf if needed is None else needed, float(trial.excess_losses(trial.at([trial.steps])[0]))

    return min(rates, key=score)

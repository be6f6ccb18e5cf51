"""The steps that a run needs at each of many learning rates."""

from dataclasses import dataclass, replace

from gdviz.cache import cached_method
from gdviz.core.rounding import round_values
from gdviz.data.design import Design
from gdviz.descent import Descent
from gdviz.explain.verdict import forecast
from gdviz.settings import Settings
from gdviz.stopping import long_work
from gdviz.text import rounded_down

LOOPED_STEPS = 2000  # a method that must loop is run this far at each rate
NEAR_THE_LIMIT = [0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.93, 0.96, 0.98, 0.99, 1.01, 1.03, 1.1, 1.3, 2]


@dataclass(frozen=True)
class RateOutcome:
    rate: float
    steps_needed: int | None  # None if it is not known to get there


def trial_steps(descent: Descent) -> int:
    """How far a method that must loop is run at each rate. Where steps read many rows, that is less far."""
    return min(descent.steps, LOOPED_STEPS, descent.max_steps // 50)


def sweep_rates(descent: Descent) -> list[RateOutcome]:
    """In order of rate. The run's own rate is among them."""
    if not descent.jumps:
        descent = descent.vary(steps=trial_steps(descent))
    prepared = _prepared(descent.design, replace(descent.settings, learning_rate=None))
    outcomes = {outcome.rate: outcome for outcome in [*prepared, _try(descent, descent.method.rate)]}
    return [outcomes[rate] for rate in sorted(outcomes)]


@cached_method(4)
def _prepared(design: Design, settings: Settings) -> list[RateOutcome]:
    return long_work(_try_many, Descent(design, settings))


def _try_many(descent: Descent) -> list[RateOutcome]:
    return [_try(descent, rate) for rate in _rates(descent)]


def _rates(descent: Descent) -> list[float]:
    limit = descent.max_rate
    if limit is None:
        return round_values(descent.good_rate / 100, descent.good_rate * 100)[::2]
    slow = round_values(limit / 3000, limit / 2)
    fast = [float(f"{share * limit:.3g}") for share in NEAR_THE_LIMIT]
    return [*slow, *fast, rounded_down(descent.best_rate)] if descent.best_rate else [*slow[::3], *fast[1::2]]


def _try(descent: Descent, rate: float) -> RateOutcome:
    return RateOutcome(rate, forecast(descent.vary(learning_rate=rate)))

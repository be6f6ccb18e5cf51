"""Entering optimizers in a race, tuning their rates, and judging who wins."""

import math
from dataclasses import dataclass, replace

from gdviz import limits
from gdviz.cache import cached_method
from gdviz.core.optimizers import PARAMETERS
from gdviz.core.path import Visit
from gdviz.core.rounding import round_down
from gdviz.data.design import Design
from gdviz.descent import Descent
from gdviz.explain.caption import caption
from gdviz.explain.verdict import judge
from gdviz.settings import Settings
from gdviz.stopping import long_work
from gdviz.text import count, exact, listed, number

TUNING_STEPS = 2000  # each rate is tried this far
TIMES_GOOD_RATE = (0.1, 0.3, 1, 3, 10, 30)
SHARES_OF_LIMIT = (0.01, 0.03, 0.1, 0.25, 0.5, 0.7, 0.9, 0.97)


@dataclass(frozen=True)
class Racer:
    name: str
    descent: Descent

    @property
    def visits(self) -> list[Visit]:
        """Its stays at the answer. For a path that jumps, that may be a forecast."""
        return [] if judge(self.descent) == "diverging" else self.descent.path.visits()

    @property
    def first_visit(self) -> Visit | None:
        return next(iter(self.visits), None)


def entrant(descent: Descent, optimizer: str, tuned: bool) -> Racer:
    """The run with another optimizer. The run's own optimizer keeps its parameters."""
    is_own = optimizer == descent.settings.optimizer
    parameters = {} if is_own else dict.fromkeys(PARAMETERS)
    racer = descent.vary(optimizer=optimizer, steps=min(descent.steps, limits.MAX_LOOPED_STEPS), **parameters)
    if tuned:
        trial = racer.vary(steps=min(racer.steps, TUNING_STEPS))
        rate = _tuned_rate(descent.design, replace(trial.settings, learning_rate=None))
        if is_own:  # its best is never worse than the user's own
            rate = _fastest(trial, [rate, descent.method.rate])
        racer = racer.vary(learning_rate=rate)
    return Racer(racer.method.optimizer.label, racer)


def visits_made(racers: list[Racer]) -> dict[str, list[Visit]]:
    """Of those that reach the exact answer within their steps."""
    made = {
        racer.name: [visit for visit in racer.visits if visit.arrival <= racer.descent.steps]
        for racer in racers
    }
    return {name: visits for name, visits in made.items() if visits}


def arrivals(racers: list[Racer]) -> dict[str, int]:
    return {name: visits[0].arrival for name, visits in visits_made(racers).items()}


def standing(made: dict[str, list[Visit]], step: int, losses: dict[str, float], answer: str) -> str:
    """The first to arrive and, once it is thrown out, the first to stay. Until then, the lowest loss."""
    reached = {name: visits[0] for name, visits in made.items() if visits[0].arrival <= step}
    if reached:
        winners, arrival = _earliest(reached)
        first = f"first to reach {answer}: {listed(winners)}, at step {arrival:,}"
        departure = max(reached[name].departure or math.inf for name in winners)
        if departure > step:
            return first
        first += f", thrown out at {departure:,}"
        last_visits = {name: visits[-1] for name, visits in made.items()}
        stayed = {
            name: last for name, last in last_visits.items() if last.arrival <= step and not last.departure
        }
        if not stayed:
            return first
        winners, arrival = _earliest(stayed)
        return f"{first}; first to stay: {listed(winners)} ({arrival:,})"
    lowest = min(losses.values())
    leaders = [name for name, loss in losses.items() if loss <= lowest * (1 + 1e-9)]
    return f"lowest loss so far: {listed(leaders)}" if math.isfinite(lowest) else "all have overflowed"


def _earliest(visits: dict[str, Visit]) -> tuple[list[str], int]:
    arrival = min(visit.arrival for visit in visits.values())
    return [name for name, visit in visits.items() if visit.arrival == arrival], arrival


def result(racer: Racer, judged_by: Descent) -> dict[str, str]:
    """A row of the table of results. Losses are all measured as `judged_by` measures them."""
    run, visit, verdict = racer.descent, racer.first_visit, judge(racer.descent)
    if visit is None:
        arrival = {"diverging": "diverges", "noisy": "hovers", "separable": "never"}.get(verdict, "not yet")
        passes = f"over {number(_passes(run, run.steps), 3)}" if verdict == "unfinished" else ""
    else:
        arrival, passes = _comings_and_goings(racer), number(_passes(run, visit.arrival), 3)
    end = run.objective.units.convert(run.path.end, judged_by.objective.units)
    objective = judged_by.objective
    floor = objective.answer if objective.has_answer else "its lower bound"
    row = {
        "Racer": racer.name if racer.name == run.method.optimizer.label else f"{racer.name}: {caption(run)}",
        "Rate": exact(run.method.rate),
        "Steps run": count(run.steps),
        f"Reaches {objective.answer} at step": arrival,
        "Passes over the data": passes,
        f"Final loss above {floor}": number(float(objective.excess_loss(end)), 3),
    }
    if judged_by.settings.holdout:
        row["Final held-out loss"] = number(float(objective.holdout_loss(end)))
    return row


def _comings_and_goings(racer: Racer) -> str:
    """Its first arrival and departure, and its return if that is for good."""

    def step(at: int) -> str:
        return f"{count(at)} (forecast)" if at > racer.descent.steps else count(at)

    first, last = racer.visits[0], racer.visits[-1]
    if not first.departure:
        return step(first.arrival)
    back = "" if last.departure else f", back from {step(last.arrival)}"
    return f"{step(first.arrival)}, thrown out again at {step(first.departure)}{back}"


def _passes(run: Descent, steps: int) -> float:
    rows = run.design.rows
    size = run.method.batch_size or rows
    whole, batches = divmod(steps, math.ceil(rows / size))
    return whole + batches * size / rows


@cached_method(32)
def _tuned_rate(design: Design, settings: Settings) -> float:
    descent = Descent(design, settings)
    if descent.max_rate:
        rates = [float(f"{share * descent.max_rate:.2g}") for share in SHARES_OF_LIMIT]
    else:
        rates = [round_down(times * descent.good_rate * 1.001) for times in TIMES_GOOD_RATE]
    return long_work(_fastest, descent, rates)


def _fastest(descent: Descent, rates: list[float]) -> float:
    """The rate that reaches the answer soonest or, if none does, ends at the least loss."""

    def score(rate: float) -> tuple[float, float]:
        trial = descent.vary(learning_rate=rate)
        visit = Racer("", trial).first_visit
        return visit.arrival if visit else math.inf, float(trial.objective.excess_loss(trial.path.end))

    return min(rates, key=score)

"""Trying out a change: giving it the rate and the steps that it needs, and seeing whether it converges."""

import math
from dataclasses import replace
from typing import Any

from gdviz.core.rounding import round_down, round_up
from gdviz.descent import Descent
from gdviz.explain.side_trial import side_trial
from gdviz.explain.verdict import forecast, judge
from gdviz.text import exact

Idea = tuple[str, Descent | None]  # a label, and the run that worked, if one did

PLAIN: dict[str, Any] = {"optimizer": "gd", "batch_size": None, "decay": 0.0}
TRIAL_STEPS = (2_000, 20_000, 100_000)
TRIAL_ROWS = 10**7  # the most rows that a trial of mini-batches may visit
TRIAL_PRODUCTS = 10**9  # for a trial that reads all rows in each step


def near_best_rate(best_rate: float) -> float:
    """A round rate a little under the best, which in a narrow valley is all but the stable limit."""
    return round_down(0.95 * best_rate)


def at_a_good_rate(descent: Descent | None) -> Descent | None:
    """The default rate if it will do. One near the best zigzags, but may fit in the steps or their limit."""
    if descent is None:
        return None
    default = with_enough_steps(varied(descent, learning_rate=None))
    if descent.best_rate is None or (default and default.steps == descent.steps):
        return default
    fast = with_enough_steps(varied(descent, learning_rate=near_best_rate(descent.best_rate)))
    is_worth_it = fast and (default is None or fast.steps <= max(descent.steps, default.steps / 3))
    return fast if is_worth_it else default


def with_momentum(descent: Descent) -> Descent | None:
    """On all rows, with as much momentum as suits the length of the valley."""
    momentum = 0.99 if descent.objective.steepest_anywhere > 2000 * descent.objective.curvatures[-1] else 0.9
    return at_a_good_rate(varied(descent, **PLAIN | {"optimizer": "nesterov", "momentum": momentum}))


def method_change(before: Descent, after: Descent) -> str:
    """The new method in words, such as "plain descent on all rows", or "" if only its rate is new."""
    old, new = before.method, after.method
    if replace(old, rate=new.rate) == new:
        return ""
    words = new.optimizer.label.replace("Plain", "plain").replace("Nesterov", "Nesterov momentum")
    if type(old.optimizer) is type(new.optimizer) and old.optimizer != new.optimizer:
        words += f" of {exact(new.optimizer.parameters['momentum'])}"
    if old.batch_size and not new.batch_size:
        words += " on all rows"
    return f"{words} without decay" if old.decay and not new.decay else words


def varied(descent: Descent, **changes: Any) -> Descent | None:
    """A side trial with no more steps than the changed run may take."""
    changed = side_trial(descent, **changes, steps=0)
    return changed and changed.vary(steps=min(descent.steps, changed.max_steps))


def with_enough_steps(descent: Descent | None) -> Descent | None:
    if descent is None:
        return None
    descent = descent.vary(steps=min(descent.steps, _affordable_steps(descent)))
    needed = _steps_by_trial(descent)
    if needed is None or needed > descent.max_steps:
        return None
    if needed > descent.steps:
        descent = descent.vary(steps=min(math.ceil(round_up(needed)), descent.max_steps))
    return descent if judge(descent) == "converged" else None


def _reads_rows(descent: Descent) -> bool:
    return not descent.objective.loss_function.is_quadratic


def _affordable_steps(descent: Descent) -> int:
    """A trial must be quick, however long the run itself took."""
    if descent.method.batch_size:
        return min(descent.max_steps, TRIAL_ROWS // descent.method.batch_size)
    if _reads_rows(descent):
        return min(descent.max_steps, TRIAL_PRODUCTS // descent.objective.cost().products)
    return descent.max_steps


def _steps_by_trial(descent: Descent) -> int | None:
    """Run it for longer and longer, until its arrival is known or it shows no promise."""
    longer = [steps for steps in TRIAL_STEPS if descent.path.horizon < steps <= _affordable_steps(descent)]
    if _reads_rows(descent) and descent.steps < (most := _affordable_steps(descent)) < TRIAL_STEPS[-1]:
        longer.append(most)
    for steps in [descent.steps, *longer]:
        trial = descent.vary(steps=steps)
        if (needed := forecast(trial)) is not None:
            return needed
        if steps >= TRIAL_STEPS[-2] and not abs(trial.path.tolerance.misses(trial.path.end)).max() < 30:
            break
    return None

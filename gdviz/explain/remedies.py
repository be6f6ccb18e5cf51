"""Changes that make a run converge. Each is offered only after it has been run and has done so."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gdviz import limits
from gdviz.core.optimizers import PARAMETERS
from gdviz.core.rounding import round_down, round_up
from gdviz.descent import Descent
from gdviz.explain.causes import slow_terms
from gdviz.explain.verdict import Verdict, forecast, has_stalled, judge
from gdviz.explain.wording import term_names
from gdviz.text import counted, exact, number

PLAIN: dict[str, Any] = {"optimizer": "gd", "batch_size": None, "decay": 0.0}
TRIAL_STEPS = (2_000, 20_000, 100_000)
TRIAL_ROWS = 10**7  # the most rows that a trial of mini-batches may visit


@dataclass(frozen=True)
class Remedy:
    label: str
    changes: dict[str, Any]  # keywords for `descend`


def find_remedies(descent: Descent, verdict: Verdict) -> list[Remedy]:
    if verdict == "converged":
        return []
    ideas = _against_noise(descent) if verdict == "noisy" else _against_the_rate(descent, verdict)
    remedies: list[Remedy] = []
    for label, mended in ideas:
        remedy = mended and _remedy(label, descent, mended)
        if remedy and all(remedy.changes != other.changes for other in remedies):
            remedies.append(remedy)
        if len(remedies) == 3:
            break
    return remedies


def why_none(descent: Descent) -> str:
    """The reason, for a run that no remedy mends."""
    best = descent.vary(**PLAIN, scaling="standard", start=None)
    lower_degree = ", or lower the degree" if descent.settings.degree > 1 else ""
    return (
        f"No setting gets there within {counted(limits.MAX_STEPS, 'step')}. Even standardized, "
        f"{term_names(best, slow_terms(best))} are so nearly collinear that the valley is "
        f"{number(best.objective.condition_number, 2)} times flatter than it is steep. "
        f"Remove one of them{lower_degree}."
    )


def near_best_rate(best_rate: float) -> float:
    """A round rate a little under the best, which in a narrow valley is all but the stable limit."""
    return round_down(0.95 * best_rate)


Idea = tuple[str, Descent | None]  # a label, and the run that converged, if one did


def _against_the_rate(descent: Descent, verdict: Verdict) -> Iterator[Idea]:
    if verdict == "unfinished" and has_stalled(descent):
        yield _less_decay(descent)
    standard = descent.vary(scaling="standard", start=None, learning_rate=None)
    helps = standard.objective.condition_number < descent.objective.condition_number / 2
    if helps:
        yield "Standardize the features", _at_a_good_rate(standard)
    longer = _with_enough_steps(descent) if verdict == "unfinished" else None
    retuned = _at_a_good_rate(descent)
    if retuned and (not longer or retuned.steps <= max(descent.steps, longer.steps / 3)):
        more = "" if retuned.steps == descent.steps else f" for {counted(retuned.steps, 'step')}"
        yield (
            f"Use rate {exact(retuned.method.rate)}{more}",
            retuned if retuned.method.rate != descent.method.rate else None,
        )
    if longer and longer.steps > descent.steps:
        yield f"Run {counted(longer.steps, 'step')}", longer
    if verdict == "diverging" and not descent.objective.convention.averaged:
        averaged = descent.settings.loss.replace("sse", "mse")
        yield "Average the loss", _with_enough_steps(descent.vary(loss=averaged))
    if not descent.method.is_plain:
        yield _plain_descent(descent)


def _against_noise(descent: Descent) -> Iterator[Idea]:
    yield "Decay the rate", next(filter(None, map(_with_enough_steps, _decaying(descent))), None)
    if descent.method.batch_size:
        yield "Use all rows in each step", _at_a_good_rate(descent.vary(batch_size=None))
    else:
        gentler = descent.vary(
            learning_rate=round_down(min(descent.method.rate / 10, descent.path.tolerance.widths.min()))
        )
        yield f"Use rate {exact(gentler.method.rate)}", _with_enough_steps(gentler)
    yield _plain_descent(descent)


def _less_decay(descent: Descent) -> Idea:
    milder = [other for other in _decaying(descent) if other.settings.decay < descent.settings.decay]
    mended = next(filter(None, map(_with_enough_steps, [*milder, descent.vary(decay=0)])), None)
    return "Use less decay", mended


def _decaying(descent: Descent) -> Iterator[Descent]:
    if descent.method.optimizer.is_adaptive:
        decays = [0.01, 0.1]
    else:  # the rate should tend to a few times 1 / (flattest curvature × step)
        objective, method = descent.objective, descent.method
        flattest = objective.batch_share(method.batch_size) * objective.curvatures[-1]
        decays = [min(method.rate * flattest * method.optimizer.speedup / 2, 1)]
    return (descent.vary(decay=round_down(decay)) for decay in decays)


def _plain_descent(descent: Descent) -> Idea:
    """The last resort, which can take a billion steps."""
    label = "Use plain descent on all rows" if descent.method.batch_size else "Use plain descent"
    if mended := _at_a_good_rate(descent.vary(**PLAIN)):
        return label, mended
    return f"{label}, standardized", _at_a_good_rate(descent.vary(**PLAIN, scaling="standard", start=None))


def _at_a_good_rate(descent: Descent) -> Descent | None:
    """The default rate if it will do. One near the best zigzags, but may fit in the steps or their limit."""
    default = _with_enough_steps(descent.vary(learning_rate=None))
    if descent.best_rate is None or (default and default.steps == descent.steps):
        return default
    fast = _with_enough_steps(descent.vary(learning_rate=near_best_rate(descent.best_rate)))
    is_worth_it = fast and (default is None or fast.steps <= max(descent.steps, default.steps / 3))
    return fast if is_worth_it else default


def _with_enough_steps(descent: Descent) -> Descent | None:
    descent = descent.vary(steps=min(descent.steps, _affordable_steps(descent)))
    needed = _steps_by_trial(descent)
    if needed is None or needed > descent.max_steps:
        return None
    if needed > descent.steps:
        descent = descent.vary(steps=min(math.ceil(round_up(needed)), descent.max_steps))
    return descent if judge(descent) == "converged" else None


def _affordable_steps(descent: Descent) -> int:
    """A trial must be quick, however long the run itself took."""
    return (
        min(descent.max_steps, TRIAL_ROWS // descent.method.batch_size)
        if descent.method.batch_size
        else descent.max_steps
    )


def _steps_by_trial(descent: Descent) -> int | None:
    """Run it for longer and longer, until its arrival is known or it shows no promise."""
    longer = [steps for steps in TRIAL_STEPS if descent.path.horizon < steps <= _affordable_steps(descent)]
    for steps in [descent.steps, *longer]:
        trial = descent.vary(steps=steps)
        if (needed := forecast(trial)) is not None:
            return needed
        if steps >= TRIAL_STEPS[-2] and not abs(trial.path.tolerance.misses(trial.path.end)).max() < 30:
            break
    return None


def _remedy(label: str, before: Descent, after: Descent) -> Remedy:
    old, new = vars(before.settings), vars(after.settings)
    changes = {name: value for name, value in new.items() if value != old[name]}
    unused = [name for name in PARAMETERS if name not in after.method.optimizer.parameters]
    changes |= {name: None for name in unused if old[name] is not None}  # `descend` would refuse them
    return Remedy(label, {**changes, "learning_rate": after.method.rate})

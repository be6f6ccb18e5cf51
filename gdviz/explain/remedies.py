"""Changes that make a run converge. Each is offered only after it has been run and has done so."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gdviz import limits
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
    lower_degree = ", or lower the degree" * (descent.settings.degree > 1)
    return (
        f"No setting gets there within {counted(limits.MAX_STEPS, 'step')}. Even standardized, "
        f"{term_names(best, slow_terms(best))} are so nearly collinear that the valley is "
        f"{number(best.problem.valley.condition_number, 2)} times flatter than it is steep. "
        f"Remove one of them{lower_degree}."
    )


def brisk_rate(best_rate: float) -> float:
    """A round rate a little under the best, which in a narrow valley is all but the stable limit."""
    return round_down(0.95 * best_rate)


Idea = tuple[str, Descent | None]  # a label, and the run that converged, if one did


def _against_the_rate(descent: Descent, verdict: Verdict) -> Iterator[Idea]:
    if verdict == "unfinished" and has_stalled(descent):
        yield _less_decay(descent)
    standard = descent.vary(scaling="standard", start=None, learning_rate=None)
    helps = standard.problem.valley.condition_number < descent.problem.valley.condition_number / 2
    if helps:
        yield "Standardize the features", _at_a_good_rate(standard)
    longer = _with_enough_steps(descent) if verdict == "unfinished" else None
    retuned = _at_a_good_rate(descent)
    if retuned and (not longer or retuned.steps <= max(descent.steps, longer.steps / 3)):
        more = f" for {counted(retuned.steps, 'step')}" * (retuned.steps != descent.steps)
        yield f"Use rate {exact(retuned.rate)}{more}", retuned if retuned.rate != descent.rate else None
    if longer and longer.steps > descent.steps:
        yield f"Run {counted(longer.steps, 'step')}", longer
    if verdict == "diverging" and not descent.convention.averaged:
        averaged = descent.settings.loss.replace("sse", "mse")
        yield "Average the loss", _with_enough_steps(descent.vary(loss=averaged))
    if not descent.can_jump:
        yield _plain_descent(descent)


def _against_noise(descent: Descent) -> Iterator[Idea]:
    yield "Decay the rate", next(filter(None, map(_with_enough_steps, _decaying(descent))), None)
    if descent.batch_size:
        yield "Use all rows in each step", _at_a_good_rate(descent.vary(batch_size=None))
    else:
        gentler = descent.vary(
            learning_rate=round_down(min(descent.rate / 10, descent.tolerance.widths.min()))
        )
        yield f"Use rate {exact(gentler.rate)}", _with_enough_steps(gentler)
    yield _plain_descent(descent)


def _less_decay(descent: Descent) -> Idea:
    milder = [other for other in _decaying(descent) if other.settings.decay < descent.settings.decay]
    mended = next(filter(None, map(_with_enough_steps, [*milder, descent.vary(decay=0)])), None)
    return "Use less decay", mended


def _decaying(descent: Descent) -> Iterator[Descent]:
    if descent.optimizer.is_adaptive:
        decays = [0.01, 0.1]
    else:  # the rate should tend to a few times 1 / (flattest curvature × step)
        rows = descent.batch_size or descent.design.rows
        flattest = descent.convention.gradient_factor(rows) * rows / descent.design.rows
        flattest *= descent.problem.valley.steepness[-1] ** 2
        decays = [min(descent.rate * flattest / (1 - descent.knobs.momentum) / 2, 1)]
    return (descent.vary(decay=round_down(decay)) for decay in decays)


def _plain_descent(descent: Descent) -> Idea:
    """The last resort, which can take a billion steps."""
    label = "Use plain descent" + " on all rows" * bool(descent.batch_size)
    if mended := _at_a_good_rate(descent.vary(**PLAIN)):
        return label, mended
    return f"{label}, standardized", _at_a_good_rate(descent.vary(**PLAIN, scaling="standard", start=None))


def _at_a_good_rate(descent: Descent) -> Descent | None:
    """The calm rate if it will do. A brisker one zigzags, but may fit in the steps or in their limit."""
    calm = _with_enough_steps(descent.vary(learning_rate=None))
    if descent.best_rate is None or (calm and calm.steps == descent.steps):
        return calm
    brisk = _with_enough_steps(descent.vary(learning_rate=brisk_rate(descent.best_rate)))
    return brisk if brisk and (calm is None or brisk.steps <= max(descent.steps, calm.steps / 3)) else calm


def _with_enough_steps(descent: Descent) -> Descent | None:
    descent = descent.vary(steps=min(descent.steps, _affordable_steps(descent)))
    needed = forecast(descent) if descent.can_jump else _steps_by_trial(descent)
    if needed is None or needed > descent.max_steps:
        return None
    if needed > descent.steps:
        descent = descent.vary(steps=min(math.ceil(round_up(needed)), descent.max_steps))
    return descent if judge(descent) == "converged" else None


def _affordable_steps(descent: Descent) -> int:
    """A trial must be quick, however long the run itself took."""
    return (
        min(descent.max_steps, TRIAL_ROWS // descent.batch_size) if descent.batch_size else descent.max_steps
    )


def _steps_by_trial(descent: Descent) -> int | None:
    """Run a method that must loop for longer and longer, while it shows promise."""
    longer = [steps for steps in TRIAL_STEPS if descent.steps < steps <= _affordable_steps(descent)]
    for steps in [descent.steps, *longer]:
        trial = descent.vary(steps=steps)
        if trial.converged_from is not None:
            return trial.converged_from
        if steps >= TRIAL_STEPS[-2] and not abs(trial.tolerance.misses(trial.at([steps]))).max() < 30:
            break
    return None


def _remedy(label: str, before: Descent, after: Descent) -> Remedy:
    old, new = vars(before.settings), vars(after.settings)
    changes = {name: value for name, value in new.items() if value != old[name]}
    unused = [name for name in before.knobs._fields if name not in after.optimizer.defaults]
    changes |= {name: None for name in unused if old[name] is not None}  # `descend` would refuse them
    return Remedy(label, {**changes, "learning_rate": after.rate})

"""What a lesson asks the student to do, and whether a run has done it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

from gdviz.course.hints import hint_for
from gdviz.descent import Descent
from gdviz.explain.verdict import Verdict, judge, late_loss
from gdviz.text import counted, number

CRAWL = 0.02  # of the best rate


@dataclass(frozen=True)
class Task:
    text: str  # in HTML, as is `done`
    change: tuple[str, ...]  # the settings that the student may change
    goals: dict[str, Any]  # each kind in GOALS that applies, with its value
    done: str = ""  # said once all goals are met

    @property
    def outdates_a_rate(self) -> bool:
        """The student may change what a rate means, but may not pick another to suit."""
        return "learning_rate" not in self.change and bool(
            {"scaling", "optimizer", "loss", "degree"} & {*self.change}
        )

    def shortfall(self, descent: Descent) -> str | None:
        """A sentence on the first goal that the run misses, or None if the task is done."""
        misses = (GOALS[kind].shortfall(descent, value) for kind, value in self.goals.items())
        miss = next(filter(None, misses), None)
        is_crawling = descent.steps and descent.method.rate < CRAWL * (descent.best_rate or 0)
        if miss and "learning_rate" in self.change and is_crawling and "share_of_limit" not in self.goals:
            return f"{miss} The rate could be far higher." if judge(descent) == "unfinished" else miss
        return miss


@dataclass(frozen=True)
class Goal:
    shortfall: Callable[[Descent, Any], str | None]
    accepts: Callable[[Any], bool]
    expects: str  # what it accepts, in words


def _loss_within(descent: Descent, share: float) -> str | None:
    return _too_high("The loss", float(descent.objective.loss(descent.path.end)), descent, share)


def _late_loss_within(descent: Descent, share: float) -> str | None:
    return _too_high("Late in the run, the loss", late_loss(descent.path), descent, share)


def _too_high(what: str, loss: float, descent: Descent, share: float) -> str | None:
    aim = descent.objective.least_loss + max(
        share * descent.objective.least_loss, descent.path.tolerance.most_excess
    )
    return None if loss <= aim else _with_hint(descent, _bring_down(what, loss, aim))


def _bring_down(what: str, loss: float, aim: float) -> str:
    now = f"is {number(loss)}" if math.isfinite(loss) else "has overflowed"
    return f"{what} {now}: bring it below {number(aim)}."


def _with_hint(descent: Descent, advice: str) -> str:
    return f"{hint_for(descent, judge(descent))} {advice}" if descent.steps else advice


def _verdict(descent: Descent, wanted: Verdict) -> str | None:
    verdict = judge(descent)
    return None if verdict == wanted else hint_for(descent, verdict, wanted)


def _converged_by(descent: Descent, step: int) -> str | None:
    arrival = descent.path.converged_from
    if arrival is None:
        return hint_for(descent, judge(descent))
    return None if arrival <= step else f"Descent arrives at step {arrival:,}. Make it {step:,} or sooner."


def _share_of_limit(descent: Descent, shares: list[float]) -> str | None:
    if not descent.max_rate:
        return "This method has no fixed limit to its rate."
    share = round(descent.method.rate / descent.max_rate, 12)  # the limit itself carries round-off
    if share < shares[0]:
        return "Try a higher rate."
    return None if share < shares[1] else _with_hint(descent, "Try a lower rate.")


def _held_loss_below(descent: Descent, aim: float) -> str | None:
    if not descent.settings.holdout:
        return "No rows are held out."
    loss = float(descent.objective.holdout_loss(descent.path.end))
    return None if loss < aim else _bring_down("The loss on the held-out rows", loss, aim)


def _zero_slopes(descent: Descent, wanted: int) -> str | None:
    zeros = int((descent.path.end[descent.objective.is_slope] == 0).sum())
    return None if zeros == wanted else f"Descent ends with {counted(zeros, 'slope')} at zero, not {wanted}."


def _is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_amount(value: Any) -> bool:
    return type(value) in (int, float) and value >= 0


def _is_range(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(map(_is_amount, value)) and value[0] < value[1]


GOALS = {
    "loss_within": Goal(_loss_within, _is_amount, "a share such as 0.05"),
    "late_loss_within": Goal(_late_loss_within, _is_amount, "a share such as 0.05"),
    "verdict": Goal(_verdict, get_args(Verdict).__contains__, f"one of {', '.join(get_args(Verdict))}"),
    "converged_by": Goal(_converged_by, _is_count, "a number of steps"),
    "share_of_limit": Goal(_share_of_limit, _is_range, "two rising shares, such as [0.5, 1]"),
    "held_loss_below": Goal(_held_loss_below, _is_amount, "a loss such as 0.5"),
    "zero_slopes": Goal(_zero_slopes, _is_count, "a number of slopes"),
}

"""Judging a run: converged, unfinished, diverging, noisy, overfitting or separable."""

from typing import Literal

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.rates import settling_limit
from gdviz.core.sampling import late_steps
from gdviz.descent import Descent
from gdviz.explain.held_out import has_turned_up

Verdict = Literal["converged", "unfinished", "diverging", "noisy", "overfitting", "separable"]

FEWEST_STEPS = 40  # a shorter run shows no pattern


def judge(descent: Descent) -> Verdict:
    if not descent.objective.has_answer:
        return "separable"
    if _diverges(descent):
        return "diverging"
    if has_turned_up(descent):
        return "overfitting"
    if descent.path.converged_from is not None:
        return "converged"
    return "noisy" if _hovers(descent) else "unfinished"


def forecast(descent: Descent) -> int | None:
    """The steps that it takes to reach the answer for good. Only a path that jumps is known past its end."""
    visits = [] if _diverges(descent) else descent.path.visits()
    return next((visit.arrival for visit in visits if visit.departure is None), None)


@np.errstate(over="ignore")
def late_loss(descent: Descent) -> float:
    """The average over the second half of the run."""
    return float(descent.objective.loss(descent.path.at(late_steps(descent.steps))).mean())


def is_mostly_noise(descent: Descent) -> bool:
    """On all rows, the same steps end much closer to the answer."""
    if not descent.method.batch_size:
        return False
    return _is_much_closer(_on_all_rows(descent), descent) if _can_compare(descent) else _jitters(descent)


def is_slowed_by_decay(descent: Descent) -> bool:
    """Noise aside, the same steps without decay end much closer."""
    if not descent.method.decay or descent.steps < FEWEST_STEPS or is_mostly_noise(descent):
        return False
    if not _can_compare(descent):
        return False
    return _is_much_closer(_on_all_rows(descent).vary(decay=0), descent)


def cannot_settle(descent: Descent) -> bool:
    """The rate is too high for the curvature at the exact answer, which therefore repels descent."""
    limit = settling_limit(descent.objective, descent.method)
    return limit is not None and descent.method.rate > limit


def _diverges(descent: Descent) -> bool:
    """Where no stable limit is known, only what the run has shown counts."""
    objective, method = descent.objective, descent.method
    if descent.max_rate:
        return method.rate >= descent.max_rate * (1 - 1e-12)  # at the limit it bounces for ever
    if descent.safe_rate and method.rate < descent.safe_rate:
        return False
    if cannot_settle(descent):
        return True
    if not np.isfinite(late := late_loss(descent)):
        return True
    if late <= 2 * max(float(objective.loss(descent.start)), objective.null_loss):
        return False
    if method.optimizer.is_adaptive:  # its first steps may be too long, and yet shrink
        return descent.steps >= FEWEST_STEPS and not _is_closing_in(descent)
    return not (method.decay and _is_closing_in(descent))


def _hovers(descent: Descent) -> bool:
    """In the second half of the run, it jitters around the answer and gets no closer."""
    optimizer = descent.method.optimizer
    if descent.method.decay or optimizer.steps_shrink or descent.steps < FEWEST_STEPS:
        return False
    if not optimizer.is_adaptive:
        return is_mostly_noise(descent)
    if descent.path.visits():
        return True  # it was there and is thrown out again, as Adam is from time to time
    return _jitters(descent)


def _jitters(descent: Descent) -> bool:
    later = _late_misses(descent)[1]
    is_centred = abs(later.mean(axis=0)) <= 1 + 2 * later.std(axis=0)
    return bool(is_centred.all() and not _is_closing_in(descent))


def _can_compare(descent: Descent) -> bool:
    """Logistic steps on all rows may be past the limit, where those on batches are not."""
    return descent.steps <= descent.vary(batch_size=None, steps=0).max_steps


def _on_all_rows(descent: Descent) -> Descent:
    """The run without the noise of its batches, at the same pace."""
    method = descent.method
    share = 1 if method.optimizer.is_adaptive else descent.objective.batch_share(method.batch_size)
    return descent.vary(batch_size=None, learning_rate=max(share * method.rate, 1e-200))


def _is_much_closer(one: Descent, other: Descent) -> bool:
    near, far = (np.mean(np.vstack(_late_misses(descent)) ** 2) for descent in (one, other))
    return bool(near < far / 4)


def _is_closing_in(descent: Descent) -> bool:
    earlier, later = _late_misses(descent)
    return bool(np.mean(later**2) < 0.5 * np.mean(earlier**2))


def _late_misses(descent: Descent) -> list[Floats]:
    """Over the third and the last quarter of the run."""
    misses = descent.path.tolerance.misses(descent.path.at(late_steps(descent.steps)))
    return np.array_split(misses.clip(-1e150, 1e150), 2)

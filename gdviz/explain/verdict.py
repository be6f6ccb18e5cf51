"""Judging a run: converged, unfinished, diverging, noisy, overfitting or separable."""

from typing import Literal

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.blow_up import loss_at_outset
from gdviz.core.method import Method
from gdviz.core.objective import Objective
from gdviz.core.path import Path
from gdviz.core.rates import safe_limit, settling_limit, stable_limit
from gdviz.core.sampling import late_steps
from gdviz.descent import Descent
from gdviz.explain.held_out import has_turned_up

Verdict = Literal["converged", "unfinished", "diverging", "noisy", "overfitting", "separable"]

FEWEST_STEPS = 40  # a shorter run shows no pattern


def judge(descent: Descent) -> Verdict:
    if not descent.objective.has_answer:
        return "separable"
    if _diverges(descent.path):
        return "diverging"
    if has_turned_up(descent.path):
        return "overfitting"
    if descent.path.converged_from is not None:
        return "converged"
    return "noisy" if _hovers(descent) else "unfinished"


def forecast(descent: Descent) -> int | None:
    """The steps that it takes to reach the answer for good. Only a path that jumps is known past its end."""
    visits = [] if _diverges(descent.path) else descent.path.visits()
    return next((visit.arrival for visit in visits if visit.departure is None), None)


@np.errstate(over="ignore")
def late_loss(path: Path) -> float:
    """The average over the second half of the run."""
    return float(path.objective.loss(path.at(late_steps(path.steps))).mean())


def is_mostly_noise(descent: Descent) -> bool:
    """On all rows, the same steps end much closer to the answer."""
    if not descent.method.batch_size:
        return False
    return (
        _is_much_closer(_on_all_rows(descent), descent) if _can_compare(descent) else _jitters(descent.path)
    )


def is_slowed_by_decay(descent: Descent) -> bool:
    """Noise aside, the same steps without decay end much closer."""
    if not descent.method.decay or descent.steps < FEWEST_STEPS or is_mostly_noise(descent):
        return False
    if not _can_compare(descent):
        return False
    return _is_much_closer(_on_all_rows(descent).vary(decay=0), descent)


def cannot_settle(objective: Objective, method: Method) -> bool:
    """The rate is too high for the curvature at the exact answer, which therefore repels descent."""
    limit = settling_limit(objective, method)
    return limit is not None and method.rate > limit


def _diverges(path: Path) -> bool:
    """Where no stable limit is known, only what the run has shown counts."""
    objective, method = path.objective, path.method
    if limit := stable_limit(objective, method):
        return method.rate >= limit * (1 - 1e-12)  # at the limit it bounces for ever
    if method.rate < (safe_limit(objective, method) or 0):
        return False
    if cannot_settle(objective, method):
        return True
    if not np.isfinite(late := late_loss(path)):
        return True
    if late <= 2 * loss_at_outset(objective, path.start):
        return False
    if method.optimizer.is_adaptive:  # its first steps may be too long, and yet shrink
        return path.steps >= FEWEST_STEPS and not _is_closing_in(path)
    return not (method.decay and _is_closing_in(path))


def _hovers(descent: Descent) -> bool:
    """In the second half of the run, it jitters around the answer and gets no closer."""
    optimizer = descent.method.optimizer
    if descent.method.decay or optimizer.steps_shrink or descent.steps < FEWEST_STEPS:
        return False
    if not optimizer.is_adaptive:
        return is_mostly_noise(descent)
    if descent.path.visits():
        return True  # it was there and is thrown out again, as Adam is from time to time
    return _jitters(descent.path)


def _jitters(path: Path) -> bool:
    later = _late_misses(path)[1]
    is_centred = abs(later.mean(axis=0)) <= 1 + 2 * later.std(axis=0)
    return bool(is_centred.all() and not _is_closing_in(path))


def _can_compare(descent: Descent) -> bool:
    """Steps that read all rows may be past the limit, where those on batches are not."""
    return descent.steps <= descent.vary(batch_size=None, steps=0).max_steps


def _on_all_rows(descent: Descent) -> Descent:
    """The run without the noise of its batches, at the same pace."""
    method = descent.method
    share = 1 if method.optimizer.is_adaptive else descent.objective.batch_share(method.batch_size)
    return descent.vary(batch_size=None, learning_rate=max(share * method.rate, 1e-200))


def _is_much_closer(one: Descent, other: Descent) -> bool:
    near, far = (np.mean(np.vstack(_late_misses(each.path)) ** 2) for each in (one, other))
    return bool(near < far / 4)


def _is_closing_in(path: Path) -> bool:
    earlier, later = _late_misses(path)
    return bool(np.mean(later**2) < 0.5 * np.mean(earlier**2))


def _late_misses(path: Path) -> list[Floats]:
    """Over the third and the last quarter of the run."""
    misses = path.tolerance.misses(path.at(late_steps(path.steps)))
    return np.array_split(misses.clip(-1e150, 1e150), 2)

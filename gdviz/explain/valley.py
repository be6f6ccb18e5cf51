"""The valley of the loss, in words and in shares."""

import numpy as np

from gdviz import limits
from gdviz.core.arrays import Floats
from gdviz.core.path import Path
from gdviz.descent import Descent
from gdviz.explain.causes import slow_terms
from gdviz.explain.side_trial import side_trial, standardized
from gdviz.explain.trials import near_best_rate
from gdviz.explain.wording import term_names
from gdviz.text import counted, number, number_below


def shares_left(path: Path) -> Floats:
    """Along each direction, steepest first, the share of the distance that is left at the end."""
    left = path.shares_left()
    return np.where(np.isnan(left), np.inf, abs(left))


def share_text(left: float) -> str:
    if left > 1:
        return "growing"
    return "all" if left < 5e-4 else f"{number(100 * (1 - left), 3 if left < 0.9 else 2)}%"


def describe(descent: Descent) -> list[str]:
    objective = descent.objective
    condition = objective.condition_number
    sentences = [
        "The loss is a valley that curves more in some directions than in others.",
        f"Its condition number, the steepest curvature over the flattest, is {number(condition, 3)}.",
    ]
    if not objective.has_answer:
        return [
            "The loss has no lowest point: it falls for ever as the weights grow, and ever more gently.",
            f"At zero, its steepest curvature over its flattest is {number(condition, 3)}.",
        ]
    if not objective.loss_function.is_quadratic:
        sentences.append(
            "That holds at the exact answer: the curvature of this loss changes from place to place."
        )
    if descent.settings.l1:
        sentences.append("The l1 penalty adds no curvature, but a crease wherever a slope is zero.")
    if descent.settings.l2:
        sentences.append(
            f"The l2 penalty adds {number(2 * descent.settings.l2, 3)} to the curvature of every slope."
        )
    if descent.safe_rate and not descent.max_rate:
        sentences.append(f"Below a rate of {number_below(descent.safe_rate)}, every step lowers the loss.")
    if descent.max_rate:
        sentences.append(f"The steepest direction caps the rate at {number_below(descent.max_rate)}.")
    left, slow = shares_left(descent.path)[-1], term_names(objective, slow_terms(objective))
    if left <= 1:
        verb = "closes" if descent.steps == 1 else "close"
        closes = f"{counted(descent.steps, 'step')} {verb} {share_text(left)}"
        sentences.append(f"Along the flattest, which is mostly {slow}, {closes} of the distance.")
    standard = standardized(descent)
    if standard and (lower := standard.objective.condition_number) < condition / 1.1:
        sentences.append(f"Standardizing brings the condition number to {number(lower, 3)}.")
    return sentences


def before_and_after_scaling(descent: Descent) -> tuple[Descent, Descent] | None:
    """One of the two is the run itself. The other starts from the same line, at a good rate."""
    is_standardized = descent.settings.scaling.startswith("standard")
    scaling = "none" if is_standardized else "standard"
    other = side_trial(descent, scaling=scaling, start=None, learning_rate=None)
    if other is None:
        return None
    start = descent.objective.units.convert(descent.start, other.objective.units)
    start = start.clip(-limits.LARGEST_VALUE, limits.LARGEST_VALUE)
    if (other := side_trial(other, start=start, learning_rate=None)) is None:
        return None
    if other.best_rate and other.path.converged_from is None:
        other = other.vary(learning_rate=near_best_rate(other.best_rate))
    return (other, descent) if is_standardized else (descent, other)

"""Changes that make a run converge, or predict better. Each is offered only after it has been run."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gdviz import limits
from gdviz.core.optimizers import PARAMETERS
from gdviz.core.rounding import round_down
from gdviz.descent import Descent
from gdviz.explain.causes import slow_terms, strong_penalty
from gdviz.explain.held_out import is_worse_ahead
from gdviz.explain.regularizing import against_overfitting, penalty_for_separable, predicts_no_worse
from gdviz.explain.side_trial import standardized
from gdviz.explain.trials import (
    PLAIN,
    Idea,
    at_a_good_rate,
    method_change,
    varied,
    with_enough_steps,
    with_momentum,
)
from gdviz.explain.verdict import Verdict, is_slowed_by_decay
from gdviz.explain.wording import term_names
from gdviz.text import counted, exact, number


@dataclass(frozen=True)
class Remedy:
    label: str
    changes: dict[str, Any]  # keywords for `descend`


def find_remedies(descent: Descent, verdict: Verdict) -> list[Remedy]:
    remedies: list[Remedy] = []
    for label, mended in _ideas(descent, verdict):
        remedy = mended and _remedy(label, descent, mended)
        if remedy and all(remedy.changes != other.changes for other in remedies):
            remedies.append(remedy)
        if len(remedies) == 3:
            break
    return remedies


def _ideas(descent: Descent, verdict: Verdict) -> Iterator[Idea]:
    if verdict == "converged":
        return
    if verdict == "separable":
        yield penalty_for_separable(descent)
    if verdict in ("separable", "overfitting") or (verdict == "unfinished" and is_worse_ahead(descent.path)):
        yield from against_overfitting(descent)
        return
    ideas = _against_noise(descent) if verdict == "noisy" else _against_the_rate(descent, verdict)
    is_mended = False
    for label, mended in ideas:
        # A noisy run is at the answer already, and how well its last step predicts is luck.
        if mended and (verdict in ("diverging", "noisy") or predicts_no_worse(mended, descent)):
            is_mended = True
            yield label, mended
    if not is_mended:  # the exact answer may itself overfit
        yield from against_overfitting(descent)


def why_none(descent: Descent) -> str:
    """The reason, for a run that no remedy mends."""
    if descent.settings.holdout:
        return "None of the changes that were tried converges without overfitting or predicting worse."
    best = (
        varied(descent, **PLAIN, scaling="standard", start=None) if descent.objective.is_quadratic else None
    )
    if best is None:
        return "None of the changes that were tried converges within the steps that a trial may take."
    no_way = f"No setting that was tried gets there within {counted(limits.MAX_STEPS, 'step')}"
    if cause := strong_penalty(best.objective):
        return f"{no_way}, as {cause.fact}. Lower l2."
    lower_degree = ", or lower the degree" if descent.settings.degree > 1 else ""
    slow = term_names(best.objective, slow_terms(best.objective))
    return (
        f"{no_way}. Even standardized, {slow} are so nearly collinear that the valley is "
        f"{number(best.objective.condition_number, 2)} times flatter than it is steep. "
        f"Remove one of them{lower_degree}."
    )


def _against_the_rate(descent: Descent, verdict: Verdict) -> Iterator[Idea]:
    if verdict == "unfinished" and is_slowed_by_decay(descent):
        yield _less_decay(descent)
    standard = standardized(descent)
    if standard and standard.objective.condition_number < descent.objective.condition_number / 2:
        yield f"Standardize the features{_moves_the_answer(descent)}", at_a_good_rate(standard)
    longer = with_enough_steps(descent) if verdict == "unfinished" else None
    retuned = at_a_good_rate(descent)
    if retuned and (not longer or retuned.steps <= max(descent.steps, longer.steps / 3)):
        yield _another_rate(descent, retuned)
    if longer and longer.steps > descent.steps:
        yield f"Run {counted(longer.steps, 'step')}", longer
    if (
        verdict == "diverging"
        and (averaged := descent.objective.loss_function.averaged_form) != descent.settings.loss
    ):
        penalty = {name: size / descent.design.rows for name, size in vars(descent.objective.penalty).items()}
        label = "Average the loss and the penalty" if descent.objective.penalty else "Average the loss"
        yield label, with_enough_steps(varied(descent, loss=averaged, **penalty))
    if not descent.method.is_plain:
        yield _plain_descent(descent)
    if not descent.objective.is_quadratic:  # with no jump to a billion steps, a long valley needs momentum
        yield _another_method(descent, with_momentum(descent))


def _moves_the_answer(descent: Descent) -> str:
    """A penalty acts on the slopes in scaled units."""
    return " (a new penalized answer)" if descent.objective.penalty else ""


def _against_noise(descent: Descent) -> Iterator[Idea]:
    yield "Decay the rate", next(filter(None, map(with_enough_steps, _decaying(descent))), None)
    if descent.method.batch_size:
        yield "Use all rows in each step", at_a_good_rate(varied(descent, batch_size=None))
    else:
        gentler = round_down(min(descent.method.rate / 10, descent.path.tolerance.widths.min()))
        yield _another_rate(descent, with_enough_steps(varied(descent, learning_rate=gentler)))
    yield _plain_descent(descent)


def _less_decay(descent: Descent) -> Idea:
    milder = [other for other in _decaying(descent) if other.settings.decay < descent.settings.decay]
    mended = next(filter(None, map(with_enough_steps, [*milder, descent.vary(decay=0)])), None)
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
    """The last resort, which for OLS and ridge can take a billion steps."""
    if mended := at_a_good_rate(varied(descent, **PLAIN)):
        return _another_method(descent, mended)
    standard = varied(descent, **PLAIN, scaling="standard", start=None)
    label, mended = _another_method(descent, at_a_good_rate(standard))
    return f"{label}, standardized{_moves_the_answer(descent)}", mended


def _another_method(descent: Descent, mended: Descent | None) -> Idea:
    method = mended and method_change(descent, mended)
    return f"Use {method}", mended if method else None


def _another_rate(descent: Descent, mended: Descent | None) -> Idea:
    if mended is None or mended.method.rate == descent.method.rate:
        return "", None
    steps = "" if mended.steps == descent.steps else f" for {counted(mended.steps, 'step')}"
    return f"Use rate {exact(mended.method.rate)}{steps}", mended


def _remedy(label: str, before: Descent, after: Descent) -> Remedy:
    old, new = vars(before.settings), vars(after.settings)
    changes = {name: value for name, value in new.items() if value != old[name]}
    unused = [name for name in PARAMETERS if name not in after.method.optimizer.parameters]
    changes |= {name: None for name in unused if old[name] is not None}  # `descend` would refuse them
    return Remedy(label, {**changes, "learning_rate": after.method.rate})

"""The verdict in plain sentences, with the run's own numbers."""

import numpy as np

from gdviz.core.loop import decayed
from gdviz.core.objective import Objective
from gdviz.core.path import Path
from gdviz.core.rates import best_rate, settling_limit, stable_limit
from gdviz.core.sampling import late_steps
from gdviz.data.classes import Classes
from gdviz.descent import Descent
from gdviz.explain import held_out
from gdviz.explain.causes import cause_beyond_scaling
from gdviz.explain.distance import can_be_compared, what_is_off
from gdviz.explain.side_trial import standardized
from gdviz.explain.two_values import two_values
from gdviz.explain.verdict import Verdict, cannot_settle, is_mostly_noise, is_slowed_by_decay, late_loss
from gdviz.text import count, counted, exact, listed, number, number_below, quoted

HEADLINES: dict[Verdict, str] = {
    "converged": "Converged.",
    "unfinished": "Not there yet.",
    "diverging": "Diverging.",
    "noisy": "Noisy.",
    "overfitting": "Overfitting.",
    "separable": "No finite answer.",
}


def headline(path: Path, verdict: Verdict) -> str:
    is_early = verdict == "unfinished" and path.steps and held_out.is_worse_ahead(path)
    return "Stopped early." if is_early else HEADLINES[verdict]


def explain(descent: Descent, verdict: Verdict, steps_needed: int | None) -> str:
    """What follows the headline."""
    path, design = descent.path, descent.design
    if verdict == "separable":
        return " ".join(filter(None, [_no_minimum(path, design.classes), held_out.unseen_levels(design)]))
    if verdict == "converged":
        sentences = [_converged(path), _zeros(path), _zigzag(path), held_out.held_out_loss(path)]
    elif verdict == "overfitting":
        sentences = [held_out.overfitting(path)]
    elif verdict == "unfinished" and held_out.is_worse_ahead(path):
        sentences = [_unfinished(path), held_out.worse_ahead(path)]
    elif verdict == "unfinished":
        sentences = [_unfinished(path), _outlook(descent, steps_needed), _zigzag(path)]
    else:
        sentences = [_diverging(path) if verdict == "diverging" else _noisy(path)]
    sentences += [_collinear(path), held_out.unseen_levels(design), two_values(design)]
    return " ".join(filter(None, sentences))


def term_names(objective: Objective, terms: list[int]) -> str:
    return listed(
        [quoted(objective.terms[term]) if objective.is_slope[term] else "the intercept" for term in terms]
    )


def _converged(path: Path) -> str:
    matches = "the fitted values match" if _compares_fits(path) else "every coefficient matches"
    since = (
        f"From step {path.converged_from:,} of {path.steps:,}"
        if path.converged_from
        else "From the very start"
    )
    return f"{since}, {matches} {path.objective.answer}."


def _zeros(path: Path) -> str:
    """Those that l1 has set to zero both in the exact answer and at the last step."""
    objective = path.objective
    terms = np.flatnonzero(objective.is_slope & (path.exact == 0) & (path.end == 0)).tolist()
    if not objective.penalty.l1 or not terms:
        return ""
    return f"The penalty holds {term_names(objective, terms)} at exactly zero."


def _no_minimum(path: Path, classes: Classes | None) -> str:
    objective, halfway = path.objective, int(late_steps(path.steps)[0])
    why = objective.loss_function.why_no_minimum(
        objective.least_loss, quoted(classes.positive) if classes else ""
    )
    began, ended = np.hypot.reduce(path.at([halfway, path.steps]), axis=1).tolist()
    if not began < ended < np.inf:
        return why
    units = "" if objective.units.scaling == "none" else " in scaled units"
    return (
        f"{why} Since step {halfway:,} their length{units} has grown from {number(began)} to {number(ended)}."
    )


def _unfinished(path: Path) -> str:
    steps, thetas = path.samples
    began, midway, ended = path.objective.loss(thetas[[0, int(np.searchsorted(steps, path.steps // 2)), -1]])
    looks_flat = path.steps >= 20 and ended < began and abs(midway - ended) < 0.02 * (began - ended)
    flat = " the loss looks flat, but" if looks_flat else ","
    return f"After {counted(path.steps, 'step')}{flat} {what_is_off(path)}."


def _outlook(descent: Descent, steps_needed: int | None) -> str:
    method = descent.method
    if steps_needed and steps_needed < 10**6:
        return f"It would take {counted(steps_needed, 'step')}."
    if descent.jumps:
        length = (
            f"about {count(steps_needed)}" if steps_needed else f"more than {count(descent.path.horizon)}"
        )
        return f"It would take {length} steps{_why_so_long(descent)}."
    if descent.safe_rate and method.rate >= descent.safe_rate:
        return f"Only a rate below {number_below(descent.safe_rate)} is sure to get there."
    if is_slowed_by_decay(descent):
        last_rate = number(decayed(method.rate, method.decay, descent.steps), 2)
        return f"The decay has cut the rate to {last_rate}, which has slowed descent on the way."
    if method.decay and is_mostly_noise(descent):
        return "What is left is mostly the noise of the batches, which shrinks as the rate decays."
    return ""


def _why_so_long(descent: Descent) -> str:
    """The steps grow with two factors: the condition number, and how far the rate is below its limit."""
    objective = descent.objective
    caution = 2 / objective.curvatures[0] / descent.method.rate
    if caution > objective.condition_number:
        return f", as the rate is {number(caution, 2)} times smaller than the stable limit"
    standard = standardized(descent)
    cause = standard and cause_beyond_scaling(objective, standard.objective)
    return f", as {cause.fact}" if cause else ""


def _diverging(path: Path) -> str:
    objective, method = path.objective, path.method
    rate, limit = exact(method.rate), stable_limit(objective, method)
    began, ended = objective.loss(path.at([0, path.steps]))
    if limit is None and cannot_settle(objective, method):
        settles = number_below(settling_limit(objective, method) or 0)
        outcome = "Descent cannot come to rest." if np.isfinite(ended) else "The numbers have overflowed."
        return (
            f"The rate {rate} is too high. Close to {objective.answer}, any rate above {settles} "
            f"overshoots more with each step. {outcome}"
        )
    if limit is None:
        batches = " for these batches" if method.batch_size else ""
        return f"The rate {rate} is too high{batches}. {_growth(path)}"
    if method.rate <= limit * (1 + 1e-12):
        return f"The rate {rate} is exactly the stable limit, so descent bounces across the valley for ever."
    if not np.isfinite(ended):
        outcome = "The numbers have overflowed."
    elif ended > 1.01 * began:
        outcome = f"The loss has grown from {number(began)} to {number(ended)}."
    else:
        outcome = "It has not blown up yet, but it will."
    return (
        f"The rate {rate} is above the stable limit of {number_below(limit)}, "
        f"so each step overshoots more than the last. {outcome}"
    )


def _growth(path: Path) -> str:
    began, late = float(path.objective.loss(path.start)), late_loss(path)
    if not np.isfinite(late):
        return "The numbers have overflowed."
    hope = " The decay is lowering the rate, so a longer run may come back." if path.method.decay else ""
    return f"The loss began at {number(began)}, and averages {number(late)} in the second half.{hope}"


def _noisy(path: Path) -> str:
    answer, method = path.objective.answer, path.method
    cause = f"{method.optimizer.label}'s steps do not shrink as it gets close"
    if not method.batch_size and (visits := path.visits()):
        arrival, departure = visits[0].arrival, visits[0].departure
        assert departure  # or it would have converged
        is_thrown = "is thrown" if departure <= path.steps else "would be thrown"
        return f"{cause}: it reaches {answer} at step {arrival:,}, but {is_thrown} out at step {departure:,}."
    if method.batch_size:
        cause = f"Each batch of {counted(method.batch_size, 'row')} pulls its own way"
    return (
        f"{cause}, so descent hovers around {answer} and more steps will not help. Now {what_is_off(path)}."
    )


def _zigzag(path: Path) -> str:
    objective, method = path.objective, path.method
    overshoots_from = 1 / objective.curvatures[0]
    if not best_rate(objective, method) or not path.steps or method.rate <= 1.05 * overshoots_from:
        return ""
    return f"It zigzags, because any rate above {number(overshoots_from, 3)} overshoots the valley floor."


def _compares_fits(path: Path) -> bool:
    """It may end at another of many answers, or is seen to be heading for one."""
    may_end_elsewhere = path.method.optimizer.is_adaptive or bool(path.objective.penalty.l1)
    return bool(path.objective.collinear.any()) and (may_end_elsewhere or not can_be_compared(path).all())


def _collinear(path: Path) -> str:
    objective = path.objective
    terms = np.flatnonzero(objective.collinear).tolist()
    if not terms:
        return ""
    names, way = term_names(objective, terms), path.exact - path.start
    leaves_out = "this one leaves out the later terms, as R does"
    is_nearest = np.linalg.norm(way - objective.visible(way)) <= 1e-6 * np.linalg.norm(way)
    shown = "this is the one nearest the start" if is_nearest else leaves_out
    if _compares_fits(path):
        shown = "only fitted values can be compared"
        if not is_nearest and objective.is_quadratic:
            shown = f"{leaves_out}, and {shown}"
    many = "OLS has many answers" if objective.is_ols else "the exact answer need not be unique"
    if objective.rows < len(objective.terms):
        return f"With fewer rows than terms, {many}: {shown}."
    return f"{names[0].upper()}{names[1:]} are collinear, so {many}: {shown}."

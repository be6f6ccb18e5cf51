"""Carrying settings over to a changed model. What the visitor chose stays, and any change is announced."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from gdviz.board.data import Data
from gdviz.course.experiment import Experiment
from gdviz.descent import Descent
from gdviz.losses import LOSSES
from gdviz.scenes.fit_view import PREDICTED
from gdviz.settings import Settings
from gdviz.text import exact, listed, quoted


def model_of(settings: Settings) -> tuple[object, ...]:
    """What is predicted, and from which terms."""
    classes = settings.predicts_classes, settings.positive
    return settings.target, settings.features, settings.degree, settings.intercept, *classes


@dataclass(frozen=True)
class Before:
    """The last run that worked."""

    settings: Settings
    terms: list[str]
    is_showpiece: bool = False  # it is the first screen, whose scaling the visitor did not choose


def carried_over(
    experiment: Experiment, data: Data, before: Before | None, may_change: Collection[str] = ()
) -> tuple[Experiment, Descent, list[str]]:
    """The experiment as it can be run, its run, and a notice for each setting that had to change.

    Another model ends a lesson, unless it differs only in what the task `may_change`.
    """
    settings, view, example = experiment.settings, experiment.view, experiment.example
    notices = []
    is_other_model = before is not None and model_of(before.settings) != model_of(
        replace(settings, **{name: getattr(before.settings, name) for name in may_change})
    )
    if before and before.is_showpiece and is_other_model and settings.scaling == before.settings.scaling:
        settings = replace(settings, scaling="standard", start=None)
        notices.append("Unlike the first example, this model is standardized and starts from zero.")
    if settings.predicts_classes and settings.scale_target:
        settings = replace(settings, scale_target=False)
        loss = LOSSES[settings.loss].in_a_sentence
        notices.append(f"The target is no longer scaled, as the {loss} needs it to stay 0 or 1.")
    model = data.run(replace(settings, steps=0, start=None))
    start, start_notices = _start(settings.start, list(model.terms), before)
    notices += start_notices
    steps = min(settings.steps, model.max_steps)
    if steps < settings.steps:
        notices.append(f"This method takes every step, so it stops at {steps:,} steps.")
    settings = replace(settings, steps=steps, start=start)
    run = data.run(settings)

    if is_other_model:
        example = None
    if before and before.settings != run.settings:
        view = replace(view, table_step=None)
    if before and view.pair and before.terms != list(run.terms):
        chosen = [term for place in view.pair for term in before.terms[place : place + 1]]
        pair = tuple(run.terms.index(term) for term in chosen if term in run.terms)
        view = replace(view, pair=pair if len(pair) == 2 else None)
    if view.feature not in (*settings.features, PREDICTED):
        view = replace(view, feature=None)
    return replace(experiment, settings=settings, view=view, example=example), run, notices


def still_on_auto(before: Settings, after: Settings, data: Data) -> Settings:
    """A remedy names its rate. If the visitor is on Auto and that gives the same rate, they stay on it."""
    if before.learning_rate is not None:
        return after
    auto = replace(after, learning_rate=None)
    return auto if data.run(auto).method.rate == after.learning_rate else after


def _start(
    start: tuple[float, ...] | None, terms: list[str], before: Before | None
) -> tuple[tuple[float, ...] | None, list[str]]:
    """Each term keeps its own value."""
    old_terms = before.terms if before else terms
    if start is None or (old_terms == terms and len(start) == len(terms)):
        return start, []
    if len(start) != len(old_terms):
        return None, [f"The start does not have {len(terms)} values, so it was passed over."]
    values, notices = dict(zip(old_terms, start, strict=True)), []
    if gone := [f"{exact(values[term])} for {quoted(term)}" for term in old_terms if term not in terms]:
        notices.append(f"The start no longer has {listed(gone)}.")
    if new := [quoted(term) for term in terms if term not in values]:
        notices.append(f"The start is 0 for {listed(new)}.")
    carried = tuple(values.get(term, 0.0) for term in terms)
    return carried if any(carried) else None, [" ".join(notices)] if notices else []

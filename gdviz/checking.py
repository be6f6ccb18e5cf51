"""The public interface for a loop of one's own: `check`, and the `Report` that it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from gdviz.adapter import descent_on
from gdviz.core.arrays import Floats
from gdviz.core.cost import Cost
from gdviz.core.scaling import SCALINGS
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.check.finding import Finding
from gdviz.explain.check.losses import check_losses
from gdviz.explain.check.printed import read_log
from gdviz.explain.check.scalings import other_scalings
from gdviz.explain.check.search import LARGE
from gdviz.explain.check.steps import Steps
from gdviz.explain.diagnosis import Diagnosis
from gdviz.figures.html import html_outcome
from gdviz.figures.plotly_figure import plotly_figure
from gdviz.losses import LOGISTIC
from gdviz.notebook.display import cell_html
from gdviz.scenes.overview import View
from gdviz.scenes.scene import Scene
from gdviz.scenes.your_path import your_path
from gdviz.settings import Settings
from gdviz.text import counted

if TYPE_CHECKING:
    import plotly.graph_objects as go

MAX_LOG_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class Report:
    verdict: str  # "correct", "bug" or "unclear"
    message: str
    causes: tuple[str, ...]
    wrong_terms: tuple[int, ...]  # positions, in the user's order
    first_wrong_step: int | None  # step k leads to history[k]
    learning_rate: float | None  # read from the steps, as a rate on the MSE or the logistic loss
    _finding: Finding = field(repr=False)

    @property
    def diagnosis(self) -> Diagnosis | None:
        """The verdict and remedies of a correct loop that `descend` can repeat."""
        return Diagnosis(self._finding.descent) if self._finding.is_same_run else None

    def scene(self) -> Scene:
        return your_path(self._finding, View())

    def figure(self) -> "go.Figure":
        """The animation of a correct run, with the logged path over it."""
        return plotly_figure(self.scene())

    def _repr_html_(self) -> str:
        verdict = html_outcome(self.verdict, f"{self.verdict.capitalize()}.", self.message)
        return cell_html(verdict, self.scene())


def check(
    X: Any,
    y: Any,
    history: Any = None,
    gradient: Callable[[Any], Any] | None = None,
    losses: Any = None,
    learning_rate: float | None = None,
) -> Report:
    """Say whether a loop is right, from the first that is given of `history`, `gradient` and `losses`.

    Args:
        X, y: The data as the loop saw it, so after any scaling. A column of ones is optional.
        history: The coefficients at each step, in the loop's own order.
        gradient: A function of the coefficients alone.
        losses: The loss at each step.
        learning_rate: The loop's own, which shows a wrong factor.
    """
    features, target = _numbers("X", X), _numbers("y", y)
    if target.shape != (len(features), 1):
        raise InputError(
            f"X has {counted(len(features), 'row')}, so y needs as many values, not {target.size:,}."
        )
    if not np.isfinite(features).all() or not np.isfinite(target).all():
        raise InputError(
            "X or y has a missing or infinite value, which makes every step nan. Drop those rows."
        )
    is_ones = (features == 1).all(axis=0)
    names = [str(name) for name in getattr(X, "columns", [f"x{j}" for j in range(len(is_ones))])]
    columns = [(name, column) for name, column in zip(names, features.T, strict=True) if (column != 1).any()]
    model, ones = _model(columns, target[:, 0], learning_rate), np.flatnonzero(is_ones).tolist()

    if history is not None:
        found = _steps(model, _numbers("The history", history), ones, learning_rate).conclude()
    elif gradient is not None:
        found = _check_function(model, gradient, ones, X, np.ndim(y) == 2)
    elif losses is not None:
        found = check_losses(model, _numbers("The losses", losses).ravel(), learning_rate)
    else:
        raise InputError("Give the loop's history, its gradient function or its losses.")
    facts = found.causes, found.wrong_terms, found.first_wrong_step, found.learning_rate
    return Report(found.verdict, found.message, *facts, found)


def check_printed(run: Descent, text: str) -> Finding | None:
    """For a log of a loop on the run's columns, however it scaled them. None if the text is not a log."""
    if len(text) > MAX_LOG_CHARACTERS:
        raise InputError(f"A log may have {MAX_LOG_CHARACTERS:,} characters. Its first 20 steps are enough.")
    numbers, losses = read_log(text)
    if numbers.size <= len(run.terms) + 1 and not losses.size:
        return None
    if not (loss := run.objective.loss_function).is_quadratic and loss != LOGISTIC:
        return Finding("unclear", f"gdviz cannot check the steps of a loop on the {loss.in_a_sentence}.", run)
    design, settings, width = run.design, run.settings, numbers.shape[1]
    model = _model(
        list(zip(design.terms, design.columns, strict=True)), design.y, run.method.rate, design.target
    )
    model = model.vary(scaling=settings.scaling, scale_target=settings.scale_target)
    checks: list[Callable[[Descent], Finding]] = []
    # A column without a label may be a loss: the only one, the first or the last.
    histories = [numbers[:, 1:], numbers[:, :-1]] if width == len(design.terms) + 2 else [numbers]
    histories = histories if width > 1 or width == len(design.terms) else []
    for history in histories:
        checks.append(partial(lambda thetas, model: _steps(model, thetas, []).conclude(), history))
    if width == 1 or not checks:
        column = (losses if losses.size else numbers)[:, 0]
        checks.insert(0, partial(check_losses, losses=column, rate=run.method.rate))

    findings: list[Finding] = []
    for scaling, check_on in product(_scalings(run, model, histories), checks):
        findings.append(check_on(model.vary(**scaling)))
        if _doubts(findings[-1]) == 0:
            break
    found = min(findings, key=_doubts)
    if found.verdict == "bug" and not found.causes:  # that needs the very X and y of the loop
        return replace(found, verdict="unclear", message=f"If it ran on these very data: {found.message}")
    theirs = found.descent.settings
    if (theirs.scaling, theirs.scale_target) == (settings.scaling, settings.scale_target):
        return found
    target = ", for the target too" if theirs.scale_target else ""
    return replace(found, message=f"{found.message} Its scaling is: {SCALINGS[theirs.scaling]}{target}.")


def _scalings(run: Descent, model: Descent, histories: list[Floats]) -> list[dict[str, Any]]:
    """The run's own and the others. If a search is slow, only the other that best fits the first move."""
    others, may_be_logistic = other_scalings(run.settings), np.isin(model.design.y, [0, 1]).all()
    if not (
        histories and may_be_logistic and Cost(LOGISTIC, run.design.rows, len(run.terms)).most_work > LARGE
    ):
        return [{}, *others]

    def alignment(scaling: dict[str, Any]) -> float:
        return max(_steps(model.vary(**scaling), history, []).alignment() for history in histories)

    return [{}, max(others, key=alignment)]


def _doubts(found: Finding) -> int:
    """Another scaling can pass for a penalty, or for a mistake with no name."""
    if found.verdict == "unclear" or not (found.verdict == "correct" or found.causes):
        return 3 if found.learning_rate is None else 2
    return int(bool(found.descent.settings.l2 or found.descent.settings.l1))


def _model(columns: list[tuple[str, Floats]], y: Floats, rate: float | None, target: str = "y") -> Descent:
    names = tuple(name for name, _ in columns)
    settings = Settings(f"({target})" if target in names else target, names, rate, steps=100, scaling="none")
    return descent_on(pd.DataFrame({**dict(columns), settings.target: y}), settings)


def _check_function(
    model: Descent, gradient: Callable[[Any], Any], ones: list[int], X: Any, has_columns: bool
) -> Finding:
    """Nothing says what the function takes, so it is offered each width and shape until one works."""
    convert, columns = getattr(X, "new_tensor", np.array), len(model.design.terms) + len(ones)
    failure = "it gave back another number of values than it was given"
    for width in [columns, columns + 1]:
        points = np.random.default_rng(0).normal(size=(width + 12, width))
        answers: list[Floats] = []
        for shape in [(width,), (width, 1)]:
            try:
                values = np.array([_flat(gradient(convert(point.reshape(shape)))) for point in points])
                answers += [values] if values.shape == points.shape and (has_columns or not answers) else []
            except Exception as error:
                failure = f"it raised {error!r}"
        if answers and not np.isfinite(answers[0]).all():
            return Finding(
                "unclear", "Your function gives nan or inf for coefficients near 1. Check a history.", model
            )
        if answers and not np.allclose(answers[0], answers[-1]):
            message = "Your function gives one answer for the shape (n,) and another for (n, 1)."
            return Finding("unclear", f"{message} Check a history of the loop itself.", model)
        if answers:
            return replace(_steps(model, points, ones, 1), gradients=answers[0]).conclude()
    raise InputError(f"The gradient must be a function of one array of coefficients, but {failure}.")


def _flat(values: Any) -> Floats:
    """One row of numbers, from arrays, tensors, or a nest of them such as (w, b)."""
    if hasattr(values, "detach"):
        values = values.detach().cpu().tolist()
    if isinstance(values, dict):
        values = list(values.values())
    if isinstance(values, list | tuple) and not all(isinstance(value, float | int) for value in values):
        return np.concatenate([_flat(part) for part in values])
    return np.asarray(values, dtype=float).ravel()


def _numbers(name: str, rows: Any) -> Floats:
    try:
        if isinstance(rows, list | tuple):
            return np.stack([_flat(row) for row in rows])
        return _flat(rows).reshape(len(rows), -1)
    except OverflowError:
        raise InputError(f"{name} holds a number too large for a float.") from None
    except (TypeError, ValueError):
        raise InputError(f"{name} must hold numbers, in one or more rows of one length.") from None


def _steps(model: Descent, history: Floats, ones: list[int], rate: float | None = None) -> Steps:
    """With each place that the intercept may have, or the two intercepts. X has ones at `ones`."""
    slopes, width = len(model.design.terms), history.shape[1]
    places: dict[int, list[tuple[int, ...]]] = {0: [()], 2: [(0, 1), (0, -1), (-2, -1)]}
    places[1] = [(place,) for place in [*ones, 0, slopes]]
    if width - slopes not in places or (width - slopes == 2 and not ones):
        has = f"{counted(slopes, 'slope')} and an intercept"
        raise InputError(f"Each entry has {counted(width, 'number')}, but the model has {has}.")
    found = []
    for intercepts in dict.fromkeys(places[width - slopes]):
        is_intercept = np.eye(width)[list(intercepts)].sum(axis=0)
        layout = np.eye(width)[:, is_intercept == 0]
        found.append(np.column_stack([is_intercept, layout]) if intercepts else layout)
    return Steps(model.vary(intercept=width > slopes), history, found, rate)

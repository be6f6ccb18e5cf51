"""The public interface: `descend`, and the `Run` that it returns."""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from gdviz.adapter import descent_on
from gdviz.cache import cached_property
from gdviz.core.arrays import Floats, Ints
from gdviz.core.library_calls import Equivalent
from gdviz.data.arrays import as_table
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.caption import caption, title
from gdviz.explain.diagnosis import Diagnosis
from gdviz.explain.equivalents import equivalents
from gdviz.explain.identify.search import Match, identify
from gdviz.export import tables
from gdviz.export.scripts import script
from gdviz.export.web_page import web_page
from gdviz.figures.plotly_figure import plotly_figure
from gdviz.figures.plotly_surface import surface_chart
from gdviz.notebook.display import run_html
from gdviz.race import Race, race_of
from gdviz.scenes import why
from gdviz.scenes.overview import View, overview
from gdviz.settings import Settings
from gdviz.text import quoted

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from gdviz.notebook.explorer import Explorer


class Run:
    """A descent beside the exact answer. Step k is the state after k updates; step 0 is the start."""

    def __init__(self, descent: Descent) -> None:
        self._descent = descent
        self.terms, self.rate, self.steps = descent.terms, descent.method.rate, descent.steps
        self.rows_used = descent.design.rows  # complete in the chosen columns, and not held out

    def __repr__(self) -> str:
        return f"Run({self._descent.settings})"

    def _repr_html_(self) -> str:
        return run_html(self._descent, self.diagnosis, View())

    def vary(self, **changes: Any) -> "Run":
        """The same columns under other keywords of `descend`."""
        return Run(self._descent.vary(**changes))

    def coefficients(self, step: int | None = None, units: str = "original") -> pd.DataFrame:
        """A row for each term, at `step` or at the end, in "original" or "scaled" units."""
        objective = self._descent.objective
        exact, gd = (
            objective.in_units(theta, units) for theta in (self._descent.path.answer, self._theta(step))
        )
        errors = objective.standard_errors(objective.units_named(units))
        return pd.DataFrame(
            np.column_stack([exact, gd, gd - exact, errors]),
            index=pd.Index(self.terms, name="term"),
            columns=["ols" if objective.is_ols else "exact", "gd", "difference", "std_error"],
        )

    def loss(self, step: int | None = None) -> float:
        """The loss that descent minimizes, with its penalty, over all rows used and in scaled units."""
        return float(self._descent.objective.loss(self._theta(step)))

    @property
    def holdout_rows(self) -> Ints:
        """The positions in the table of the rows that are held out."""
        return self._descent.design.holdout_rows

    def holdout_loss(self, step: int | None = None) -> float:
        """The same loss over the held-out rows, without the penalty."""
        if not self._descent.settings.holdout:
            raise InputError("This run holds out no rows. Give it a share, such as holdout=0.3.")
        return float(self._descent.objective.holdout_loss(self._theta(step)))

    def equivalents(self) -> dict[str, Equivalent]:
        """The calls of "scikit-learn" and "glmnet" that have the same penalty, on the scaled columns."""
        return equivalents(self._descent.objective)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        """Whether descent has reached the exact answer, why not, and what would mend it."""
        return Diagnosis(self._descent)

    def identify(self, text: str | Iterable[float]) -> list[Match]:
        """A list of the simplest program that would print the coefficients in `text`, or [] if none would."""
        if isinstance(text, Iterable) and not isinstance(text, str | bytes):
            text = " ".join(map(str, np.ravel(np.asarray(text))))
        return identify(self._descent, text)

    def figure(
        self,
        units: str = "original",
        feature: str | None = None,
        log_loss: bool = False,
        residuals: str = "sticks",
    ) -> "go.Figure":
        """The animation of the line, the loss and the path. Each frame is named by its step."""
        return plotly_figure(overview(self._descent, View(units, feature, log_loss, residuals=residuals)))

    def explore(
        self,
        units: str = "original",
        feature: str | None = None,
        log_loss: bool = False,
        residuals: str = "sticks",
    ) -> "Explorer":
        """The live picture, for a notebook. Its `run` is the one that has been dragged to."""
        from gdviz.notebook.explorer import Explorer  # anywidget is slow to import

        return Explorer(self._descent, View(units, feature, log_loss, residuals=residuals), Run)

    def race(self, optimizers: Iterable[str] = ("gd", "momentum", "adam"), tuned: bool = True) -> Race:
        """This run under several optimizers: each at its own best rate, or else all at this run's."""
        return race_of(self._descent, optimizers, tuned)

    def surface(self, pair: tuple[int, ...] | None = None) -> "go.Figure":
        """The loss over two terms, given by position, with the path on it. It turns under the mouse."""
        import plotly.graph_objects as go  # slow to import

        if len(self.terms) < 2:
            raise InputError("A surface needs two terms. The loss of one is the curve in figure().")
        chart = surface_chart(why.surface(self._descent, View(pair=pair).pair_in(self._descent)))
        return go.Figure(chart["traces"], chart["layout"] | {"template": "none", "paper_bgcolor": "white"})

    def to_html(
        self,
        units: str = "original",
        feature: str | None = None,
        log_loss: bool = False,
        pair: tuple[int, ...] | None = None,
        table_step: int | None = None,
        residuals: str = "sticks",
    ) -> str:
        """One page with the animation, a rate slider, the verdict and the table, which plays offline."""
        view = View(units, feature, log_loss, pair, table_step, residuals)
        return web_page(self._descent, self.diagnosis, view)

    def to_gif(
        self,
        units: str = "original",
        feature: str | None = None,
        log_loss: bool = False,
        pair: tuple[int, ...] | None = None,
        residuals: str = "sticks",
    ) -> bytes:
        """The line, the loss and the path in motion, for slides."""
        from gdviz.figures.gif import gif  # matplotlib is slow to import

        scene = overview(self._descent, View(units, feature, log_loss, pair, residuals=residuals))
        return gif(scene, title(self._descent.design), caption(self._descent))

    def to_image(
        self,
        format: str = "png",
        units: str = "original",
        feature: str | None = None,
        log_loss: bool = False,
        pair: tuple[int, ...] | None = None,
        residuals: str = "sticks",
    ) -> bytes:
        """The line, the loss and the path at the key steps, for print, as "png", "svg" or "pdf"."""
        from gdviz.figures.still import still  # matplotlib is slow to import

        scene = overview(self._descent, View(units, feature, log_loss, pair, residuals=residuals))
        return still(scene, title(self._descent.design), caption(self._descent), format)

    def coefficients_csv(self, step: int | None = None, units: str = "original") -> bytes:
        """The table of `coefficients`, safe to open in a spreadsheet."""
        return tables.coefficients_csv(self.coefficients(step, units))

    def path_csv(self, units: str = "original") -> bytes:
        """The loss and the coefficients at every step up to 10,000, and at a few hundred after that."""
        return tables.path_csv(self._descent.path, units)

    def data_csv(self) -> bytes:
        """The chosen columns over the rows used: the `data.csv` that `code` reads."""
        return tables.data_csv(self._descent.design)

    def code(self, language: str = "python", units: str = "original") -> str:
        """A short script in "python" or "r" that redoes this run with a literal loop."""
        return script(self._descent, language, units)

    def _theta(self, step: int | None = None) -> Floats:
        if step is None:
            step = self.steps
        if not isinstance(step, int | float | np.number) or not 0 <= step <= self.steps or step % 1:
            raise InputError(f"This run has steps 0 to {self.steps:,}, and no step {quoted(step)}.")
        return np.asarray(self._descent.path.at([int(step)])[0])


def descend(
    table: pd.DataFrame | ArrayLike,
    target: Hashable | ArrayLike,
    features: Iterable[Hashable] | None = None,
    *,
    learning_rate: float | None = None,
    steps: int = 1000,
    loss: str = "mse",
    scaling: str = "standard",
    scale_target: bool = False,
    start: Iterable[float] | None = None,
    intercept: bool = True,
    degree: int = 1,
    optimizer: str = "gd",
    batch_size: int | None = None,
    seed: int = 0,
    decay: float = 0.0,
    momentum: float | None = None,
    smoothing: float | None = None,
    epsilon: float | None = None,
    l2: float = 0.0,
    l1: float = 0.0,
    holdout: float = 0.0,
    positive: str | float | None = None,
) -> Run:
    """Fit `target` on `features` by gradient descent, and exactly. `descend(X, y)` takes arrays instead.

    Args:
        table: Rows with a missing or infinite value in a chosen column are left out.
        target: The column to predict: numbers, or classes for the logistic loss.
        features: Numeric columns, or text columns, which become indicators.
        learning_rate: None picks a good stable rate.
        steps: How many updates to make.
        loss: "mse", "half_mse", "sse", "half_sse", or "logistic" for the mean cross-entropy.
        scaling: "standard" (n − 1, as R), "standard_ddof0" (as scikit-learn), "minmax" or "none".
        scale_target: Whether the target is scaled like the features.
        start: One value a term, intercept first, in scaled units. None is all zeros.
        intercept: Without one, scaling divides but does not shift.
        degree: Raw powers of each numeric feature, taken before scaling.
        optimizer: "gd", "momentum", "nesterov", "adagrad", "rmsprop" or "adam", as in `torch.optim`.
        batch_size: Rows in each step. None is all of them.
        seed: Fixes the held-out rows, and the order of the rows in mini-batches.
        decay: The rate after k steps is `learning_rate / (1 + decay * k)`.
        momentum: For momentum, Nesterov, and Adam (its first beta). None is 0.9.
        smoothing: RMSProp's alpha or Adam's second beta. None is 0.99 or 0.999.
        epsilon: For AdaGrad, RMSProp and Adam. None is 1e-10 for AdaGrad and 1e-8 for the others.
        l2: Adds `l2 * sum(w**2)` to the loss, where w are the slopes in scaled units: ridge.
        l1: Adds `l1 * sum(abs(w))`: the lasso.
        holdout: The share of the rows that takes no part in scaling or fitting.
        positive: The class that counts as 1. Of two classes, None is the later in sorted order.

    Raises:
        InputError: The data or a setting cannot be used; the message says what to change.
    """
    if features is None:
        table, target, features = as_table(table, target)
    settings = Settings(**{name: value for name, value in locals().items() if name != "table"})
    if not isinstance(table, pd.DataFrame):
        raise InputError(
            f"The table must be a pandas DataFrame, not a {type(table).__name__}. "
            "For arrays, call descend(X, y) and name no features."
        )
    settings.refuse_unused()
    return Run(descent_on(table, settings))

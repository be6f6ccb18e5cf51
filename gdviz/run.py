"""The public interface: `descend`, and the `Run` that it returns."""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from gdviz.cache import cached_property
from gdviz.core.arrays import Floats
from gdviz.data.design import Design
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.caption import caption, title
from gdviz.explain.diagnosis import Diagnosis
from gdviz.explain.identify import Match, identify
from gdviz.export import tables
from gdviz.export.scripts import script
from gdviz.export.web_page import notebook_summary, web_page
from gdviz.figures.plotly_figure import plotly_figure
from gdviz.scenes.overview import View, overview
from gdviz.settings import Settings
from gdviz.text import quoted

if TYPE_CHECKING:
    import plotly.graph_objects as go


class Run:
    """A descent beside the OLS answer. Step k is the state after k updates; step 0 is the start."""

    def __init__(self, descent: Descent) -> None:
        self._descent = descent
        self.terms, self.rate, self.steps = descent.terms, descent.method.rate, descent.steps
        self.rows_used = descent.design.rows  # those that have a finite value in every chosen column

    def __repr__(self) -> str:
        return f"Run({self._descent.settings})"

    def _repr_html_(self) -> str:
        return notebook_summary(self._descent, self.diagnosis)

    def vary(self, **changes: Any) -> "Run":
        """The same columns under other keywords of `descend`, without another pass over the rows."""
        return Run(self._descent.vary(**changes))

    def coefficients(self, step: int | None = None, units: str = "original") -> pd.DataFrame:
        """A row for each term, at `step` or at the end, in "original" or "scaled" units."""
        descent = self._descent
        ols, gd = descent.in_units(descent.path.exact, units), descent.in_units(self._theta(step), units)
        errors = descent.objective.standard_errors(descent.units(units))
        return pd.DataFrame(
            np.column_stack([ols, gd, gd - ols, errors]),
            index=pd.Index(self.terms, name="term"),
            columns=["ols", "gd", "difference", "std_error"],
        )

    def loss(self, step: int | None = None) -> float:
        """The loss that descent minimizes, over all rows and in scaled units."""
        return float(self._descent.objective.loss(self._theta(step)))

    @cached_property
    def diagnosis(self) -> Diagnosis:
        """Whether descent has reached OLS, why not, and what would mend it."""
        return Diagnosis(self._descent)

    def identify(self, text: str | Iterable[float]) -> list[Match]:
        """The programs that would print the coefficients in `text`, the simplest first; [] if none would."""
        if isinstance(text, Iterable) and not isinstance(text, str | bytes):
            text = " ".join(map(str, np.ravel(np.asarray(text))))
        return identify(self._descent, text)

    def figure(
        self, units: str = "original", feature: str | None = None, log_loss: bool = False
    ) -> "go.Figure":
        """The animation of the line, the loss and the path. Each frame is named by its step."""
        return plotly_figure(overview(self._descent, View(units, feature, log_loss)))

    def to_html(
        self,
        units: str = "original",
        feature: str | None = None,
        log_loss: bool = False,
        pair: tuple[int, ...] | None = None,
        table_step: int | None = None,
    ) -> str:
        """One page with the animation, the verdict and the table, which plays offline."""
        return web_page(self._descent, self.diagnosis, View(units, feature, log_loss, pair, table_step))

    def to_gif(
        self,
        units: str = "original",
        feature: str | None = None,
        log_loss: bool = False,
        pair: tuple[int, ...] | None = None,
    ) -> bytes:
        """The line, the loss and the path in motion, for slides."""
        from gdviz.figures.gif import gif  # matplotlib is slow to import

        scene = overview(self._descent, View(units, feature, log_loss, pair))
        return gif(scene, title(self._descent), caption(self._descent))

    def to_image(
        self,
        format: str = "png",
        units: str = "original",
        feature: str | None = None,
        log_loss: bool = False,
        pair: tuple[int, ...] | None = None,
    ) -> bytes:
        """The line, the loss and the path at the key steps, for print, as "png", "svg" or "pdf"."""
        from gdviz.figures.still import still  # matplotlib is slow to import

        scene = overview(self._descent, View(units, feature, log_loss, pair))
        return still(scene, title(self._descent), caption(self._descent), format)

    def coefficients_csv(self, step: int | None = None, units: str = "original") -> bytes:
        """The table of `coefficients`, safe to open in a spreadsheet."""
        return tables.coefficients_csv(self.coefficients(step, units))

    def path_csv(self, units: str = "original") -> bytes:
        """The loss and the coefficients at every step up to 10,000, and at a few hundred after that."""
        return tables.path_csv(self._descent, units)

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
    table: pd.DataFrame,
    target: Hashable,
    features: Iterable[Hashable],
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
) -> Run:
    """Fit `target` on `features` by gradient descent, and by OLS.

    Args:
        table: Rows with a missing or infinite value in a chosen column are left out.
        target: The numeric column to predict.
        features: Numeric columns, or text columns, which become indicators.
        learning_rate: None picks a good stable rate.
        steps: How many updates to make.
        loss: "mse", "half_mse", "sse" or "half_sse".
        scaling: "standard" (n − 1, as R), "standard_ddof0" (as scikit-learn), "minmax" or "none".
        scale_target: Whether the target is scaled like the features.
        start: One value a term, intercept first, in scaled units. None is all zeros.
        intercept: Without one, scaling divides but does not shift.
        degree: Raw powers of each numeric feature, taken before scaling.
        optimizer: "gd", "momentum", "nesterov", "adagrad", "rmsprop" or "adam", as in `torch.optim`.
        batch_size: Rows in each step. None is all of them.
        seed: Fixes the order of the rows in mini-batches.
        decay: The rate after k steps is `learning_rate / (1 + decay * k)`.
        momentum: For momentum, Nesterov, and Adam (its first beta). None is 0.9.
        smoothing: RMSProp's alpha or Adam's second beta. None is 0.99 or 0.999.
        epsilon: For AdaGrad, RMSProp and Adam. None is 1e-10 for AdaGrad and 1e-8 for the others.

    Raises:
        InputError: The data or a setting cannot be used; the message says what to change.
    """
    settings = Settings(**{name: value for name, value in locals().items() if name != "table"})
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"The table must be a pandas DataFrame, not a {type(table).__name__}.")
    settings.refuse_unused()
    return run_on(table, settings)


def run_on(table: pd.DataFrame, settings: Settings) -> Run:
    settings.check_together()
    return Run(Descent(Design(table, settings.target, settings.features, settings.degree), settings))

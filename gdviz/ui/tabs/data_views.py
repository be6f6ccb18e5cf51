"""What the "Data" tab shows of one choice of columns. Each part is made when first shown, and then kept."""

from collections.abc import Collection

import pandas as pd

from gdviz.cache import cached_property
from gdviz.data.design import Design
from gdviz.descent import Descent
from gdviz.ui.tabs.table_summary import preview, row_sentences


class DataViews:
    """The plots are imported late, as seaborn takes most of a second."""

    def __init__(self, table: pd.DataFrame, design: Design, strays: Collection[str]) -> None:
        self.table, self.design, self.strays = table, design, strays
        self._ols_residuals: dict[bool, str] = {}  # with and without an intercept

    @cached_property
    def rows(self) -> str:
        return " ".join(row_sentences(self.table, self.design))

    @cached_property
    def preview(self) -> str:
        return preview(self.table, self.design, self.strays)

    @cached_property
    def distributions(self) -> str:
        from gdviz.ui.tabs.data_plots import distributions

        return distributions(self.design)

    @cached_property
    def pairs(self) -> str:
        from gdviz.ui.tabs.data_plots import pairs

        return pairs(self.design)

    @cached_property
    def correlations(self) -> str:
        from gdviz.ui.tabs.data_plots import correlations

        return correlations(self.design)

    def residuals(self, run: Descent) -> str:
        from gdviz.ui.tabs.data_plots import exact_residuals, residuals

        if not run.objective.is_ols:
            return residuals(run, exact_residuals(run))
        if run.settings.intercept not in self._ols_residuals:
            self._ols_residuals[run.settings.intercept] = exact_residuals(run)
        return residuals(run, self._ols_residuals[run.settings.intercept])

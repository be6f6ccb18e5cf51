"""Tables that the page can work on, each with the last few designs made from it."""

from functools import cache, lru_cache, partial

import pandas as pd

from gdviz.data.columns import is_numeric
from gdviz.data.datasets import load_dataset
from gdviz.data.design import Design
from gdviz.run import Run
from gdviz.settings import Settings


class Source:
    def __init__(self, table: pd.DataFrame, kept_designs: int) -> None:
        self.table = table
        self.columns = [str(name) for name in table.columns]
        self.numeric_columns = [str(name) for name, column in table.items() if is_numeric(column)]
        self._design = lru_cache(kept_designs)(partial(Design, table))

    def run(self, settings: Settings) -> Run:
        """What `gdviz.descend` returns, but the rows are read again only when the columns change."""
        settings.check_together()
        return Run(self._design(settings.target, settings.features, settings.degree), settings)


@cache
def bundled(name: str) -> Source:
    """Shared by all visitors."""
    return Source(load_dataset(name), kept_designs=16)

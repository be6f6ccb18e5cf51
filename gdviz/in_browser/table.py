"""A table as plain arrays, and the designs of its columns."""

from dataclasses import replace

import numpy as np

from gdviz.board.data import Pictures
from gdviz.cache import cached_method
from gdviz.core.arrays import Flags
from gdviz.data.chosen import Chosen, Column, Feature, complete_rows, varying
from gdviz.data.design import Design, Shape
from gdviz.descent import Descent, shape_of
from gdviz.errors import InputError
from gdviz.settings import Settings
from gdviz.text import quoted


class ArrayTable:
    def __init__(self, columns: dict[str, Column]) -> None:
        self._columns, self._pictures = columns, Pictures()
        self.columns = list(columns)
        self.numeric_columns = [name for name, column in columns.items() if not column.as_target.levels]

    def classes_of(self, name: str) -> tuple[str, ...]:
        return self._columns[name].classes

    def run(self, settings: Settings) -> Descent:
        settings.check_together()
        return Descent(self._design(settings.target, settings.features, shape_of(settings)), settings)

    def pictures(self, design: Design) -> Pictures:
        return self._pictures

    @cached_method(2)  # the one on view, and the one that a refused choice would have had
    def _design(self, target: str, features: tuple[str, ...], shape: Shape) -> Design:
        for name in (*features, target):
            if name not in self._columns:
                raise InputError(f"This site has no column {quoted(name)}.")
        columns = {name: self._columns[name] for name in (*features, target)}
        gaps = {name: column.gaps for name, column in columns.items() if column.gaps.any()}
        used = complete_rows(len(columns[target].gaps), gaps)
        rows = {name: used[~column.gaps] for name, column in columns.items()}
        chosen = [varying(_on_rows(columns[name].as_feature, rows[name])) for name in features]
        return Design(
            Chosen(chosen, _on_rows(columns[target].as_target, rows[target]), used, tuple(gaps)), shape
        )


def _on_rows(feature: Feature, rows: Flags) -> Feature:
    """Without any level that is only in other rows."""
    if not feature.levels:
        return replace(feature, values=feature.values[rows])
    seen, codes = np.unique(feature.values[rows], return_inverse=True)
    return replace(
        feature, values=codes.astype(np.int64), levels=tuple(feature.levels[int(at)] for at in seen)
    )

"""From a pandas table to the engine, which knows only arrays."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gdviz import limits
from gdviz.core.arrays import Flags
from gdviz.data.chosen import Chosen, Column, Feature, complete_rows, varying
from gdviz.data.columns import is_numeric, numbers_of, select_column, split_levels
from gdviz.data.dates import in_years
from gdviz.data.design import Design, check_size, not_numeric
from gdviz.data.strays import refuse_strays
from gdviz.descent import Descent, shape_of
from gdviz.errors import InputError
from gdviz.settings import Settings
from gdviz.text import count, exact

FIRST_ROWS = 200  # these rule out most columns as classes, and quickly


class Lenders(list[object]):
    """Columns whose memory the arrays share. While one lives, pandas 3 copies its table before an edit."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return list, ()  # in a pickle, the arrays are copies


def descent_on(table: pd.DataFrame, settings: Settings) -> Descent:
    settings.check_together()
    return Descent(design_of(table, settings), settings)


def design_of(table: pd.DataFrame, settings: Settings) -> Design:
    columns = _select(table, [*settings.features, settings.target])
    gaps = {name: rows for name, column in columns.items() if (rows := _gaps(column)).any()}
    used = complete_rows(len(table), gaps)
    columns = {name: column[used] if gaps else _own(column) for name, column in columns.items()}

    features = [_feature(name, columns[name]) for name in settings.features]
    target = columns[settings.target]
    if not is_numeric(target) and not settings.predicts_classes:  # before the slow sorting of its levels
        raise not_numeric(settings.target)
    lenders = Lenders(column for column in columns.values() if is_numeric(column) and not gaps)
    chosen = Chosen(features, as_given(settings.target, target), used, tuple(gaps), lenders)
    return Design(chosen, shape_of(settings))


def as_given(name: str, column: pd.Series) -> Feature:
    """A column without gaps, as numbers or else as levels."""
    if is_numeric(column):
        return Feature(name, numbers_of(column), is_true_or_false=column.dtype.kind == "b")
    return Feature(name, *split_levels(name, column))


def classes_in(name: str, column: pd.Series) -> tuple[str, ...]:
    """In sorted order. Empty, if the column has one value or many."""
    if column.dtype.kind == "M" or column.head(FIRST_ROWS).nunique() > limits.MOST_CLASSES:
        return ()
    values = column.dropna().drop_duplicates()
    if is_numeric(column):
        values = values[np.isfinite(numbers_of(values))]
    if not 2 <= len(values) <= limits.MOST_CLASSES:
        return ()
    if column.dtype.kind == "b":
        return "False", "True"
    return (
        tuple(map(exact, sorted(numbers_of(values)))) if is_numeric(column) else split_levels(name, values)[1]
    )


def column_of(name: str, column: pd.Series) -> Column:
    """A whole column, for an engine that has no pandas."""
    gaps = _gaps(column)
    given = as_given(name, column[~gaps])
    return Column(given, _in_years(name, column[~gaps]) or given, gaps, classes_in(name, column))


def _feature(name: str, column: pd.Series) -> Feature:
    return _in_years(name, column) or varying(as_given(name, column))


def _in_years(name: str, column: pd.Series) -> Feature | None:
    years = None if is_numeric(column) else in_years(column)
    return None if years is None else Feature(name, years)


def _select(table: pd.DataFrame, names: Sequence[str]) -> dict[str, pd.Series]:
    if len(table) > limits.MAX_ROWS:
        raise InputError(f"The table has {len(table):,} rows, and the limit is {count(limits.MAX_ROWS)}.")
    check_size(len(table), len(names) - 1, "Choose fewer features.")
    columns = {name: select_column(table, name) for name in names}
    for name, column in columns.items():
        refuse_strays(name, column)
    return columns


def _gaps(column: pd.Series) -> Flags:
    """The rows in which it is missing or infinite."""
    return ~np.isfinite(numbers_of(column)) if is_numeric(column) else column.isna().to_numpy()


def _own(column: pd.Series) -> pd.Series:
    """Safe from assignments to the table. Unlike `copy`, this lets pandas 3 put off copying until then."""
    return column.astype(column.dtype)

"""A table in brief: its first and last rows, its columns and the rows left out."""

from collections.abc import Collection, Hashable, Iterable

import numpy as np
import pandas as pd

from gdviz.data.columns import is_numeric, numbers_of
from gdviz.data.reader.grid import row_text
from gdviz.figures.html import html_table
from gdviz.scenes.scene import Table
from gdviz.text import counted, exact, listed, quoted, shortened

END_ROWS = 4  # shown from the top and from the bottom, where a misread would show
MOST_COLUMNS = 40
MOST_QUOTED_ROWS = 1000


def row_sentences(table: pd.DataFrame, with_gaps: Iterable[str], complete: int, held: int) -> list[str]:
    left_out = len(table) - complete
    sentences = [
        f"{counted(len(table), 'row')} and {counted(table.shape[1], 'column')}. "
        + (f"{complete:,} rows are used and {left_out:,} left out." if left_out else "All rows are used.")
    ]
    if held:
        sentences.append(f"Of those, {held:,} are held out of the fit and of the plots here.")
    for reason, rows in _gaps(table, with_gaps).items():
        more = [f"{len(rows) - 6:,} more"] if len(rows) > 6 else []
        noun = "row" if len(rows) == 1 else "rows"
        sentences.append(f"Left out because {reason}: {noun} {listed([*map(str, rows[:6]), *more], 7)}.")
    return sentences


def rows_left_out(
    table: pd.DataFrame, skipped: dict[str, pd.DataFrame], chosen: Iterable[str]
) -> pd.DataFrame:
    """Every row that the reader skipped, or that has a gap in a chosen column."""
    parts = [pd.DataFrame(columns=["Row", "Why", "Cells"])]
    for reason, rows in skipped.items():
        cells = {number: row_text(row) for number, row in rows.iloc[:MOST_QUOTED_ROWS].iterrows()}
        parts.append(pd.DataFrame({"Row": rows.index, "Why": reason, "Cells": rows.index.map(cells)}))
    parts += [pd.DataFrame({"Row": rows, "Why": reason}) for reason, rows in _gaps(table, chosen).items()]
    return pd.concat(parts).fillna("").astype({"Row": int, "Why": "str", "Cells": "str"}).sort_values("Row")


def _gaps(table: pd.DataFrame, names: Iterable[str]) -> dict[str, pd.Index]:
    """The numbers of the rows that a fit on these columns leaves out, by the reason."""
    gaps = {}
    for name in names:
        gaps[f"{quoted(name)} is missing"] = table[name].isna().to_numpy()
        if is_numeric(table[name]):
            gaps[f"{quoted(name)} is infinite"] = np.isinf(numbers_of(table[name]))
    return {reason: _row_numbers(table)[flags] for reason, flags in gaps.items() if flags.any()}


def preview(table: pd.DataFrame, chosen: Iterable[str], strays: Collection[str]) -> str:
    """The first and last rows, under each column's type and count of missing cells."""
    names = list(map(str, table))
    if len(names) > MOST_COLUMNS:
        names = list(dict.fromkeys([*chosen, *names]))[:MOST_COLUMNS]
    kinds = [
        ["Type", *(_kind(table[name], name in strays) for name in names)],
        ["Missing", *(f"{table[name].isna().sum():,}" for name in names)],
    ]
    places = range(len(table))
    ends = [places] if len(table) <= 3 * END_ROWS else [places[:END_ROWS], places[-END_ROWS:]]
    sections = [
        [
            [f"Row {_row_numbers(table)[row]}", *(_cell(table[name].iloc[row]) for name in names)]
            for row in end
        ]
        for end in ends
    ]
    corner = f"{len(names)} of {table.shape[1]} columns" if len(names) < table.shape[1] else "Column"
    header = [corner, *(shortened(name, 40) for name in names)]
    return f'<div class="gdviz-preview">{html_table(Table(header, [kinds, *sections]))}</div>'


def _row_numbers(table: pd.DataFrame) -> pd.Index:
    """An upload's rows are numbered as in its file, and the others from 1."""
    return table.index if table.index.name else pd.RangeIndex(1, len(table) + 1)


def _kind(column: pd.Series, has_strays: bool) -> str:
    if has_strays:
        return "numbers, with stray cells"
    kinds = {"b": "true or false", "M": "dates, fitted in years"}
    if is_numeric(column) or column.dtype.kind in kinds:
        return kinds.get(column.dtype.kind, "numbers")
    return f"text, {counted(column.nunique(), 'value')}"


def _cell(value: Hashable) -> str:
    if pd.isna(value):
        return "missing"
    return exact(value) if isinstance(value, float) else shortened(str(value).removesuffix(" 00:00:00"), 30)

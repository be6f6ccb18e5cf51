"""What was understood of the table: its rows, its columns and what was left out."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from gdviz.data.columns import is_numeric, numbers_of
from gdviz.data.design import Design
from gdviz.figures.table import html_table
from gdviz.text import counted, exact, listed, quoted, shortened
from gdviz.ui.sources import Source

END_ROWS = 4  # shown from the top and from the bottom, where a misread would show
MOST_COLUMNS = 40


def row_sentences(source: Source, design: Design) -> list[str]:
    left_out = len(design.used) - design.rows
    sentences = [
        f"{counted(len(design.used), 'row')} and {counted(len(source.columns), 'column')}. "
        + (f"{design.rows:,} rows are used and {left_out:,} left out." if left_out else "All rows are used.")
    ]
    for name, gaps in design.gaps.items():
        column = source.table[name]
        infinite = np.isinf(numbers_of(column)) if is_numeric(column) else np.zeros_like(gaps)
        for reason, flags in [("missing", gaps & ~infinite), ("infinite", infinite)]:
            if total := int(flags.sum()):
                rows = [str(row) for row in _row_numbers(source.table)[np.flatnonzero(flags)[:6]]]
                more = [f"{total - 6:,} more"] if total > 6 else []
                where = f"row{'s' * (total > 1)} {listed(rows + more, 7)}"
                sentences.append(f"Left out because {quoted(name)} is {reason}: {where}.")
    return sentences


def preview(source: Source, design: Design) -> str:
    """The first and last rows, under each column's type and count of missing cells."""
    table, names = source.table, source.columns
    if len(names) > MOST_COLUMNS:
        names = list(dict.fromkeys([design.target, *design.chosen, *names]))[:MOST_COLUMNS]
    kinds = [
        ["Type", *(_kind(table[name], name in source.strays) for name in names)],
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
    corner = f"{len(names)} of {len(source.columns)} columns" if names != source.columns else "Column"
    return html_table(
        [corner, *(shortened(name, 40) for name in names)], kinds, *sections, style="gdviz-preview"
    )


def _row_numbers(table: pd.DataFrame) -> pd.Index:
    """An upload's rows are numbered as in its file, and the others from 1."""
    return table.index if table.index.name else pd.RangeIndex(1, len(table) + 1)


def _kind(column: pd.Series, has_strays: bool) -> str:
    if has_strays:
        return "numbers, with stray cells"
    kinds = {"b": "true or false", "M": "dates"}
    if is_numeric(column) or column.dtype.kind in kinds:
        return kinds.get(column.dtype.kind, "numbers")
    return f"text, {counted(column.nunique(), 'value')}"


def _cell(value: Hashable) -> str:
    if pd.isna(value):
        return "missing"
    return exact(value) if isinstance(value, float) else shortened(str(value).removesuffix(" 00:00:00"), 30)

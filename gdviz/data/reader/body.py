"""The cells under the header, as named columns."""

import unicodedata
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gdviz.core.arrays import Floats
from gdviz.data.reader.grid import MISSING, Grid, Log, describe_rows
from gdviz.data.reader.header import BEFORE_NAMES, Start
from gdviz.data.spelling import look_like_numbers, plain_numbers
from gdviz.errors import InputError
from gdviz.text import counted, quoted

INDEX_NAME = "(index)"


@dataclass(frozen=True)
class Body:
    cells: pd.DataFrame  # trimmed text under the final column names, with NaN for a missing cell
    places: dict[str, int]  # each column's place in the grid
    plain: dict[int, Floats]  # by place, the columns that were nothing but numbers from the start
    values: dict[str, pd.Series]  # the cells of each column, without repeats if it has many
    written: dict[str, pd.Series]  # each column as it is in the file


def cut_body(grid: Grid, start: Start, log: Log) -> Body:
    above = grid.cells.loc[: start.data - 1].drop(index=[] if start.header is None else [start.header])
    log.skip("above the data", above[above.ne("").any(axis=1)])

    columns = dict(enumerate(column for _, column in grid.cells.loc[start.data :].items()))
    plain, values = {}, dict(columns)
    for place, column in columns.items():
        numbers = plain_numbers(column)
        if numbers is None or np.isnan(numbers).any():
            columns[place], values[place] = _trimmed(column)
        else:
            plain[place] = numbers
    cells = pd.DataFrame(columns)
    if grid.separator == " ":
        _check_even(grid, cells, start)
    has_content = np.zeros(len(cells), bool)
    for _, column in cells.items():
        if not has_content.all():
            has_content |= column.notna().to_numpy()
    if not has_content.any():
        raise InputError("The file has column names and no data under them. A fit needs rows of numbers.")
    if not has_content.all():
        log.skipped["empty"] = cells[~has_content]
        cells, plain = cells[has_content], {}
        log.notes.append(f"Skipped {counted(int((~has_content).sum()), 'empty row')}.")

    labels = [""] * cells.shape[1] if start.header is None else _labels(grid, start.header, cells, log)
    kept = {place: label for place, label in enumerate(labels) if label or cells[place].count()}
    if start.header is not None:
        names = _distinct_names(kept, cells, log.notes)
    else:
        names = {place: f"column {number}" for number, place in enumerate(kept, 1)}
        log.notes.append("There are no column names, so the first row is data.")
    places = {name: place for place, name in names.items()}
    return Body(
        cells[list(names)].rename(columns=names),
        places,
        plain,
        {name: values[place] for name, place in places.items()},
        {name: grid.cells[place] for name, place in places.items()},
    )


def _trimmed(column: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The column, and its values."""
    values = _without_repeats(column)
    if len(values) < len(column) and not (values.isin(MISSING) | (values != values.str.strip())).any():
        return column, values
    column = column.str.strip()
    missing = column.isin(MISSING)
    column = column.mask(missing) if missing.any() else column
    return column, _without_repeats(column)


def _without_repeats(cells: pd.Series) -> pd.Series:
    """Enough to show which values occur: a column of categories shrinks to a few cells."""
    return pd.Series(cells.unique()) if cells.iloc[:1000].nunique() < 100 else cells


def _labels(grid: Grid, header: int, cells: pd.DataFrame, log: Log) -> list[str]:
    labels = [" ".join(unicodedata.normalize("NFC", str(cell)).split()) for cell in grid.cells.loc[header]]
    width = grid.widths.get(header, len(labels))
    if labels[0].startswith("#" if grid.separator == " " else "# "):
        log.notes.append(f"The column names are taken from row {header}, which may be a mere comment.")
    if grid.separator == " " and labels[0] in BEFORE_NAMES and not cells.iloc[:, width - 1].count():
        labels, width = [*labels[1:], ""], width - 1
    beyond = cells.iloc[:, width:].notna()
    if beyond.empty or not beyond.any(axis=None):
        return labels
    has_one_more = beyond.iloc[:, 0].mean() > 0.5 and not beyond.iloc[:, 1:].any(axis=None)
    if has_one_more and grid.names_row is None and _names_rows(cells[0]):
        return ["", *labels[:-1]]  # R leaves out the name of its row names
    row = describe_rows(cells[beyond.any(axis=1)], 1)
    raise InputError(
        f"There are {counted(width, 'column name')}, but more cells in {row}. "
        "Put quote marks around any cell that holds the separator, or add the missing name."
    )


def _names_rows(column: pd.Series) -> bool:
    """Different words, or rising whole numbers from 0 or 1."""
    numbers = pd.to_numeric(column, errors="coerce")
    counts = numbers.iloc[0] <= 1 and numbers.is_monotonic_increasing
    return bool(column.is_unique and (counts or numbers.isna().all()))


def _check_even(grid: Grid, cells: pd.DataFrame, start: Start) -> None:
    """With spaces as the separator, a blank or a two-word cell would shift the rest of its row."""
    body = grid.cells.loc[start.data :]
    widths = body.ne("").sum(axis=1)
    widths = widths[widths > 0]
    if widths.nunique() < 2:
        return
    usual = int(widths.mode().iloc[-1])
    uneven, last_even = body.loc[widths.index[widths != usual]], widths.index[widths == usual][-1]
    is_number = np.column_stack([look_like_numbers(column) for _, column in uneven.items()])
    starts_with_number = look_like_numbers(body.loc[[last_even], 0])[0]
    is_footnote = (uneven.index > last_even) & starts_with_number & ~is_number[:, 0]
    if (is_data := is_number.any(axis=1) & ~is_footnote).any():
        raise InputError(
            f"Most rows have {usual} cells between spaces, but not {describe_rows(uneven[is_data], 1)}. "
            "Write NA for a missing cell and put quote marks around a cell with spaces, or save as CSV."
        )
    for place in cells.columns[1:]:  # a footnote counts as one cell
        cells[place] = cells[place].mask(cells.index.isin(uneven.index))


def _distinct_names(labels: dict[int, str], cells: pd.DataFrame, notes: list[str]) -> dict[int, str]:
    names: dict[int, str] = {}
    taken = set(labels.values())
    for number, (position, label) in enumerate(labels.items(), 1):
        name = label
        if not label or label in names.values():
            is_index = number == 1 and cells[position].is_unique
            name = stem = label or (INDEX_NAME if is_index else f"column {number}")
            copy = 1
            while name in taken:
                copy += 1
                name = f"{stem} ({copy})"
            taken.add(name)
            reason = f"repeats the name {quoted(label)}" if label else "has no name"
            notes.append(f"Column {number} {reason}, so it is called {quoted(name)}.")
        names[position] = name
    return names

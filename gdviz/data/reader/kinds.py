"""Giving each column its type: numbers, true and false, dates or text."""

from collections import defaultdict

import numpy as np
import pandas as pd

from gdviz import limits
from gdviz.core.arrays import Floats
from gdviz.data.columns import alphabetical, fully_match
from gdviz.data.dates import dates_in, formats_of, parse_dates
from gdviz.data.reader.body import Body
from gdviz.data.reader.choices import Choices
from gdviz.data.spelling import NO_NUMBER
from gdviz.data.strays import StrayCells
from gdviz.errors import InputError
from gdviz.pausing import with_pauses
from gdviz.text import counted, listed, quoted

TRUE, FALSE = ["true", "True", "TRUE"], ["false", "False", "FALSE"]


def typed_table(
    body: Body, cells: pd.DataFrame, numbers: dict[str, Floats], choices: Choices, notes: list[str]
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The table, and a sentence for each column of numbers that stays text because of stray cells."""
    columns, strays = {}, {}
    for name in with_pauses(map(str, cells)):
        column = cells[name]
        if name in numbers:
            columns[name] = _number_column(numbers[name], cells.index)
            if not (unread := np.isnan(numbers[name])).any():
                continue
            column = column.mask(fully_match(column, NO_NUMBER))
            words = column[unread].dropna()
            if len(words) and name in choices.as_numbers:
                notes.append(f"In {quoted(name)}, {counted(len(words), 'stray cell')} counted as missing.")
            elif len(words):
                columns[name], strays[name] = column, StrayCells(name, words).finding
        elif name in choices.as_dates:
            columns[name] = _date_column(name, column, notes)
        else:
            column = _with_na(name, column, body, bool(choices.keep_na), notes)
            if name in choices.as_categories:
                levels = sorted(column.dropna().unique(), key=alphabetical)
                columns[name] = column.astype(pd.CategoricalDtype(levels))
            else:
                columns[name] = _word_column(name, column, body.values[name], notes)
    return pd.DataFrame(columns, copy=False), strays


def _number_column(numbers: Floats, index: pd.Index) -> pd.Series:
    """Integers if all are whole, as pandas would read them."""
    is_whole = all(
        (part == part.round()).all() and abs(part).max() < 2**53 for part in (numbers[:50], numbers)
    )
    return pd.Series(numbers.astype(np.int64) if is_whole else numbers, index, copy=False)


def _date_column(name: str, cells: pd.Series, notes: list[str]) -> pd.Series:
    formats = next(filter(None, map(formats_of, cells.dropna().iloc[:100])), ["ISO8601"])
    if (dates := parse_dates(cells, formats)) is None:
        raise InputError(
            f"{quoted(name)} holds no dates that read in just one way. Write them as 2024-01-31."
        )
    if others := cells.count() - dates.count():
        notes.append(f"In {quoted(name)}, {counted(others, 'stray cell')} counted as missing.")
    return dates


def _with_na(name: str, cells: pd.Series, body: Body, keep_na: bool, notes: list[str]) -> pd.Series:
    """Among words, NA may be Namibia or North America."""
    if not cells.hasnans:
        return cells
    written = body.written[name].loc[cells.index].str.strip()
    if keep_na:
        return written.mask(written == "")
    if gaps := int((written == "NA").sum()):
        notes.append(f"In {quoted(name)}, “NA” counts as missing in {counted(gaps, 'row')}.")
    return cells


def _word_column(name: str, cells: pd.Series, values: pd.Series, notes: list[str]) -> pd.Series:
    if (first := cells.first_valid_index()) is None:
        return pd.Series(np.nan, cells.index)
    if cells[first] in TRUE + FALSE and cells.isin(TRUE + FALSE).sum() == cells.count():
        flags = cells.isin(TRUE)
        return flags.astype("boolean").mask(cells.isna()) if cells.hasnans else flags
    if formats_of(cells[first]):
        if (dates := dates_in(cells)) is not None:
            return dates
        notes.append(f"{quoted(name)} is text: not every cell is a date that reads in just one way.")
    values = values.dropna()
    if values.str.contains(r"[^\x00-\x7f]").any():
        codes, found = cells.factorize()
        levels = _one_form(pd.Series(found))
        cells = pd.Series(levels.array.take(codes, allow_fill=True), cells.index)
    if len(values) <= limits.MAX_TERMS:
        _note_lookalikes(name, _one_form(values).drop_duplicates(), notes)
    return cells


def _one_form(text: pd.Series) -> pd.Series:
    """An accent or a space can be stored in two ways that look the same."""
    return text.str.normalize("NFC").str.replace("\u00a0", " ")


def _note_lookalikes(name: str, levels: pd.Series, notes: list[str]) -> None:
    """Oslo and OSLO stay two categories, as in R, but the user should know."""
    alike = defaultdict(list)
    for level, bare in zip(levels, levels.str.normalize("NFKC").str.casefold().str.rstrip("."), strict=True):
        alike[bare].append(quoted(level))
    for spellings in [each for each in alike.values() if len(each) > 1][:3]:
        notes.append(f"In {quoted(name)}, {listed(spellings)} count as different categories.")

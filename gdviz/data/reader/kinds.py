"""Giving each column its type: numbers, true and false, dates or text."""

from collections import defaultdict

import numpy as np
import pandas as pd

from gdviz import limits
from gdviz.core.arrays import Floats
from gdviz.data.columns import alphabetical, fully_match
from gdviz.data.dates import FORMATS, formats_of, full_readings_of, order_question, readings_of
from gdviz.data.reader.body import Body
from gdviz.data.reader.choices import Choices
from gdviz.data.reader.grid import Log
from gdviz.data.spelling import NO_NUMBER
from gdviz.data.strays import StrayCells
from gdviz.errors import InputError
from gdviz.text import counted, listed, quoted

TRUE, FALSE = ["true", "True", "TRUE"], ["false", "False", "FALSE"]


def typed_table(
    body: Body, cells: pd.DataFrame, numbers: dict[str, Floats], choices: Choices, log: Log
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The table, and a sentence for each column of numbers that stays text because of stray cells."""
    columns, strays, notes = {}, {}, log.notes
    for name in map(str, cells):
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
            columns[name] = _date_column(name, column, choices.day_first, notes)
        else:
            column = _with_na(name, column, body, bool(choices.keep_na), notes)
            if name in choices.as_categories:
                columns[name] = _category_column(column)
            elif readings := full_readings_of(column):
                columns[name] = _found_dates(column, readings, choices.day_first, log)
            else:
                columns[name] = _word_column(name, column, body.values[name], notes)
    return pd.DataFrame(columns, copy=False), strays


def _number_column(numbers: Floats, index: pd.Index) -> pd.Series:
    """Integers if all are whole, as pandas would read them."""
    is_whole = all(
        (part == part.round()).all() and abs(part).max() < 2**53 for part in (numbers[:50], numbers)
    )
    return pd.Series(numbers.astype(np.int64) if is_whole else numbers, index, copy=False)


def _category_column(cells: pd.Series) -> pd.Series:
    return cells.astype(pd.CategoricalDtype(sorted(cells.dropna().unique(), key=alphabetical)))


def _date_column(name: str, cells: pd.Series, day_first: bool | None, notes: list[str]) -> pd.Series:
    formats = next(filter(None, map(formats_of, cells.dropna().iloc[:100])), ["ISO8601"])
    if not (readings := readings_of(cells, formats)):
        raise InputError(f"{quoted(name)} holds no dates. Write them as 2024-01-31.")
    if len(readings) > 1 and day_first is None:
        raise order_question(cells, readings)
    dates = _chosen_dates(cells, readings, day_first, notes)
    if others := cells.count() - dates.count():
        notes.append(f"In {quoted(name)}, {counted(others, 'stray cell')} counted as missing.")
    return dates


def _found_dates(cells: pd.Series, readings: list[pd.Series], day_first: bool | None, log: Log) -> pd.Series:
    """Dates that read both ways stay text, so that the question comes only if a model uses them."""
    if day_first is None:
        is_in_doubt = len(readings) > 1
        if not log.can_ask and (is_in_doubt or not formats_of(cells.dropna().iloc[0], FORMATS)):
            return _category_column(cells)
        if is_in_doubt:
            log.notes.append(f"{quoted(cells.name)} is text until you say whether day or month comes first.")
            return cells
    return _chosen_dates(cells, readings, day_first, log.notes)


def _chosen_dates(
    cells: pd.Series, readings: list[pd.Series], day_first: bool | None, notes: list[str]
) -> pd.Series:
    dates = readings[0 if day_first else -1]
    cell, date = cells[dates.notna()].iloc[0], dates.dropna().iloc[0]
    if len(readings) > 1 or not formats_of(cell, FORMATS):
        notes.append(
            f"In {quoted(cells.name)}, {quoted(cell)} is read as {date.day} {date.month_name()} {date.year}. "
            f"The years run from {dates.min().year} to {dates.max().year}."
        )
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
        notes.append(f"{quoted(name)} is text: not every cell is a date in the same format.")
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

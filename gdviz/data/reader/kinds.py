"""Giving each column its type: numbers, true and false, dates or text."""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

from gdviz import limits
from gdviz.core.arrays import Floats
from gdviz.text import listed, quoted

ISO_DATE = r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?"
TRUE, FALSE = ["true", "True", "TRUE"], ["false", "False", "FALSE"]


def number_column(numbers: Floats, index: pd.Index) -> pd.Series:
    """Integers if all are whole, as pandas would read them."""
    is_whole = all(
        (part == part.round()).all() and abs(part).max() < 2**53 for part in (numbers[:50], numbers)
    )
    return pd.Series(numbers.astype(np.int64) if is_whole else numbers, index, copy=False)


def word_column(name: str, cells: pd.Series, values: pd.Series, notes: list[str]) -> pd.Series:
    first = cells.first_valid_index()
    if first is None:
        return pd.Series(np.nan, cells.index)
    if cells[first] in TRUE + FALSE and cells.isin(TRUE + FALSE).sum() == cells.count():
        flags = cells.isin(TRUE)
        return flags.astype("boolean").mask(cells.isna()) if cells.hasnans else flags
    if re.fullmatch(ISO_DATE, cells[first]):
        dates = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True).dt.tz_localize(None)
        if dates.count() == cells.count():
            return dates
    values = values.dropna()
    if not values.str.isascii().all():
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

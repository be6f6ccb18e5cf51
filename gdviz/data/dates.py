"""Dates: reading them from text, and measuring them in years."""

import re

import numpy as np
import pandas as pd

from gdviz.core.arrays import Floats
from gdviz.data.columns import TEXT
from gdviz.data.reader.choices import Ambiguity
from gdviz.text import quoted

# How a date looks, and the formats that it may then be in. Of two, the day comes first in the first.
FORMATS = {
    r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d.*)?|\d{4}/\d\d?/\d\d?": ["ISO8601"],
    r"\d\d?\.\d\d?\.\d{4}": ["%d.%m.%Y"],
    r"\d\d?/\d\d?/\d{4}": ["%d/%m/%Y", "%m/%d/%Y"],
    r"\d\d? [A-Za-z]{3} \d{4}": ["%d %b %Y"],
}
# These could also be codes, such as the versions of a program, or leave the century open.
LOOSE_FORMATS = {
    r"\d\d?\.\d\d?\.\d\d": ["%d.%m.%y"],
    r"\d\d?/\d\d?/\d\d": ["%d/%m/%y", "%m/%d/%y"],
    r"\d\d?-\d\d?-\d{4}": ["%d-%m-%Y", "%m-%d-%Y"],
}


def readings_of(cells: pd.Series, formats: list[str]) -> list[pd.Series]:
    """The dates in the format that fits the most cells, if any does. 01/02/2024 has two readings."""
    dated = cells.where(cells.str.contains(r"\d", na=False))  # to pandas, "today" is a date
    readings = [pd.to_datetime(dated, format=each, errors="coerce", utc=True) for each in formats]
    most = max((dates.count() for dates in readings), default=0)
    best = [dates.dt.tz_localize(None) for dates in readings if most and dates.count() == most]
    return best[:1] if best and best[0].equals(best[-1]) else best


def formats_of(cell: str, known: dict[str, list[str]] = FORMATS | LOOSE_FORMATS) -> list[str]:
    return next((formats for look, formats in known.items() if re.fullmatch(look, cell)), [])


def full_readings_of(column: pd.Series) -> list[pd.Series]:
    """Those in which every cell is a date. Categories have none."""
    filled = column.dropna()
    if isinstance(column.dtype, pd.CategoricalDtype) or filled.empty:
        return []
    if not (formats := formats_of(str(filled.iloc[0]))):
        return []
    return [dates for dates in readings_of(column.astype(TEXT), formats) if dates.count() == len(filled)]


def order_question(cells: pd.Series, readings: list[pd.Series]) -> Ambiguity:
    """It quotes a cell on which the two readings differ."""
    place = int((readings[0].ne(readings[1]) & readings[0].notna() & readings[1].notna()).argmax())
    return Ambiguity(
        f"{quoted(cells.name)} has dates such as {quoted(cells.iloc[place])}, which read both ways. "
        "Does the day or the month come first?",
        "day_first",
        advice="Pass day_first=True or day_first=False to read_table, or convert the column with "
        "pandas.to_datetime. If it is meant as categories, use as_categories or .astype('category').",
    )


def in_years(column: pd.Series) -> Floats | None:
    """A column of dates without gaps, in which noon on 2 July 2023 is 2023.5. None for any other column."""
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    if column.dtype.kind != "M":
        if not (readings := full_readings_of(column)):
            return None
        if len(readings) > 1:
            raise order_question(column, readings)
        column = readings[0]
    moments = pd.to_datetime(column, utc=True).to_numpy("datetime64[us]")
    years = moments.astype("datetime64[Y]")
    start, end = years.astype(moments.dtype), (years + np.timedelta64(1, "Y")).astype(moments.dtype)
    return np.asarray(1970 + years.astype(float) + (moments - start) / (end - start))

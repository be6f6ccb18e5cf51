"""Dates: reading them from text, and measuring them in years."""

import re

import numpy as np
import pandas as pd

from gdviz.core.arrays import Floats
from gdviz.data.columns import TEXT

# How a date looks, and the formats that it may then be in.
FORMATS = {
    r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d.*)?|\d{4}/\d\d?/\d\d?": ["ISO8601"],
    r"\d\d?\.\d\d?\.\d{4}": ["%d.%m.%Y"],
    r"\d\d?/\d\d?/\d{4}": ["%d/%m/%Y", "%m/%d/%Y"],
    r"\d\d? [A-Za-z]{3} \d{4}": ["%d %b %Y"],
}


def parse_dates(cells: pd.Series, formats: list[str]) -> pd.Series | None:
    """The dates in the format that fits the most cells. None if two fit alike, as for 01/02/2024."""
    dated = cells.where(cells.str.contains(r"\d", na=False))  # to pandas, "today" is a date
    readings = [pd.to_datetime(dated, format=each, errors="coerce", utc=True) for each in formats]
    most = max((dates.count() for dates in readings), default=0)
    best = [dates for dates in readings if dates.count() == most]
    return best[0].dt.tz_localize(None) if most and all(map(best[0].equals, best)) else None


def formats_of(cell: str) -> list[str]:
    return next((formats for look, formats in FORMATS.items() if re.fullmatch(look, cell)), [])


def dates_in(cells: pd.Series) -> pd.Series | None:
    """The dates in a column of text, if every cell is one beyond doubt."""
    dates = parse_dates(cells, formats) if (formats := formats_of(cells.dropna().iloc[0])) else None
    return dates if dates is not None and dates.count() == cells.count() else None


def in_years(column: pd.Series) -> Floats | None:
    """A column of dates without gaps, in which noon on 2 July 2023 is 2023.5. None for any other column."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return None
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    if column.dtype.kind != "M":
        if not formats_of(str(column.iloc[0])) or (dates := dates_in(column.astype(TEXT))) is None:
            return None
        column = dates
    moments = pd.to_datetime(column, utc=True).to_numpy("datetime64[us]")
    years = moments.astype("datetime64[Y]")
    start, end = years.astype(moments.dtype), (years + np.timedelta64(1, "Y")).astype(moments.dtype)
    return np.asarray(1970 + years.astype(float) + (moments - start) / (end - start))

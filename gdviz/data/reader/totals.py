"""Rows that sum up the data, and so must not be fitted with it.

A row is left out only if its label says so and its numbers prove it. With one of the two, the reader asks.
"""

import re

import numpy as np
import pandas as pd

from gdviz.core.arrays import Flags, Floats
from gdviz.data.columns import fully_match
from gdviz.data.reader.choices import Ambiguity
from gdviz.data.reader.grid import describe_rows

_TOTALS = (
    "(?:grand |sub-? ?|overall )?(?:totals?|sum)|totale?s?|totaal|totalt|(?:zwischen)?summe|summa|suma|soma"
    "|razem|gesamt(?:summe)?|insgesamt|итого|всего|合计|总计|合計|합계"
    "|mean|average|avg|mittelwert|durchschnitt|moyenne|promedio|gemiddelde|среднее|平均"
)
TOTAL = rf"\W*(?i:{_TOTALS})\W*"  # a cell that is a label and nothing else
ANY_TOTAL = rf"{TOTAL}|\W*(?i:(?:{_TOTALS})[ :].*|.* (?:sub)?total\W*|all)"  # but also "Total Wine"
STATISTIC = (
    r"\W*(?i:m[eé]dian?[ae]?|min(?:imum)?|max(?:imum)?|range|count|anzahl|n|s\.?d|se|varian(?:ce|z)"
    r"|(?:standard|std?)\.? ?(?:dev(?:iation)?|error|abw(?:eichung)?)?|[eé]cart.type)\W*"
)
LAST_ROWS = 20  # that are searched for a summary
ROUNDING = 2e-3  # the share by which a stated total may miss


@np.errstate(all="ignore")
def find_totals(
    cells: pd.DataFrame, values: dict[str, pd.Series], numbers: dict[str, Floats], totals: bool | None
) -> Flags:
    """`totals` says whether the last rows are a summary, and with False no row is."""
    if totals is False or not numbers:
        return np.zeros(len(cells), bool)
    columns = list(numbers.values())
    words = [name for name in map(str, cells) if name not in numbers or np.isnan(numbers[name]).any()]
    labelled = np.zeros(len(cells), bool)
    for name in words:
        if fully_match(values[name], ANY_TOTAL).any():
            labelled |= fully_match(cells[name], ANY_TOTAL)

    found = _proven_totals(columns, labelled)
    start = _start_of_summary(cells[words], columns, labelled)
    if not found[start:].all():
        if totals is None:
            rows = describe_rows(cells.iloc[start:])
            raise Ambiguity(f"At the bottom, {rows}, may sum up the rows above. Totals or data?", "totals")
        found = np.ones(len(cells), bool)
        found[:start] = _proven_totals([column[:start] for column in columns], labelled[:start])
    found[-1] |= bool(totals)
    return found


def _proven_totals(columns: list[Floats], labelled: Flags) -> Flags:
    """The labelled rows that hold the sums or means of the others, or of those since the last such row."""
    proven = np.zeros_like(labelled)
    if not labelled.any():
        return proven
    agreeing, filled = np.zeros((2, labelled.sum()))
    for column in columns:
        is_data = np.isfinite(column) & ~labelled
        sums, counts, stated = np.cumsum(np.where(is_data, column, 0)), np.cumsum(is_data), column[labelled]
        part_sums, part_counts = np.diff(sums[labelled], prepend=0), np.diff(counts[labelled], prepend=0)
        expected = [sums[-1], sums[-1] / counts[-1], part_sums, part_sums / part_counts]
        agreeing += (stated != 0) & np.any(
            [np.isclose(stated, each, ROUNDING, 0) for each in expected], axis=0
        )
        filled += np.isfinite(stated)
    proven[labelled] = (agreeing > 0) & (agreeing >= filled / 2)
    # Where the label is a category like any other, a few of its rows add up by chance.
    return proven if proven.sum() >= labelled.sum() / 2 else np.zeros_like(labelled)


def _start_of_summary(words: pd.DataFrame, columns: list[Floats], labelled: Flags) -> int:
    """The first row of what may be a summary at the bottom, by its labels or by its numbers."""
    first = max(len(words) - LAST_ROWS, 1)
    says_total, is_named, is_spelt_out = np.zeros((3, len(words) - first), bool)
    for _, column in words.items():
        for row in np.flatnonzero(fully_match(column.iloc[first:], f"{TOTAL}|{STATISTIC}")):
            label = column.iloc[first + row]
            if (column == label).sum() == 1:  # a label that repeats is a category or a subtotal
                is_named[row], says_total[row] = True, bool(re.fullmatch(TOTAL, label))
                is_spelt_out[row] = len(label) > len("Max")

    closing = np.logical_and.accumulate(is_named[::-1])[::-1]  # the named rows that end the table
    is_suspect = _adds_up(columns, first) & (says_total | ~labelled[first:])
    is_suspect |= says_total & (closing | (labelled.sum() > 1))
    is_suspect |= closing & (is_spelt_out | (closing.sum() > 1))  # alone, Max is a person and SD a state
    start = int(np.append(is_suspect, True).argmax())
    while start < len(is_named) and start and is_named[start - 1]:
        start -= 1
    return first + start


def _adds_up(columns: list[Floats], first: int) -> Flags:
    """The rows from `first` on in which two numbers, or the only one, are the sum or mean of those above."""
    agreeing, filled = np.zeros((2, len(columns[0][first:])))
    for column in columns:
        head, stated = column[:first], column[first:]
        head = head if np.isfinite(head.sum()) else head[np.isfinite(head)]
        is_known = np.isfinite(stated)
        known = np.where(is_known, stated, 0)
        sums, counts = head.sum() + np.cumsum(known) - known, len(head) + np.cumsum(is_known) - is_known
        is_near = np.isclose(stated, sums, ROUNDING, 0) | np.isclose(stated, sums / counts, ROUNDING, 0)
        for row in np.flatnonzero(is_near & (stated != 0) & (counts >= 3)):
            agreeing[row] += _is_sum_or_mean(column[: first + row + 1], sums[row], counts[row])
        filled += is_known
    return np.asarray((agreeing > 0) & (agreeing >= np.minimum(filled, 2)))


def _is_sum_or_mean(column: Floats, total: float, count: int) -> bool:
    """Of the last cell. A whole number is often a mean by chance, and so is a sum of terms that cancel."""
    stated, recent = column[-1], column[-100:-1]
    if np.isclose(stated, total / count, ROUNDING, 0):
        places = _decimals(column[-1:])
        miss = abs(stated - total / count)
        is_exact = places > 0 and miss <= 1e-12 * abs(stated) and (recent != stated).any()
        return bool(is_exact or (places > _decimals(recent) and miss <= 10.0**-places))
    rounding = 10.0 ** -_decimals(recent) * np.sqrt(count) / 2 + 1e-9 * abs(total)
    is_larger = abs(stated) > np.nanmax(abs(column[:-1])) and np.count_nonzero(column[:-1]) >= 3
    return bool(is_larger and abs(stated - total) <= rounding)


def _decimals(numbers: Floats) -> int:
    numbers = numbers[np.isfinite(numbers)]
    return next((places for places in range(9) if (numbers.round(places) == numbers).all()), 9)

"""Rows that sum up the data, and so must not be fitted with it."""

import numpy as np
import pandas as pd

from gdviz.core.arrays import Flags, Floats, Ints
from gdviz.data.reader.choices import Ambiguity
from gdviz.data.reader.grid import describe_row

_SUMS = (
    "(?:grand |sub-? ?|overall )?(?:totals?|sum)|totale?s?|totaal|totalt|summe|summa|suma|soma|razem"
    "|gesamt(?:summe)?|insgesamt|итого|всего|合计|总计|合計|합계|mean|average|avg|mittelwert|moyenne|promedio"
)
TOTAL = rf"\W*(?i:{_SUMS})\W*"  # a cell that is a label and nothing else
PART_TOTAL = rf"\W*(?i:(?:{_SUMS})[ :].*|.* (?:sub)?total\W*|all)"  # "Total 2024", but also "Total Wine"
STATISTIC = r"\W*(?i:median|min(?:imum)?|max(?:imum)?|count|n|sd|std\.? ?(?:dev)?|stdev|variance)\W*"
ANY_TOTAL = f"{TOTAL}|{PART_TOTAL}"
LAST_ROWS = 12


def find_totals(
    cells: pd.DataFrame, values: dict[str, pd.Series], numbers: dict[str, Floats], totals: bool | None
) -> Flags:
    """`totals` says whether the last row is one, and with False no row is."""
    found = np.zeros(len(cells), bool)
    if totals is False or not numbers:
        return found
    columns = list(numbers.values())
    words = [name for name in map(str, cells) if name not in numbers or np.isnan(numbers[name]).any()]
    with np.errstate(all="ignore"):
        with_labels = [name for name in words if values[name].str.fullmatch(ANY_TOTAL).any()]
        labelled = _labelled(cells[with_labels], ANY_TOTAL)
        found[_that_add_up(columns, labelled)] = True
        block = _closing_block(cells, words, found)
        for row in block:
            label = cells.iloc[row][words].dropna().astype("str")
            found[row] |= _is_summary(cells, label, row, numbers, bool(found[block].any()), totals)
        last = len(cells) - 1
        if not found[last]:
            found[last] = totals or _is_unlabelled_total(cells, numbers, found)
    return found


def _labelled(cells: pd.DataFrame, pattern: str) -> Ints:
    matches = [column.str.fullmatch(pattern).to_numpy() for _, column in cells.items()]
    return np.flatnonzero(np.any(matches, axis=0))


def _that_add_up(columns: list[Floats], labelled: Ints) -> Ints:
    """The labelled rows that hold the sums or means of all rows, or the sums of those since the last."""
    if not len(labelled):
        return labelled
    agreeing, filled = np.zeros(len(labelled)), np.zeros(len(labelled))
    for column in columns:
        data = np.where(np.isfinite(column), column, np.nan)
        data[labelled] = np.nan
        running, stated = np.nancumsum(data), column[labelled]
        expected = [running[-1], running[-1] / np.isfinite(data).sum(), np.diff(running[labelled], prepend=0)]
        agreeing += (stated != 0) & np.any([np.isclose(stated, each, 2e-3, 0) for each in expected], axis=0)
        filled += np.isfinite(stated)
    adds_up = (agreeing > 0) & (agreeing >= filled / 2)
    # Where a label is a category like any other, a few of its rows add up by chance.
    return labelled[adds_up] if adds_up.mean() >= 0.5 else labelled[:0]


def _closing_block(cells: pd.DataFrame, words: list[str], found: Flags) -> list[int]:
    """The unbroken run of rows at the bottom that are labelled like a summary."""
    first = max(len(cells) - LAST_ROWS, 1)
    bottom = cells.iloc[first:][words]
    labelled = set((first + _labelled(bottom, f"{TOTAL}|{STATISTIC}")).tolist())
    block = []
    for row in range(len(cells) - 1, first - 1, -1):
        if row not in labelled and not found[row]:
            break
        block.append(row)
    return block


def _is_summary(
    cells: pd.DataFrame,
    label: pd.Series,
    row: int,
    numbers: dict[str, Floats],
    beside_total: bool,
    totals: bool | None,
) -> bool:
    """Whether a labelled row at the bottom is a summary. Total is also a company, and Max a person."""
    says_total = label.str.fullmatch(TOTAL)
    places = label.index[says_total | label.str.fullmatch(STATISTIC)]
    if places.empty or totals or any(place in numbers for place in places):
        return True
    if (cells[places[0]] == label[places[0]]).sum() > 1:
        return False
    if beside_total:
        return True
    if says_total.any():
        raise _question(cells, row, "is labelled like a total, but does not match the rows above it")
    return False


def _is_unlabelled_total(cells: pd.DataFrame, numbers: dict[str, Floats], found: Flags) -> bool:
    """The last row is a total if chance cannot explain its sums. If chance just might, ask."""
    filled = {name: column for name, column in numbers.items() if np.isfinite(column[-1])}
    sums = [column[~found] if found.any() else column for column in filled.values()]
    sums = [column for column in sums if _ends_in_its_sum(column)]
    # Zeros, and terms that cancel, add up by chance all the time.
    telling = [column for column in sums if abs(column[-1]) > np.nanmax(abs(column[:-1]))]
    if not telling:
        return False
    terms = max(np.count_nonzero(np.nan_to_num(column[:-1])) for column in telling)
    left_blank = bool((cells.iloc[-1].isna() & cells.iloc[:-1].notna().all()).any())
    all_agree = len(sums) == len(filled)
    if all_agree and terms >= 3 and (left_blank or (len(telling) > 1 and terms >= 4)):
        return True
    if terms >= 5 and (len(telling) > 2 or (len(telling) > 1 and left_blank)):
        return True
    has_fractions = any(column[-1] % 1 for column in telling)
    if terms >= 5 or (all_agree and (terms >= 3 or left_blank or has_fractions)):
        raise _question(cells, len(cells) - 1, "holds the sum of the rows above it")
    return False


def _ends_in_its_sum(column: Floats) -> bool:
    """Each cell may have been rounded after the sum was taken."""
    total = column[:-1].sum()
    total = np.nansum(column[:-1]) if np.isnan(total) else total
    sample = column[-100:][np.isfinite(column[-100:])]
    decimals = next((places for places in range(9) if (sample.round(places) == sample).all()), 9)
    rounding = 10.0**-decimals * np.sqrt(len(column))
    return bool(abs(total - column[-1]) <= min(rounding, 2e-3 * abs(total)) + 1e-9 * abs(total))


def _question(cells: pd.DataFrame, row: int, finding: str) -> Ambiguity:
    return Ambiguity(
        f"At the bottom, {describe_row(cells.iloc[row])}, {finding}. Is it totals or data?", "totals"
    )

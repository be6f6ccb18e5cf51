"""Reading the numeric columns, each with the decimal mark that the file gives evidence for."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.data.columns import fully_match
from gdviz.data.reader.body import Body
from gdviz.data.reader.choices import Ambiguity, Choices
from gdviz.data.reader.grid import Grid
from gdviz.data.spelling import NO_NUMBER, Spelling, to_floats
from gdviz.data.strays import is_mostly_numbers, may_hold_numbers
from gdviz.text import quoted


def numeric_columns(grid: Grid, body: Body, choices: Choices, notes: list[str]) -> dict[str, Floats]:
    """The columns that are mostly numbers, with NaN in any other cell."""
    spellings, typed = {}, {}
    for name, place in body.places.items():
        if name in choices.as_categories or name in choices.as_dates:
            continue
        column, plain = body.cells[name], body.plain.get(place)
        if grid.typed is not None:  # a true number counts as a bare one, and says nothing of the decimal mark
            is_typed = grid.typed[place].loc[column.index]
            typed[name], column, plain = to_floats(column.where(is_typed)), column.mask(is_typed, "1"), None
        if name in choices.as_numbers:  # then even 3G is a number
            spellings[name] = Spelling(column.str.replace(r"(\d)([A-Za-z]+)$", r"\1 \2", regex=True))
        elif plain is not None or may_hold_numbers(body.cells[name]):
            spelling = Spelling(column, plain)
            written = body.cells[name]
            if spelling.plain is not None or is_mostly_numbers(
                written.mask(fully_match(written, NO_NUMBER)), spelling.is_number
            ):
                spellings[name] = spelling

    numbers = _read_numbers(spellings, grid.separator, choices.decimal, notes)
    for name, spelling in spellings.items():
        if spelling.unit:
            notes.append(f"{quoted(name)} is in {quoted(spelling.unit)}; its numbers are used as written.")
        if name in typed:  # among 12% and 15% written as text, a bare number stays a stray
            numbers[name] = np.where(np.isnan(typed[name] + numbers[name]), numbers[name], typed[name])
    return numbers


def _read_numbers(
    spellings: dict[str, Spelling], separator: str | None, decimal: str | None, notes: list[str]
) -> dict[str, Floats]:
    """A column's own cells decide, then `decimal`, then the other columns and the separator."""
    is_programs = separator in (",", " ") and decimal != ","
    if is_programs and all(each.plain is not None for each in spellings.values()):
        return {name: spelling.numbers(".") for name, spelling in spellings.items()}

    proven = {spelling.mark for spelling in spellings.values() if spelling.mark}
    numbers = {}
    for name, spelling in spellings.items():
        mark = spelling.mark or "."
        if spelling.doubt:
            mark = decimal or _infer_mark(name, spelling, proven, separator)
            if mark == "," or "," in spelling.doubt:  # anything but the usual 1.234
                role = "three decimals" if mark in spelling.doubt else "a mark between thousands"
                notes.append(f"In {quoted(name)}, {quoted(spelling.doubt)} is read with {role}.")
        numbers[name] = spelling.numbers(mark)
    if "," in proven:
        notes.append("Decimal commas are read as decimal points.")
    return numbers


def _infer_mark(name: str, spelling: Spelling, proven: set[str], separator: str | None) -> str:
    doubt = str(spelling.doubt)
    evidence = set(proven)
    if separator in (",", " ") and "." in doubt and (separator == "," or not proven):
        evidence.add(".")  # those who write 1.234 for a thousand do not separate cells with commas
    if spelling.unit in ("$", "£") and "," in doubt and not proven:
        evidence.add(".")
    if len(evidence) == 1:
        return evidence.pop()
    raise Ambiguity(
        f"{quoted(name)} has numbers such as {quoted(doubt)}, in which the mark may set off decimals or "
        "thousands. What is the decimal mark?",
        "decimal",
    )

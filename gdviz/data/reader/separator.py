"""Which character stands between the cells of a text file."""

import re
import unicodedata
from collections import Counter

from gdviz.data.reader.choices import Ambiguity
from gdviz.data.spelling import NUMBER
from gdviz.text import quoted

PUNCTUATION = "\t;|,"  # commas come last, as they also occur inside cells
LONGEST_NUMBER = 60  # characters
DECIMAL_COMMA = re.compile(r"^\D*\d+(?:\.\d{3})*,\d+\D*$")
ONE_NUMBER = re.compile(NUMBER)


def split(line: str, separator: str) -> list[str]:
    return line.split() if separator == " " else line.split(separator)


def is_number(cell: str) -> bool:
    cell = cell.strip()
    return len(cell) <= LONGEST_NUMBER and bool(ONE_NUMBER.fullmatch(unicodedata.normalize("NFKC", cell)))


def find_separator(lines: list[str]) -> str:
    """The first punctuation that sets numbers apart, unless spaces do that better. Comments have no say."""
    if lines and (declared := re.fullmatch(r"sep=([\t;|,])\s*", lines[0])):  # Excel's own hint
        return declared[1]
    lines = [line for line in lines if not line.startswith("# ")] or lines
    rows = {separator: _rows_with_numbers(lines, separator) for separator in PUNCTUATION + " "}
    most = max(len(rows[separator]) for separator in PUNCTUATION)
    if not most:
        return _most_even(lines, " " if rows[" "] else PUNCTUATION + " ")
    best = next(separator for separator in PUNCTUATION if len(rows[separator]) > most / 2)
    spaced = [row for row in rows[" "] if sum(map(is_number, row)) > len(row) / 2]  # unlike a sentence
    if spaced and _tidiness(spaced) > _tidiness(rows[best]):
        return " "
    if best == ",":
        _ask_if_one_column(lines, rows[best])
    return best


def _rows_with_numbers(lines: list[str], separator: str) -> list[list[str]]:
    rows = (split(line, separator) for line in lines)
    return [row for row in rows if len(row) > 1 and any(map(is_number, row))]


def _even_rows(rows: list[list[str]]) -> int:
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _tidiness(rows: list[list[str]]) -> tuple[int, int]:
    """First the most rows of one length, and then the fewest cells that are not numbers."""
    return _even_rows(rows), -sum(not is_number(cell) for row in rows for cell in row if cell.strip())


def _most_even(lines: list[str], separators: str) -> str:
    """A line that is one number, such as 12 kg, is not cut."""
    if all(map(is_number, lines[1:])) and len(lines) > 1 and " " not in lines[0].strip():
        return "\n"
    return max(separators, key=lambda separator: _even_rows([split(line, separator) for line in lines]))


def _ask_if_one_column(lines: list[str], rows: list[list[str]]) -> None:
    """1073,53 may be one number. Two names above it, or a comma in every line, say that it is two."""
    if any("," in line and not (is_number(line) and DECIMAL_COMMA.search(line)) for line in lines):
        return
    if any("," not in line or re.search(r",0\d", line) for line in lines):
        raise Ambiguity(
            f"The rows look like {quoted(','.join(rows[0]))}. Is that one number or two?",
            "separator",
            {"\n": "One number", ",": "Two numbers"},
        )

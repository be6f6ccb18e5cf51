"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import io
import re
from itertools import islice

import pandas as pd

from gdviz import limits
from gdviz.data.columns import TEXT
from gdviz.data.reader.bounds import check_shape
from gdviz.data.reader.choices import OPTIONS, Choices
from gdviz.data.reader.grid import Grid, Log, Text, numbered
from gdviz.data.reader.separator import PUNCTUATION, find_separator, is_number, split
from gdviz.errors import InputError

TOP_CHARACTERS = 1_000_000
WIDE_GAP = re.compile(r"[ \t]{2,}|\t")
QUOTED_CELL = re.compile(r'"(?<![^\t;|, \r\n]")((?:[^"]++|"")*+)"')


def read_delimited(text: str, data: bytes, choices: Choices, log: Log) -> Grid:
    """`text` is `data`, decoded."""
    first_row = choices.first_row or 1
    if first_row > 1:
        text = "".join(islice(io.StringIO(text, newline=""), first_row - 1, None))
    lines = _top_lines(text, first_row)
    separator = choices.separator or find_separator(list(lines.values()))
    log.notes.append(f"Cells are separated by {OPTIONS['separator'][separator].lower()}.")
    if separator == " " and _has_spaces_in_cells(list(lines.values())):
        text, data = WIDE_GAP.sub("\t", re.sub(r"(?m)^[ \t]+", "", text)), b""
        lines, separator = _top_lines(text, first_row), "\t"
    widths = {row: len(split(line, separator)) for row, line in lines.items()}
    is_unchanged = data.isascii() and len(text) == len(data)  # which saves a copy
    data = data if is_unchanged else text.encode()
    cells = numbered(parse_cells(data, separator, max([1, *widths.values()]), first_row), first_row)
    if '"' in text and text.count("\n") > len(cells):
        log.notes.append(
            "Some cells run over several lines. If they should not, look for a stray quote mark."
        )
    return Grid(
        cells, separator, widths, text=Text(data, separator, cells) if separator in PUNCTUATION else None
    )


def _top_lines(text: str, first_row: int) -> dict[int, str]:
    """The first rows that are not blank, by number. A quoted cell shrinks to a stand-in with no separator."""

    def stand_in(cell: re.Match[str]) -> str:
        return cell[1] if cell[1].startswith("sep=") else "0" if is_number(cell[1]) else "text"

    top = re.split(r"\r\n?|\n", QUOTED_CELL.sub(stand_in, text[:TOP_CHARACTERS]), maxsplit=limits.TOP_ROWS)
    return {row: line for row, line in enumerate(top[: limits.TOP_ROWS], first_row) if line.strip()}


def _has_spaces_in_cells(lines: list[str]) -> bool:
    """Whether wide gaps cut the lines into even columns, and no single space parts two numbers."""
    rows = [WIDE_GAP.split(line.strip()) for line in lines]
    spaced = [cell for row in rows for cell in row if " " in cell]
    is_even = len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
    return is_even and bool(spaced) and not any(re.search(r"\d [-+.\d]|^# ", cell) for cell in spaced)


def parse_cells(
    data: bytes, separator: str, width: int, first_row: int, quote: str = '"', escape: str | None = None
) -> pd.DataFrame:
    """At least `width` columns of text. `first_row` is the number that messages give to the first row."""
    has_padded_quotes = separator != " " and quote.encode() in data and f" {quote}".encode() in data
    for _ in range(4):
        check_shape(0, width - 1)  # one may be a trailing separator
        most_rows = min(limits.MAX_ROWS, limits.MAX_CELLS // width) + limits.TOP_ROWS
        try:
            cells = pd.read_csv(
                io.BytesIO(data),
                sep={" ": r"\s+", "\n": "\x1f"}.get(separator, separator),  # no text holds the latter
                header=None,
                names=range(width),
                nrows=most_rows,
                dtype="large_string[pyarrow]",  # makes no Python object for a cell
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=has_padded_quotes,
                quotechar=quote,
                escapechar=escape,
            )
        except pd.errors.ParserError as error:
            problem = "The text is damaged."
            if wider := re.search(r"in line (\d+), saw (\d+)", str(error)):
                row, width = int(wider[1]) + first_row - 1, int(wider[2])
                problem = f"Row {row} has more cells than the rows above it."
                continue
            if unclosed := re.search(r"starting at row (\d+)", str(error)):
                problem = f"A quote mark in row {int(unclosed[1]) + first_row} is never closed."
            break
        if len(cells) == most_rows:
            check_shape(most_rows, width)
        if len(cells) and not isinstance(cells.index, pd.RangeIndex):  # pandas saw more cells than we did
            width, problem = width + cells.index.nlevels, "The quote marks of the first row do not pair up."
            continue
        return cells.astype(TEXT)
    raise InputError(f"{problem} Correct it, or save the table again as CSV.")

"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass

import pandas as pd

from gdviz import limits
from gdviz.data.reader.bounds import check_shape
from gdviz.data.reader.choices import OPTIONS
from gdviz.data.reader.grid import TOP_ROWS, Grid, numbered
from gdviz.data.spelling import NUMBER
from gdviz.errors import InputError

TOP_CHARACTERS = 1_000_000
WIDE_GAP = re.compile(r"[ \t]{2,}|\t")
CONTROL_CHARACTER = re.compile("[\x01-\x08\x0e-\x19]")


def read_delimited(data: bytes, separator: str | None, notes: list[str]) -> Grid:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:  # padding, in some fixed-width exports
        text = text.replace("\0", "")
    if len(CONTROL_CHARACTER.findall(text[:2000])) > len(text[:2000]) / 100 or text.startswith("%PDF"):
        raise InputError("This is neither text nor an Excel workbook. Save the table as CSV or .xlsx.")
    if re.match(r"\s*(<[!?]|<html|<table|\[?\s*\{\s*\")", text):
        raise InputError("This is HTML, XML or JSON, not rows of cells. Save the table as CSV or .xlsx.")

    lines = io.StringIO(text[:TOP_CHARACTERS], newline=None).readlines()[:TOP_ROWS]
    split = Split.of(lines, separator) if separator else _find_separator(lines)
    notes.append(f"Cells are separated by {OPTIONS['separator'][split.separator].lower()}.")
    if split.separator == " " and _has_spaces_in_cells(lines):
        text, data = WIDE_GAP.sub("\t", re.sub(r"(?m)^[ \t]+", "", text)), b""
        split = Split.of([WIDE_GAP.sub("\t", line.strip()) for line in lines], "\t")
    widths = {row: len(fields) for row, fields in enumerate(split.rows, 1)}
    is_unchanged = text.isascii() and len(text) == len(data)  # which saves a copy
    cells = _parse(data if is_unchanged else text.encode(), split.separator, max([1, *widths.values()]))
    if '"' in text and text.count("\n") > len(cells):
        notes.append("Some cells run over several lines. If they should not, look for a stray quote mark.")
    return Grid(numbered(cells), split.separator, widths)


@dataclass(frozen=True)
class Split:
    """The top of a file, cut at one separator."""

    separator: str
    rows: list[list[str]]

    @classmethod
    def of(cls, lines: list[str], separator: str) -> "Split":
        if separator == " ":
            lines = [line.replace("\t", " ").strip(" \n") for line in lines]
        try:
            return cls(separator, list(csv.reader(lines, delimiter=separator, skipinitialspace=True)))
        except csv.Error:  # a field of absurd length
            return cls(separator, [])

    def rows_with_numbers(self) -> int:
        return sum(len(row) > 1 and any(map(_is_number, row)) for row in self.rows)

    def even_rows(self) -> int:
        return max(Counter(len(row) for row in self.rows if len(row) > 1).values(), default=0)

    def share_of_numbers(self) -> float:
        cells = [cell for row in self.rows[-20:] if any(map(_is_number, row)) for cell in row if cell]
        return sum(map(_is_number, cells)) / max(len(cells), 1)


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(NUMBER, cell.strip()))


def _find_separator(lines: list[str]) -> Split:
    """The first separator that sets numbers apart. Commas and spaces come last: they occur inside cells."""
    splits = {separator: Split.of(lines, separator) for separator in OPTIONS["separator"]}
    if lines and (declared := re.fullmatch(r'"?sep=([\t;|,])"?\s*', lines[0])):  # Excel's own hint
        return splits[declared[1]]
    scores = {separator: split.rows_with_numbers() for separator, split in splits.items()}
    if not any(scores[separator] for separator in "\t;|,") and splits[" "].even_rows() <= max(
        splits[separator].even_rows() for separator in "\t;|,"
    ):
        return max(splits.values(), key=Split.even_rows)
    best = next(splits[separator] for separator in splits if scores[separator] >= 0.6 * max(scores.values()))
    # "1,5 2,5" has decimal commas, and "1\t\t2 3" is lined up with both tabs and spaces.
    spaces = splits[" "]
    gains = spaces.even_rows() - best.even_rows(), spaces.share_of_numbers() - best.share_of_numbers()
    is_better = min(gains) >= 0 and max(gains) > 0 and spaces.share_of_numbers() > 0.9
    return spaces if is_better and best.separator in ",\t" else best


def _has_spaces_in_cells(lines: list[str]) -> bool:
    """Whether wide gaps cut the lines into even columns, and no single space parts two numbers."""
    rows = [WIDE_GAP.split(line.strip()) for line in lines if line.strip()]
    spaced = [cell for row in rows for cell in row if " " in cell]
    is_even = len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
    return is_even and bool(spaced) and not any(re.search(r"\d [-+.\d]", cell) for cell in spaced)


def _parse(data: bytes, separator: str, width: int) -> pd.DataFrame:
    has_padded_quotes = separator != " " and b'"' in data and b' "' in data
    for _ in range(4):
        check_shape(0, width - 1)  # one may be a trailing separator
        most_rows = min(limits.MAX_ROWS, limits.MAX_CELLS // width) + TOP_ROWS
        try:
            cells = pd.read_csv(
                io.BytesIO(data),
                sep=r"\s+" if separator == " " else separator,
                header=None,
                names=range(width),
                nrows=most_rows,
                dtype="large_string[pyarrow]",  # makes no Python object for a cell
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=has_padded_quotes,
            )
        except pd.errors.ParserError as error:
            if wider := re.search(r"in line (\d+), saw (\d+)", str(error)):
                width, problem = int(wider[2]), f"Row {wider[1]} has more cells than the rows above it."
                continue
            row = re.search(r"starting at row (\d+)", str(error))
            problem = (
                f"A quote mark in row {int(row[1]) + 1} is never closed." if row else "The text is damaged."
            )
            break
        if len(cells) == most_rows:
            check_shape(most_rows, width)
        return cells.astype("str")
    raise InputError(f"{problem} Correct it, or save the table again as CSV.")

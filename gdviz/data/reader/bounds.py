"""Quick refusals of files that are too large to read safely."""

from gdviz import limits
from gdviz.errors import InputError
from gdviz.text import count


def check_bytes(what: str, size: int, most: int) -> None:
    if size > most:
        raise InputError(
            f"{what} is larger than the limit of {most // 1024**2} MB. Save fewer rows or columns."
        )


def check_shape(rows: int, columns: int) -> None:
    for size, most, noun in [
        (columns, limits.MAX_COLUMNS, "columns"),
        (rows, limits.MAX_ROWS, "rows"),
        (rows * columns, limits.MAX_CELLS, "cells"),
    ]:
        if size > most:
            raise InputError(f"The table is past the limit of {count(most)} {noun}. Save a part of it.")


def check_extent(rows: int, columns: int, other_cells: int = 0) -> None:
    """Of a sheet, from its first cell to its last filled row and column."""
    check_shape(0, columns)
    if other_cells + rows * columns > limits.MAX_SHEET_CELLS:
        raise InputError(
            f"A sheet reaches row {rows:,} and column {columns:,}, which takes the workbook past the limit "
            f"of {count(limits.MAX_SHEET_CELLS)} cells. Delete the far cells, or save the table as CSV."
        )

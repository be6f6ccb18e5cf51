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

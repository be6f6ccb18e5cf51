"""Single columns of a table: finding one, and reading it as numbers or as categories."""

import difflib
import unicodedata
import warnings

import numpy as np
import pandas as pd

from gdviz.core.arrays import Flags, Floats, Ints
from gdviz.errors import InputError
from gdviz.text import listed, quoted

# Text that Arrow holds, with NaN where it is missing. pandas 2 and 3 have no name for it in common.
with warnings.catch_warnings(action="ignore"), pd.option_context("future.infer_string", True):
    TEXT = pd.Series([""]).dtype

# Letters whose accent Unicode does not split off.
BASE_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def select_column(table: pd.DataFrame, name: str) -> pd.Series:
    names = list(map(str, table.columns.tolist()))
    if name not in names:
        close = [quoted(other) for other in difflib.get_close_matches(name, names, n=1)]
        hint = f"Did you mean {close[0]}?" if close else f"It has {listed(list(map(quoted, names)), 8)}."
        raise InputError(f"The table has no column {quoted(name)}. {hint}")
    if names.count(name) > 1:
        raise InputError(f"The table has {names.count(name)} columns named {quoted(name)}. Rename them.")
    column = table.iloc[:, names.index(name)]
    return column.infer_objects() if column.dtype == object else column


def is_numeric(column: pd.Series) -> bool:
    """True and False count as 1 and 0."""
    return column.dtype.kind in "biuf"


def numbers_of(column: pd.Series) -> Floats:
    return np.ascontiguousarray(column.to_numpy(dtype=float, na_value=np.nan))


def fully_match(cells: pd.Series, pattern: str) -> Flags:
    """Missing cells do not. Without the brackets, pandas 2 would let "a|b" match "ax"."""
    return cells.str.fullmatch(f"(?:{pattern})", na=False).to_numpy(bool)


def alphabetical(level: str) -> tuple[str, str, str]:
    """A key that sorts as R does in English: by letters, then by accents, then lower case first."""
    accented = unicodedata.normalize("NFD", level.casefold())
    letters = "".join(letter for letter in accented if not unicodedata.combining(letter))
    return letters.translate(BASE_LETTERS), accented, level.swapcase()


def split_levels(name: str, column: pd.Series) -> tuple[Ints, tuple[str, ...]]:
    """Each row's level, and the levels: in alphabetical order, or in a pandas category's own."""
    if column.dtype.kind == "m":
        raise InputError(f"{quoted(name)} holds lengths of time. Turn it into a number, such as days.")
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.cat.remove_unused_categories()
        codes, levels = column.cat.codes.to_numpy(), [str(level) for level in column.cat.categories]
    else:
        codes, found = pd.factorize(column.astype(str))
        seen = found.tolist()
        order = sorted(range(len(seen)), key=lambda code: alphabetical(seen[code]))
        codes, levels = np.argsort(order)[codes], [seen[code] for code in order]
    return codes.astype(np.int64), tuple(levels)

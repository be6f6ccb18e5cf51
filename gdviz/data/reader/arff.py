"""Weka's ARFF: a declaration of each column, and then rows as in a CSV file."""

import io
import re

import pandas as pd

from gdviz.data.columns import TEXT
from gdviz.data.reader.bounds import check_shape
from gdviz.data.reader.delimited import TOP_CHARACTERS, parse_cells
from gdviz.data.reader.grid import Grid, Log, Text, numbered
from gdviz.errors import InputError

RELATION = re.compile(r"(?i)(?:\s|%[^\r\n]*+)*+@relation\b")  # only comments may come before it
DATA = re.compile(r"(?im)^[ \t]*@data\b.*\n?")
COMMENT = re.compile(r"(?m)^[ \t]*%.*")
# SciPy refuses these types or some of their forms. Their cells are read like any other text.
TEXT_TYPE = re.compile(r"""(?im)^(@attribute\s+(?:'[^'\n]*'|[^\s']+)[ \t]+)(?:string|date)\b.*""")


def is_arff(text: str) -> bool:
    return bool(RELATION.match(text[:TOP_CHARACTERS]))


def read_arff(text: str, log: Log) -> Grid:
    """SciPy reads the declarations. pandas reads the rows, as SciPy would drop a row's extra cells unseen."""
    text = COMMENT.sub("", re.sub(r"\r\n?", "\n", text))
    if not (start := DATA.search(text)):
        raise InputError("This ARFF file has no line @data, after which its rows would come.")
    kinds = _declared_kinds(text[: start.start()])
    names_row, rows = text.count("\n", 0, start.start()) + 1, text[start.end() :]
    if re.search(r"(?m)^[ \t]*\{", rows):
        raise InputError("This ARFF file is sparse. Save it with every value written out, or as CSV.")

    separator = "," if "," in rows else " "
    quote = "'" if re.search(r"(?m)(?:^|[,\s])'", rows) else '"'
    data = rows.encode()
    cells = parse_cells(data, separator, len(kinds), names_row + 1, quote=quote, escape="\\")
    cells = numbered(cells, names_row + 1)
    names = pd.DataFrame([list(kinds)], [names_row], dtype=TEXT).reindex(columns=cells.columns, fill_value="")
    log.notes.append("Read as an ARFF file.")
    return Grid(
        pd.concat([names, cells[cells.ne("").any(axis=1)]]).astype(TEXT).rename_axis("row"),
        separator,
        {names_row: len(kinds)},
        text=Text(data, separator, cells) if separator == "," else None,
        names_row=names_row,
        categories=tuple(place for place, kind in enumerate(kinds.values()) if kind == "nominal"),
    )


def _declared_kinds(declarations: str) -> dict[str, str]:
    from scipy.io import arff

    check_shape(0, declarations.lower().count("@attribute"))
    lines = "\n".join(line.strip() for line in declarations.replace('"', "'").split("\n"))
    try:
        _, columns = arff.loadarff(io.StringIO(TEXT_TYPE.sub(r"\1numeric", lines) + "\n@data\n"))
    except Exception as error:  # SciPy raises errors of many kinds
        raise InputError(
            "The @attribute lines of this ARFF file cannot be read. Correct them, or save the table as CSV."
        ) from error
    if not columns.names():
        raise InputError("This ARFF file declares no column: it has no line @attribute.")
    return {name.strip("'"): columns[name][0] for name in columns.names()}

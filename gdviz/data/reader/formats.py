"""Which format a file is in. Its content decides, and not its name."""

import re

from gdviz.data.reader.arff import is_arff, read_arff
from gdviz.data.reader.choices import Choices
from gdviz.data.reader.delimited import read_delimited
from gdviz.data.reader.grid import Grid, Log
from gdviz.data.reader.stata import is_stata, read_stata
from gdviz.data.reader.workbook import is_workbook, read_workbook
from gdviz.errors import InputError

SPSS = re.compile(rb"\$FL[23]@\(#\)|.{0,200}SPSS PORT FILE", re.DOTALL)  # .sav and .zsav, or .por
CONTROL_CHARACTER = re.compile("[\x01-\x08\x0e-\x19]")


def read_grid(data: bytes, choices: Choices, log: Log) -> Grid:
    if is_workbook(data):
        return read_workbook(data, choices, log)
    if is_stata(data):
        return read_stata(data, log)
    if SPSS.match(data):
        raise InputError("This is an SPSS file, which gdviz cannot read. In SPSS, save it as CSV or .xlsx.")
    text = _decode(data)
    return read_arff(text, log) if is_arff(text) else read_delimited(text, data, choices, log)


def _decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    # Some fixed-width exports are padded, and files that were joined each keep their byte-order mark.
    for unseen in "\0\ufeff":
        if unseen in text:
            text = text.replace(unseen, "")
    top = text[:2000]
    if len(CONTROL_CHARACTER.findall(top)) > len(top) / 100 or top.startswith("%PDF"):
        raise InputError("This is neither text, a workbook nor a Stata file. Save the table as CSV or .xlsx.")
    if re.match(r"<[!?]|<html|<table|<svg|\[?\s*\{\s*\"", top.lstrip()):
        raise InputError("This is HTML, XML or JSON, not rows of cells. Save the table as CSV or .xlsx.")
    return text

"""Whatever arrives, the reader gives a table or a sentence."""

import io
import random
import zipfile
from pathlib import Path

import pytest

import gdviz
from gdviz.data.reader.choices import OPTIONS
from gdviz.data.suggestion import suggest_columns
from tests.data.files import read, workbook

CELLS = [
    *["0", "1", "2", "-3", "1.234", "1,5", "2020", "2021", "1e999", "inf", "１２", "5 kg", "18%", "$4", "3G"],
    *["", "", " ", "x", "y", "é", "NA", ":", "#", "# a", "Data:", "Total", "Mean", "Max", "(kg)", "TRUE"],
    *["2024-01-31", "2024-13-45", "01/02/2024", '"', '"a,b"', "\r", "\x0c", "\x1f", "\u00a0", "=A1", "sep=;"],
]
MESSY = (Path(__file__).parents[1] / "samples" / "flats_messy.csv").read_bytes()


def random_rows(rng):
    width, words = rng.randint(1, 4), rng.sample(CELLS, rng.randint(1, 8))
    share = rng.random()

    def cell():
        return rng.choice(words) if rng.random() < share else rng.randint(0, 9)

    return [[cell() for _ in range(rng.choice([width] * 9 + [0, 5]))] for _ in range(rng.randint(0, 8))]


def damaged(rng, content):
    content = bytearray(content)
    for _ in range(rng.randint(1, 6)):
        place = rng.randint(0, len(content))
        content[place : place + rng.choice([0, 1, 9])] = rng.choice(
            [rng.randbytes(1), b"", b"9", b'"', b"\n"]
        )
    return bytes(content)


def with_a_damaged_part(rng, content):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        victim = rng.choice([name for name in old.namelist() if "work" in name])
        for name in old.namelist():
            new.writestr(name, damaged(rng, old.read(name)) if name == victim else old.read(name))
    return file.getvalue()


def random_file(rng):
    rows, kind = random_rows(rng), rng.random()
    if kind < 0.15:
        book = workbook(Data=[[cell for cell in row if str(cell).isprintable()] for row in rows])
        return rng.choice([book, damaged(rng, book), with_a_damaged_part(rng, book)])
    if kind < 0.25:
        return damaged(rng, rng.choice([MESSY, b""]))
    separator = rng.choice(",;\t| ")
    return "\n".join(separator.join(map(str, row)) for row in rows).encode(rng.choice(["utf-8", "utf-16"]))


def check(seed):
    rng = random.Random(seed)
    content = random_file(rng)
    options = OPTIONS | {"first_row": [1, 2, 50], "as_numbers": ["column 1"], "as_dates": ["column 2"]}
    choices = {name: rng.choice(list(values)) for name, values in options.items() if rng.random() < 0.1}
    try:
        table = read(content, **choices)
    except gdviz.InputError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert table.size and table.columns.is_unique
        suggest_columns(table)


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_any_file_gives_a_table_or_a_sentence(first):
    for seed in range(first, first + 50):
        check(seed)

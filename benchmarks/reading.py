"""The file reader against `pandas.read_csv`, which does far less."""

import io

import numpy as np
import pandas as pd

import gdviz
from benchmarks.timing import report, report_within, seconds, side_by_side


def clean_file(what: str, table: pd.DataFrame) -> None:
    data = table.to_csv(index=False).encode()

    def ours() -> pd.DataFrame:
        return gdviz.read_table(io.BytesIO(data))

    def theirs() -> pd.DataFrame:
        return pd.read_csv(io.BytesIO(data))

    pd.testing.assert_frame_equal(ours(), theirs())
    times = side_by_side(ours, theirs, rounds=21)  # either side's time can swing by half
    report_within(f"{len(data) / 1e6:.0f} MB of {what}, ms", *times, at_most=2)


def messy_file() -> None:
    rng = np.random.default_rng(0)
    sizes, prices = rng.uniform(30, 200, 10**6).round(1), rng.uniform(500, 10**6, 10**6).round(2)
    rows = [f"Köln; {size} m² ;{price:,.2f} €;" for size, price in zip(sizes, prices, strict=True)]
    text = "\n".join(["Survey;;;", "town;size;price;", *rows, f"Total;;{prices.sum():,.2f} €;"])
    data = text.translate(str.maketrans(",.", ".,")).encode("cp1252")

    def ours() -> None:
        np.testing.assert_array_equal(gdviz.read_table(io.BytesIO(data))["price"], prices)

    report("a million rows with units, decimal commas and totals", f"{seconds(ours):.1f} s")


def main() -> None:
    clean_file(
        "numbers",
        pd.DataFrame(np.random.default_rng(0).normal(50, 10, (640_000, 10)).round(4)).add_prefix("x"),
    )
    clean_file("diamonds", pd.concat([gdviz.load_dataset("diamonds")] * 20))
    messy_file()

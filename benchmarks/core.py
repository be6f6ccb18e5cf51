"""The Python interface against the alternatives, always from the DataFrame."""

import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

import gdviz
from benchmarks.tables import random_table
from benchmarks.timing import report, report_faster, side_by_side
from gdviz.examples import EXAMPLES
from tests.reference import literal_loop, matrices

DIAMONDS = EXAMPLES["diamonds"].settings


def fit(table: pd.DataFrame) -> pd.DataFrame:
    return gdviz.descend(table, "y", table.columns[:-1], steps=10**6).coefficients()


def diamonds_example() -> None:
    table = gdviz.load_dataset("diamonds")

    def ours() -> object:
        return gdviz.descend(table, **vars(DIAMONDS)).coefficients(units="scaled")["gd"]

    def literal() -> object:
        X, y = matrices(table, DIAMONDS.target, DIAMONDS.features, DIAMONDS.scaling, scale_target=True)
        return literal_loop(X, y, DIAMONDS.learning_rate, DIAMONDS.steps, DIAMONDS.loss)

    np.testing.assert_allclose(ours(), literal())
    report_faster("diamonds example against a literal NumPy loop", *side_by_side(ours, literal), at_least=20)


def against_scikit_learn(rows: int, features: int, at_least: float | None = None) -> None:
    table = random_table(rows, features)
    theirs = partial(LinearRegression().fit, table.iloc[:, :-1], table["y"])
    np.testing.assert_allclose(fit(table)["ols"].iloc[1:], theirs().coef_, rtol=1e-6)
    what = f"OLS and a million steps on {rows:,} × {features} against LinearRegression.fit"
    report_faster(what, *side_by_side(partial(fit, table), theirs), at_least)


def peak_bytes(table: pd.DataFrame) -> int:
    tracemalloc.start()
    fit(table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def ten_times_the_rows() -> None:
    small, large = random_table(100_000, 20), random_table(1_000_000, 20)
    short, long = side_by_side(partial(fit, small), partial(fit, large), rounds=9)
    for what, ratio in [("time", long / short), ("extra memory", peak_bytes(large) / peak_bytes(small))]:
        report(f"{what} for ten times the rows", f"{ratio:.1f}x", "about 10x or less", ratio <= 11)


def main() -> None:
    diamonds_example()
    against_scikit_learn(1_000_000, 20, at_least=2)
    for rows, features in [(20, 1), (1_000_000, 1), (100_000, 20), (100_000, 200)]:
        against_scikit_learn(rows, features)
    ten_times_the_rows()

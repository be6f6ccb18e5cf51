"""Milliseconds for everything in the Python interface, on tables of five shapes."""

from collections.abc import Callable
from functools import partial
from statistics import median

import pandas as pd

import gdviz
from benchmarks.tables import SHAPES, random_table
from benchmarks.timing import report_table, seconds
from gdviz.core.optimizers import OPTIMIZERS

CALLS: dict[str, Callable[[gdviz.Run], object]] = {
    "diagnosis with remedies": lambda run: (run.diagnosis.message, run.diagnosis.remedies),
    "identify, same run": lambda run: run.identify(str(run.coefficients()["gd"].tolist())),
    "identify, no match": lambda run: run.identify(str((1.234 * run.coefficients()["gd"]).tolist())),
    "figure": lambda run: run.figure(),
    "to_html": lambda run: run.to_html(),
    "to_gif": lambda run: run.to_gif(),
    "to_image": lambda run: run.to_image(),
    "path_csv": lambda run: run.path_csv(),
    "data_csv": lambda run: run.data_csv(),
    "code": lambda run: run.code("r"),
    **{
        f"1,000 steps of {name}": lambda run, name=name: run.vary(optimizer=name, learning_rate=None).loss()
        for name in OPTIMIZERS
    },
    "1,000 batches of 32": lambda run: run.vary(batch_size=32, learning_rate=None).loss(),
    "the same, with remedies": lambda run: run.vary(batch_size=32, learning_rate=None).diagnosis.remedies,
}


def time_calls(table: pd.DataFrame) -> dict[str, float]:
    """Each call gets a new run, so that nothing is kept from the one before."""
    new_run = partial(gdviz.descend, table, "y", table.columns[:-1], scaling="minmax")
    times = {"descend": [seconds(new_run) for _ in range(3)]}
    times |= {name: [seconds(partial(call, new_run())) for _ in range(3)] for name, call in CALLS.items()}
    return {name: 1000 * median(three) for name, three in times.items()}


def main() -> None:
    report_table({f"{rows:,} × {width}": time_calls(random_table(rows, width)) for rows, width in SHAPES})

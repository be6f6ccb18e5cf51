"""Timing rivals in turn, so that a busy moment on the machine slows them alike."""

import statistics
import time
from collections.abc import Callable
from contextlib import suppress

import pandas as pd
import psutil


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def side_by_side(*rivals: Callable[[], object], rounds: int = 5) -> list[float]:
    """The median milliseconds of each, after one round to warm up."""

    def rested(rival: Callable[[], object]) -> float:
        time.sleep(0.2)  # NumPy's and SciPy's threads spin for a while after their work, and slow each other
        return seconds(rival)

    times = [[rested(rival) for rival in rivals] for _ in range(rounds + 1)]
    return [1000 * statistics.median(column) for column in zip(*times[1:], strict=True)]


def report(what: str, figure: str, goal: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else f"  [{'met' if met else 'MISSED'}: {goal}]"
    print(f"  {what}: {figure}{verdict}", flush=True)


def report_table(columns: dict[str, dict[str, float]]) -> None:
    print(pd.DataFrame(columns).to_string(float_format="{:,.0f}".format), flush=True)


def report_faster(what: str, ours: float, theirs: float, at_least: float | None = None) -> None:
    figure = f"{theirs / ours:.2f}x as fast ({ours:.1f} ms against {theirs:.1f} ms)"
    report(what, figure, f"at least {at_least}x", None if at_least is None else theirs / ours >= at_least)


def report_within(what: str, ours: float, theirs: float, at_most: float | None = None) -> None:
    figure = f"{ours / theirs:.2f}x ({ours:.0f} against {theirs:.0f})"
    report(what, figure, f"at most {at_most}x", None if at_most is None else ours / theirs <= at_most)


def megabytes(server: psutil.Process) -> float:
    """The memory of a server and its workers."""
    total = 0
    for process in [server, *server.children()]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20

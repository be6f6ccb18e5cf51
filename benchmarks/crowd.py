"""One visitor, and then two hundred, on one server on loopback: by themselves, and beside eight heavy jobs.

`python -m benchmarks.crowd SECONDS` sets the mean time between one visitor's moves.
"""

import random
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait

import numpy as np
import psutil

from benchmarks.classroom import report_latency, start_longest_run
from benchmarks.tables import csv_bytes, random_table
from benchmarks.timing import megabytes, report, report_within
from benchmarks.visitor import Visitor
from tests.browser.driver import serve

VISITORS, UPLOADERS = 200, 20
ARRIVING, PHASE, LONE_PHASE = 25, 35, 20  # seconds
LESSONS = ["iris", "diamonds", "zigzag", "unscaled"]


def move(visitor: Visitor, chance: random.Random) -> float:
    label = chance.choice(["Learning rate", "Steps"])
    took = visitor.slide(label, chance.choice(visitor.widgets[label].options))
    if b"gdviz-verdict gdviz-" not in visitor.heard:
        visitor.faults.append("a page had no verdict")
    return took


def lone_moves(address: str) -> list[float]:
    chance, times = random.Random(0), []
    for lesson in LESSONS:
        visitor = Visitor(address, f"example={lesson}&screen=workbench")
        for _ in range(8):
            time.sleep(0.3)
            times.append(move(visitor, chance))
        visitor.socket.close()
    return times


def attend(address: str, seat: int, pace: float, until: float, moves: list, table: bytes) -> list[str]:
    """Add the time and the duration of each move to `moves`, and return the faults."""
    chance = random.Random(seat)
    time.sleep(ARRIVING * seat / VISITORS)
    visitor = Visitor(address, f"example={chance.choice(LESSONS)}&screen=workbench")
    if seat % (VISITORS // UPLOADERS) == 0:
        visitor.upload(table)
    due = time.monotonic() + chance.uniform(0, pace)
    while due < until:
        time.sleep(max(due - time.monotonic(), 0))
        moves.append((time.monotonic(), move(visitor, chance)))
        due = time.monotonic() + pace * chance.uniform(0.5, 1.5)
    time.sleep(max(until - time.monotonic(), 0))
    visitor.socket.close()
    return visitor.faults


def loop(address: str, until: float) -> list[str]:
    visitor = start_longest_run(address)
    time.sleep(max(until - time.monotonic(), 0))
    visitor.socket.close()
    return visitor.faults


def repeat(address: str, until: float, table: bytes | None, times: list[float]) -> list[str]:
    """Upload a table, or else download a GIF, again and again."""
    visitor = Visitor(address, "example=diamonds")
    while (began := time.monotonic()) < until:
        if table:
            visitor.upload(table)
        else:
            visitor.download("GIF")
        times.append(1000 * (time.monotonic() - began))
    visitor.socket.close()
    return visitor.faults


def main(pace: float = 10) -> None:
    small, large = (csv_bytes(random_table(rows, 8)) for rows in (5_000, 300_000))
    moves, jobs, memory = [], [], []
    with serve() as (address, server), ThreadPoolExecutor(VISITORS + 8) as pool:
        alone, process = lone_moves(address), psutil.Process(server.pid)

        def watch(until: float) -> float:
            """Return the cores that the server used meanwhile."""
            process.cpu_percent()
            while time.monotonic() < until:
                memory.append(megabytes(process))
                time.sleep(0.2)
            return process.cpu_percent() / 100

        def start_heavy_jobs(until: float, times: list[float]) -> list[Future]:
            loops = [pool.submit(loop, address, until) for _ in range(4)]
            return loops + [
                pool.submit(repeat, address, until, table, times) for table in (large, large, None, None)
            ]

        work = start_heavy_jobs(time.monotonic() + LONE_PHASE, [])
        time.sleep(3)
        alone_beside_jobs = lone_moves(address)
        wait(work)

        calm = time.monotonic() + ARRIVING + 5
        heavy, end = calm + PHASE, calm + 2 * PHASE
        work += [pool.submit(attend, address, seat, pace, end, moves, small) for seat in range(VISITORS)]
        watch(calm)
        cores = watch(heavy)
        work += start_heavy_jobs(end, jobs)
        watch(end)
        faults = [repr(each.exception()) for each in work if each.exception()]
        faults += [fault for each in work if not each.exception() for fault in each.result()]

    report_latency("a lone visitor", alone)
    report_latency("that visitor beside eight heavy jobs", alone_beside_jobs)
    report_within("  median against the lone one, ms", np.median(alone_beside_jobs), np.median(alone), 2)
    phases = {f"{VISITORS} visitors, each moving every {pace:g} s": calm, "beside eight heavy jobs": heavy}
    for what, start in phases.items():
        times = [took for when, took in moves if start <= when < start + PHASE]
        report_latency(what, times)
        report_within("  median against a lone visitor's, ms", np.median(times), np.median(alone), 2)
        slow = np.percentile(times, 95)
        report("  95th percentile", f"{slow:.0f} ms", "under 1 s", slow < 1000)
    report("cores in use without the heavy jobs", f"{cores:.2f}")
    report("a large upload or a GIF among them", f"median {np.median(jobs):.0f} ms, over {len(jobs)}")
    report("errors", f"{len(faults)} {faults[:3] or ''}", "none", not faults)
    report("most memory", f"{max(memory):.0f} MB", "within 2 GB", max(memory) < 2048)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))

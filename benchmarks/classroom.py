"""Thirty visitors on one server on loopback, for five minutes."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil

from benchmarks.tables import csv_bytes, random_table
from benchmarks.timing import report
from benchmarks.visitor import Visitor
from tests.browser.driver import serve

VISITORS, UPLOADERS, MINUTES = 30, 6, 5
LONGEST_RUN = "data=diamonds&optimizer=adam&batch=20000&steps=1"  # its slider then goes to the limit


def attend(address: str, seat: int, until: float) -> tuple[list[tuple[float, float]], list[str]]:
    """Move a slider every two to five seconds. Return each move's time and duration, and any faults."""
    chance = random.Random(seat)
    time.sleep(seat / 3)
    visitor = Visitor(address, f"example={chance.choice(['iris', 'diamonds', 'zigzag', 'unscaled'])}")
    own_names = {f"seat{seat}_".encode()} if 0 < seat <= UPLOADERS else set()
    content = own_names and csv_bytes(random_table(50_000, 5, seat).add_prefix(f"seat{seat}_"))
    moves = []
    while time.monotonic() < until:
        if content and len(moves) % 15 == 0:  # about once a minute
            visitor.upload(content)
        label = chance.choice(["Learning rate", "Steps"])
        moves.append((time.monotonic(), visitor.slide(label, chance.choice(visitor.widgets[label].options))))
        if (
            set(re.findall(rb"seat\d+_", visitor.heard)) != own_names
            or b"gdviz-verdict gdviz-" not in visitor.heard
        ):
            visitor.faults.append(f"seat {seat} did not get a whole page of its own data")
        time.sleep(chance.uniform(2, 5))
    visitor.socket.close()
    return moves, visitor.faults


def start_longest_run(address: str) -> Visitor:
    """It takes minutes, or until this visitor leaves."""
    visitor = Visitor(address, LONGEST_RUN)
    visitor.send(visitor.moved("Steps", visitor.widgets["Steps"].options[-1]))
    return visitor


def report_latency(what: str, times: list[float]) -> None:
    middle, slow = np.percentile(times, [50, 95])
    report(what, f"median {middle:.0f} ms, 95th percentile {slow:.0f} ms, over {len(times)} moves")


def main() -> None:
    with serve() as (address, server), ThreadPoolExecutor(VISITORS) as pool:
        alone, faults = attend(address, 0, time.monotonic() + 60)
        began = time.monotonic()
        last_minute, end = began + 60 * (MINUTES - 1), began + 60 * MINUTES
        seats = [pool.submit(attend, address, seat, end) for seat in range(VISITORS)]
        memory = []
        for minute in range(1, MINUTES + 1):
            if minute == MINUTES:
                hog = start_longest_run(address)
            time.sleep(began + 60 * minute - time.monotonic())
            memory.append(psutil.Process(server.pid).memory_info().rss / 2**20)
        moves = [move for seat in seats for move in seat.result()[0]]
        faults += [fault for seat in seats for fault in seat.result()[1]]
        hog.socket.close()
    report_latency("a lone visitor", [took for _, took in alone])
    report_latency(f"{VISITORS} visitors", [took for when, took in moves if when < last_minute])
    report_latency(
        "while another makes the longest run", [took for when, took in moves if when >= last_minute]
    )
    report("errors, or pages with another's data", f"{len(faults)} {faults[:3] or ''}", "none", not faults)
    megabytes = ", ".join(f"{size:.0f}" for size in memory)
    report("MB after each minute", megabytes, "levels off", memory[-2] < 1.1 * memory[1])

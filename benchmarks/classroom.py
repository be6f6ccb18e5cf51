"""Thirty visitors on one server on loopback, for five minutes. In the fourth, five of them drag."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import inf

import numpy as np
import psutil

from benchmarks.tables import csv_bytes, random_table
from benchmarks.timing import megabytes, report, report_within
from benchmarks.visitor import Visitor
from tests.browser.driver import serve

VISITORS, UPLOADERS, DRAGGERS, MINUTES = 30, 6, 5, 5
LONGEST_RUN = "data=diamonds&optimizer=adam&batch=20000&steps=1"  # its slider then goes to the limit


@dataclass
class Seat:
    moves: list[tuple[float, float]]  # the time and the duration of each
    pictures: list[float]  # the duration of each during a drag
    faults: list[str]


def attend(address: str, seat: int, until: float, drags_at: float = inf) -> Seat:
    """Move a slider every two to five seconds, except for one minute of dragging."""
    chance = random.Random(seat)
    time.sleep(seat / 3)
    visitor = Visitor(
        address, f"example={chance.choice(['iris', 'diamonds', 'zigzag', 'unscaled'])}&screen=workbench"
    )
    own_names = {f"seat{seat}_".encode()} if 0 < seat <= UPLOADERS else set()
    content = own_names and csv_bytes(random_table(50_000, 5, seat).add_prefix(f"seat{seat}_"))
    moves, pictures = [], []
    while time.monotonic() < until:
        if moves and drags_at < time.monotonic() < drags_at + 60:
            pictures += visitor.drag(drags_at + 60)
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
    return Seat(moves, pictures, visitor.faults)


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
        alone = attend(address, 0, time.monotonic() + 60)
        began = time.monotonic()
        last_minute, end = began + 60 * (MINUTES - 1), began + 60 * MINUTES
        dragging = last_minute - 60
        drags = [inf] * (VISITORS - DRAGGERS) + [dragging] * DRAGGERS
        attending = [pool.submit(attend, address, seat, end, drags_at) for seat, drags_at in enumerate(drags)]
        memory = []
        for minute in range(1, MINUTES + 1):
            if minute == MINUTES:
                hog = start_longest_run(address)
            time.sleep(began + 60 * minute - time.monotonic())
            memory.append(megabytes(psutil.Process(server.pid)))
        seats = [seat.result() for seat in attending]
        hog.socket.close()
    moves = [move for seat in seats for move in seat.moves]
    faults = [fault for seat in (alone, *seats) for fault in seat.faults]
    calm = [took for when, took in moves if when < dragging]
    beside_drags = [took for when, took in moves if dragging <= when < last_minute]
    report_latency("a lone visitor", [took for _, took in alone.moves])
    report_latency(f"{VISITORS} visitors", calm)
    report_latency(f"while {DRAGGERS} of them drag", beside_drags)
    report_within("  against the median before, ms", np.median(beside_drags), np.median(calm), 1.5)
    report_latency("  a picture for those who drag", [took for seat in seats for took in seat.pictures])
    report_latency(
        "while another makes the longest run", [took for when, took in moves if when >= last_minute]
    )
    report("errors, or pages with another's data", f"{len(faults)} {faults[:3] or ''}", "none", not faults)
    sizes = ", ".join(f"{size:.0f}" for size in memory)
    report("MB after each minute", sizes, "levels off", memory[-2] < 1.1 * memory[1])

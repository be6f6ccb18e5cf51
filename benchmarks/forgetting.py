"""What visitors leave behind: running work, and memory. It takes six minutes."""

import time

import psutil

from benchmarks.classroom import start_longest_run
from benchmarks.tables import csv_bytes, random_table
from benchmarks.timing import megabytes, report
from benchmarks.visitor import Visitor
from tests.browser.driver import serve

UPLOADERS, ROWS, LINKS, MINUTES = 30, 200_000, 24, 4
FEATURES = "&".join(f"feature={name}" for name in ["carat", "depth", "table", "x", "y", "z", "cut", "color"])


def seconds_to_rest(server: psutil.Process, visitor: Visitor) -> float:
    """From the visitor's leaving until the server and its workers use next to no time."""

    def busy_time() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in [server, *server.children()] if each.is_running())

    time.sleep(3)
    visitor.socket.close()
    left = time.monotonic()
    while True:
        since, before = time.monotonic(), busy_time()
        time.sleep(0.1)
        if abs(busy_time() - before) < 0.02:
            return since - left


def main() -> None:
    with serve() as (address, process):
        server = psutil.Process(process.pid)
        Visitor(address).socket.close()
        idle = megabytes(server)
        seconds = seconds_to_rest(server, start_longest_run(address))
        report("the longest run ends after its visitor", f"{seconds:.2f} s", "within 1 s", seconds < 1)

        links = (
            f"data=diamonds&{FEATURES}&degree=10&holdout=0.2&seed={seed}&batch=64" for seed in range(LINKS)
        )
        visitors = [Visitor(address, f"{link}&steps=10") for link in links]
        report(
            f"MB with {LINKS} large models of diamonds", f"{megabytes(server):.0f}, from {idle:.0f} when idle"
        )
        content = csv_bytes(random_table(ROWS, 5, 0))
        for _ in range(UPLOADERS):
            visitors.append(Visitor(address))
            visitors[-1].upload(content)
        report(f"MB with {UPLOADERS} uploads as well", f"{megabytes(server):.0f}")
        for visitor in visitors:
            visitor.socket.close()
        time.sleep(60 * MINUTES)
        after = megabytes(server)
    report(f"MB after {MINUTES} idle minutes", f"{after:.0f}", "within 100 of idle", after < idle + 100)

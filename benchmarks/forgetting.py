"""The server's memory after thirty visitors have each uploaded a table and left. It takes five minutes."""

import time

import psutil

from benchmarks.tables import csv_bytes, random_table
from benchmarks.timing import report
from benchmarks.visitor import Visitor
from tests.browser.driver import serve

VISITORS, ROWS, MINUTES = 30, 200_000, 4


def main() -> None:
    with serve() as (address, server):

        def megabytes() -> float:
            return psutil.Process(server.pid).memory_info().rss / 2**20

        visitors = [Visitor(address) for _ in range(VISITORS)]
        content, before = csv_bytes(random_table(ROWS, 5, 0)), megabytes()
        for visitor in visitors:
            visitor.upload(content)
        most = megabytes()
        for visitor in visitors:
            visitor.socket.close()
        time.sleep(60 * MINUTES)
        after = megabytes()
    sizes = f"{before:.0f} before, {most:.0f} with the uploads, {after:.0f} after {MINUTES} idle minutes"
    report("MB", sizes, "a fifth or less stays", after - before < (most - before) / 5)

"""Tables that the page can work on, each with the last few designs made from it."""

import os
from functools import cache, lru_cache, partial

import pandas as pd

from gdviz.course.lessons import Course
from gdviz.course.loader import built_in_course, load_course
from gdviz.data.columns import is_numeric
from gdviz.data.datasets import Dataset
from gdviz.data.design import Design
from gdviz.data.reader.choices import Choices
from gdviz.data.reader.read import parse_file
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.settings import Settings
from gdviz.ui.server.heavy_jobs import Job
from gdviz.ui.server.upload_budget import Claim, NoRoom
from gdviz.ui.tabs.data_views import DataViews

SMALL_TABLE_CELLS = 1_000_000
SMALL_FILE_BYTES = 100_000  # read without waiting for a turn


class Source:
    def __init__(self, table: pd.DataFrame, kept_designs: int) -> None:
        self.table = table
        self.columns = [str(name) for name in table.columns]
        self.numeric_columns = [str(name) for name, column in table.items() if is_numeric(column)]
        self.notes: list[str] = []  # what the reader skipped or converted
        self.strays: dict[str, str] = {}  # for each column of numbers with stray cells, a sentence on them
        self.skipped: dict[
            str, pd.DataFrame
        ] = {}  # rows of the file that are not in the table, by the reason
        self.views = lru_cache(kept_designs)(partial(DataViews, table))
        self._design = lru_cache(kept_designs)(partial(Design, table))

    def run(self, settings: Settings) -> Descent:
        """As `gdviz.descend`, but the rows are read again only when the columns change."""
        settings.check_together()
        if names := self.strays_in(settings):
            findings = " ".join(self.strays[name] for name in names[:3])
            raise InputError(f"{findings} Correct the file, or say in the sidebar how to read them.")
        return Descent(self._design(settings.target, settings.features, settings.degree), settings)

    def targets_for(self, settings: Settings) -> list[str]:
        """Classes may be text."""
        return self.columns if settings.loss == "logistic" else self.numeric_columns

    def strays_in(self, settings: Settings) -> list[str]:
        return [name for name in (settings.target, *settings.features) if name in self.strays]


class Upload(Source):
    """A visitor's file. Only their session holds it, with its bytes, to read it another way."""

    def __init__(self, data: bytes, choices: Choices) -> None:
        self._claim = Claim(len(data))
        with Job() as job:
            if len(data) > SMALL_FILE_BYTES:
                job.wait_for_turn()
            parsed = parse_file(data, choices)
            self._size = len(data) + int(parsed.table.memory_usage(deep=True).sum())
            self._claim = Claim(self._size)
        super().__init__(parsed.table, kept_designs=4 if parsed.table.size < SMALL_TABLE_CELLS else 1)
        self.data, self.choices = data, choices
        self.notes, self.strays = parsed.log.notes, parsed.strays
        self.skipped = parsed.log.skipped
        self.sheets, self.sheet = parsed.sheets, parsed.sheet
        targets = {*self.numeric_columns, *self.strays}  # choosing one with strays names them
        self.numeric_columns = [name for name in self.columns if name in targets]

    def run(self, settings: Settings) -> Descent:
        """Categories and powers can make a model far larger than its table, so the largest is counted too."""
        run = super().run(settings)
        size = self._size + 8 * run.design.complete_rows * len(run.terms)
        try:
            if size > self._claim.size:
                self._claim = Claim(size)
        except NoRoom:
            self._design.cache_clear()
            raise
        return run


@cache
def served_course() -> Course:
    path = os.environ.get("GDVIZ_COURSE")
    return load_course(path) if path else built_in_course()


@cache
def shared_source(dataset: Dataset) -> Source:
    """One for all visitors."""
    return Source(dataset.table, kept_designs=16)

"""Tables that the page can work on, each with the designs made from it."""

import os
from functools import cache, partial

import pandas as pd

from gdviz import limits
from gdviz.adapter import classes_in
from gdviz.board.choosing import possible_targets
from gdviz.board.data import Pictures
from gdviz.cache import cached_method, cached_property
from gdviz.course.lessons import Course
from gdviz.course.loader import built_in_course, load_course
from gdviz.data.columns import is_numeric
from gdviz.data.dataset import Dataset
from gdviz.data.design import Design
from gdviz.data.loading import table_of
from gdviz.data.reader.choices import Choices
from gdviz.data.reader.read import ParsedFile, parse_file
from gdviz.data.reader.workbook import is_workbook
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.losses import LOSSES
from gdviz.settings import Settings
from gdviz.ui.server.designs import Shelf
from gdviz.ui.server.jobs import READINGS, in_worker, while_connected
from gdviz.ui.server.upload_budget import Claim

SMALL_FILE_BYTES = 300_000  # of text: quicker to read than a worker is to start
COPIES = 2  # of a model: in the server, and in a worker


class Source:
    def __init__(self, table: pd.DataFrame) -> None:
        self.table = table
        self.columns = [str(name) for name in table.columns]
        self.numeric_columns = [str(name) for name, column in table.items() if is_numeric(column)]
        self.notes: list[str] = []  # what the reader skipped or converted
        self.strays: dict[str, str] = {}  # for each column of numbers with stray cells, a sentence on them
        self.skipped: dict[str, pd.DataFrame] = {}  # the file's other rows, by why they are left out
        self.shelf = Shelf(table)

    def run(self, settings: Settings) -> Descent:
        """As `gdviz.descend`, but the rows are read again only when the columns change."""
        settings.check_together()
        if names := self.strays_in(settings):
            findings = " ".join(self.strays[name] for name in names[:3])
            raise InputError(f"{findings} Correct the file, or say in the sidebar how to read them.")
        self._make_room_for(settings)
        return self.shelf.run(settings)

    def _make_room_for(self, settings: Settings) -> None:
        """Only uploads have a budget."""

    def pictures(self, design: Design) -> Pictures:
        return self.shelf.keep(design).pictures

    @cached_method(64)
    def classes_of(self, name: str) -> tuple[str, ...]:
        return () if name in self.strays else classes_in(name, self.table[name])

    @cached_property
    def possible_targets(self) -> list[str]:
        return possible_targets(self)

    def targets_for(self, settings: Settings) -> list[str]:
        """Classes may be text."""
        return self.columns if settings.predicts_classes else self.numeric_columns

    def strays_in(self, settings: Settings) -> list[str]:
        return [name for name in (settings.target, *settings.features) if name in self.strays]


class Upload(Source):
    """A visitor's file. Only their session holds it, with its bytes, to read it another way."""

    def __init__(self, data: bytes, choices: Choices) -> None:
        self._claim = Claim(len(data))
        parsed = _read(data, choices)
        self._size = len(data) + int(parsed.table.memory_usage(deep=True).sum())
        self._claim = Claim(self._size)
        super().__init__(parsed.table)
        self.data, self.choices = data, choices
        self.notes, self.strays = parsed.log.notes, parsed.strays
        self.skipped = parsed.log.skipped
        self.sheets, self.sheet = parsed.sheets, parsed.sheet
        targets = {*self.numeric_columns, *self.strays}  # choosing one with strays names them
        self.numeric_columns = [name for name in self.columns if name in targets]

    def _make_room_for(self, settings: Settings) -> None:
        """Categories and powers can make a model far larger than its table, so the largest is counted too."""
        features = [name for name in settings.features if name in self.columns]
        terms = sum(self._term_count(name, settings.degree) for name in features)
        has_scaled_rows = settings.batch_size or not LOSSES[settings.loss].is_quadratic  # a second copy
        size = self._size + 8 * len(self.table) * terms * COPIES * (2 if has_scaled_rows else 1)
        if terms <= limits.MAX_TERMS and size > self._claim.size:  # more terms have a refusal of their own
            self._claim = Claim(size)

    @cached_method(limits.MAX_TERMS)
    def _term_count(self, name: str, degree: int) -> int:
        column = self.table[name]
        return degree if is_numeric(column) or column.dtype.kind == "M" else column.nunique() - 1


def _read(data: bytes, choices: Choices) -> ParsedFile:
    """A small workbook may unpack to any size."""
    if len(data) <= SMALL_FILE_BYTES and not is_workbook(data):
        return parse_file(data, choices)
    with while_connected():
        return in_worker(partial(parse_file, data, choices), READINGS)


@cache
def served_course() -> Course:
    path = os.environ.get("GDVIZ_COURSE")
    return load_course(path) if path else built_in_course()


@cache
def shared_source(dataset: Dataset) -> Source:
    """One for all visitors."""
    return Source(table_of(dataset))

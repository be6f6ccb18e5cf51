"""A visitor's own table, any link that waits for one, and the model that a new table opens on."""

from collections.abc import Collection
from dataclasses import replace

from gdviz.board.board import Board
from gdviz.course.experiment import UPLOAD, Experiment
from gdviz.course.lessons import Course
from gdviz.course.reading_link import answers_in
from gdviz.settings import Settings
from gdviz.text import listed, quoted
from gdviz.ui.state.own_work import OwnWork, Work
from gdviz.ui.state.sources import Source, shared_source

HARMLESS_ANSWERS = {"sheet", "keep_na"}  # a link's, which nobody misses on another file


class OwnData:
    def __init__(self, course: Course) -> None:
        self.upload: Source | None = None
        self.waiting: Experiment | None = None  # from a link whose file has not come yet
        self.needs_file = False  # there is nothing to show until it does
        self.work = OwnWork()
        self._datasets = course.datasets

    def source_of(self, dataset: str) -> Source:
        return self.upload if self.upload and dataset == UPLOAD else shared_source(self._datasets[dataset])

    def remember(self, experiment: Experiment) -> None:
        if experiment.dataset == UPLOAD:
            self.work.update(replace(experiment, screen=None))  # it is chosen again in the workbench

    def wait_for_file(self, link: Experiment) -> None:
        self.waiting, self.needs_file = link, True

    def work_for(self, columns: Collection[str], on_board: Experiment) -> Work | None:
        """What a table with these columns goes on with: a waiting link, earlier work, or what is on view."""
        if self.waiting and self.waiting.fits(columns):
            return Work(self.waiting, frozenset(columns))
        if work := self.work.best_for(columns):
            return work
        if not self.needs_file and on_board.fits(columns):
            return Work(on_board, frozenset(columns))
        return None

    def open_upload(
        self, board: Board, source: Source, suggested: Settings, reading: dict[str, str], content: str = ""
    ) -> None:
        fresh = Work(Experiment(UPLOAD, suggested), frozenset(source.columns), suggested)
        work = self.work_for(source.columns, board.experiment) or fresh
        if notice := self._notice(work.experiment, source.columns, content, is_fresh=work is fresh):
            board.notices.append(notice)
        if work.experiment is self.waiting:
            self.waiting = None
        self.upload, self.needs_file = source, False
        self.work.move_to(source.columns, work)
        experiment = replace(work.experiment, dataset=UPLOAD, example=None, reading=reading, content=content)
        if work.experiment is board.experiment:  # so its start is carried over, term by term
            board.experiment = experiment
        else:
            board.open(experiment)
        board.forget_data()

    def _notice(self, opened: Experiment, columns: Collection[str], content: str, is_fresh: bool) -> str:
        """Whatever a new table changes besides the data."""
        latest = self.work.latest
        if latest and latest.content == content != "" and opened is latest:  # it is only read another way
            return ""
        expected, whose = (self.waiting, "The link's") if self.waiting else (latest, "Your")
        if expected and (lacking := [quoted(name) for name in expected.columns if name not in columns]):
            return (
                f"This table lacks {listed(lacking)}, so it opens "
                f"{'afresh' if is_fresh else 'on another model of yours'}. "
                f"{whose} settings are kept for a table that has their columns."
            )
        if opened is self.waiting:
            is_other_file = opened.content not in ("", content)
            if is_other_file and answers_in(opened.reading).keys() - HARMLESS_ANSWERS:
                return "The link was made from another file, so its answers are not used here."
        elif latest and opened is not latest:
            return "This table has the columns of your earlier model, so that is back."
        return ""

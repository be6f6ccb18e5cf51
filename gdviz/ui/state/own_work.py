"""What a visitor has done with their own tables, kept for the next table that it suits.

A model and the types of its columns go with those columns. Answers about a file go with its content.
"""

from collections.abc import Collection
from dataclasses import dataclass

from gdviz.course.experiment import Experiment
from gdviz.course.reading_link import answers_in, types_in
from gdviz.settings import Settings

MOST_KEPT = 20  # models; a visit seldom sees as many different tables


@dataclass(eq=False)
class Work:
    experiment: Experiment
    columns: frozenset[str]  # of the table that it was last on
    suggested: Settings | None = None  # what gdviz opened that table on

    def claim_on(self, columns: Collection[str]) -> tuple[bool, float]:
        """A model that the visitor shaped goes before a suggested one, and then the likest table wins."""
        likeness = len(self.columns.intersection(columns)) / len(self.columns.union(columns))
        return self.experiment.settings != self.suggested, likeness


class OwnWork:
    def __init__(self) -> None:
        self._works: list[Work] = []  # the first is on the table that is open
        self.types: dict[str, str] = {}  # the keyword that the visitor chose for each column
        self.answers: dict[str, dict[str, str]] = {}  # by the fingerprint of the file

    @property
    def latest(self) -> Experiment | None:
        return self._works[0].experiment if self._works else None

    def best_for(self, columns: Collection[str]) -> Work | None:
        fitting = [work for work in self._works if work.experiment.fits(columns)]
        return max(fitting, key=lambda work: work.claim_on(columns), default=None)

    def move_to(self, columns: Collection[str], work: Work) -> None:
        """From now on, this is the work that `update` changes."""
        work.columns = frozenset(columns)
        self._works = [work, *(other for other in self._works if other is not work)][:MOST_KEPT]

    def update(self, experiment: Experiment) -> None:
        work = self._works[0]
        if work.experiment.content == experiment.content:  # so a type that is gone was taken back
            for name in types_in(work.experiment.reading):
                self.types.pop(name, None)
        self.types |= types_in(experiment.reading)
        self.answers[experiment.content] = answers_in(experiment.reading)
        work.experiment = experiment

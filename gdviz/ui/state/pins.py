"""Runs that a visitor has set aside, to race them against others."""

from contextlib import suppress
from dataclasses import replace

from gdviz.board.board import Board
from gdviz.board.carry_over import model_of
from gdviz.course.experiment import Experiment
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.losses import LOSSES
from gdviz.settings import Settings

MOST_PINS = 2


class Pins:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._pinned: list[Experiment] = []

    def __len__(self) -> int:
        return len(self._pinned)

    def pin(self) -> None:
        """With its rate as a number, so that a run is pinned once whether or not Auto chose that."""
        settings = self._board.run().settings
        others = [pin for pin in self._pinned if pin.settings != settings]
        self._pinned = [*others, replace(self._board.experiment, settings=settings)]
        if len(self._pinned) > MOST_PINS:
            del self._pinned[0]
            self._board.notices.append(
                f"A race holds {MOST_PINS} pins, so the oldest has made way for this one."
            )

    def clear(self) -> None:
        self._pinned = []

    def rivals_of(self, run: Descent) -> list[Descent]:
        """The pins that head for the same answer."""
        runs, dataset = [], self._board.experiment.dataset
        for pin in self._pinned:
            if pin.dataset == dataset and _answer_of(pin.settings) == _answer_of(run.settings):
                with suppress(InputError):  # a corrected table may give the model other terms
                    runs.append(self._board.data.run(pin.settings))
        return runs


def _answer_of(settings: Settings) -> tuple[object, ...]:
    """What fixes the exact answer. Under a penalty, the units and the loss's factor do too."""
    split = (settings.holdout, settings.seed) if settings.holdout else None
    penalty = settings.l2, settings.l1, settings.loss, settings.scaling, settings.scale_target
    return (
        model_of(settings),
        type(LOSSES[settings.loss]),
        split,
        penalty if settings.l2 or settings.l1 else None,
    )

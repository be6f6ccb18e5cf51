"""What a board last drew. It holds no design, so that a host can limit those."""

from contextlib import suppress
from dataclasses import dataclass, replace

from gdviz.board.data import Data
from gdviz.board.live import LivePicture
from gdviz.board.sliders import LABELS
from gdviz.course.experiment import Experiment
from gdviz.course.lessons import Lesson
from gdviz.errors import InputError
from gdviz.scenes.overview import Axes, axes_of, overview
from gdviz.scenes.styles import Style


@dataclass(frozen=True, eq=False)
class Shown:
    data: Data
    experiment: Experiment
    lesson: Lesson | None  # if it is on the lesson's screen
    hidden: tuple[Style, ...]  # the marks that would give its task away

    def picture(self) -> LivePicture:
        """It is made again if the host has dropped it."""
        settings = self.experiment.settings
        run = self.data.run(settings)
        known = self.data.pictures(run.design)
        if self not in known:
            is_rate_auto = settings.learning_rate is None
            known[self] = LivePicture(
                run, self.experiment.view, self.hidden, is_rate_auto, self._task_axes(), self.lesson
            )
        return known[self]

    def _task_axes(self) -> Axes | None:
        """Those of the run before the student dragged anything. A menu may change what the axes mean."""
        lesson, view = self.lesson, self.experiment.view
        if lesson is None or lesson.task is None:
            return None
        undragged = {
            name: getattr(lesson.settings, name) for name in lesson.may_change if name in (*LABELS, "start")
        }
        with suppress(InputError):  # they do not go with what was chosen since
            run = self.data.run(replace(self.experiment.settings, **undragged))
            axes = axes_of(overview(run, view, step=run.steps), view.pair_in(run))
            return axes.with_room_for(run.max_steps) if "steps" in undragged else axes
        return None

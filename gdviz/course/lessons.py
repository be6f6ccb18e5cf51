"""A course, once it has been read."""

from dataclasses import dataclass, field

from gdviz.course.experiment import Experiment
from gdviz.course.tasks import Task
from gdviz.data.dataset import Dataset
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.settings import Settings
from gdviz.text import listed, quoted


@dataclass(frozen=True)
class Lesson:
    title: str
    experiment: Experiment
    question: str = ""
    answer: str = ""  # empty if it is withheld, so that nothing can send it
    task: Task | None = None

    @property
    def settings(self) -> Settings:
        return self.experiment.settings

    @property
    def is_example(self) -> bool:
        """It asks nothing of the student."""
        return not self.question and not self.task

    def shortfall(self, descent: Descent) -> str | None:
        """Why this run has not done the task, or None if it has, or if there is no task."""
        if self.task is None:
            return None
        own = vars(self.settings) | {"learning_rate": self.settings.learning_rate or descent.good_rate}
        changed = [name for name, value in vars(descent.settings).items() if value != own[name]]
        if others := [name.replace("_", " ") for name in changed if name not in self.task.change]:
            return f"It does not count with the {listed(others)} changed."
        return self.task.shortfall(descent)


@dataclass(frozen=True)
class Course:
    title: str
    datasets: dict[str, Dataset]  # its own, and then the bundled ones
    lessons: dict[str, Lesson]  # in order
    unlisted: dict[str, Lesson] = field(default_factory=dict)  # the built-in ones, which links may name

    @property
    def first(self) -> Lesson:
        return next(iter(self.lessons.values()))

    def get(self, name: str | None) -> Lesson | None:
        return (self.unlisted | self.lessons).get(name or "")

    def find(self, name: str) -> Lesson:
        if lesson := self.get(name):
            return lesson
        raise InputError(f"There is no example {quoted(name)}. Choose from {listed(list(self.lessons), 30)}.")

    def heading(self, lesson: Lesson) -> str:
        """The title, after its number if it has one. Examples are not counted."""
        numbered = [each for each in self.lessons.values() if not each.is_example]
        return f"{numbered.index(lesson) + 1}. {lesson.title}" if lesson in numbered else lesson.title

    def neighbour(self, name: str | None, offset: int) -> str | None:
        """The next name for 1 and the previous for -1. From outside the course, the next is the first."""
        names = list(self.lessons)
        place = (names.index(name) if name in names else -1) + offset
        return names[place] if 0 <= place < len(names) else None

"""A course, once it has been read."""

from dataclasses import dataclass, field

from gdviz.course.experiment import Experiment
from gdviz.course.quiz import Quiz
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
    text: str = ""  # what leads up to the question. All three are HTML
    question: str = ""
    answer: str = ""  # empty if it is withheld, so that nothing can send it
    is_withheld: bool = False
    task: Task | None = None
    quiz: Quiz | None = None
    section: str = ""
    panels: tuple[str, ...] = ()  # those on its screen, the large one first. With none, gdviz chooses

    @property
    def settings(self) -> Settings:
        return self.experiment.settings

    @property
    def is_example(self) -> bool:
        """It is only a run, with nothing to read or to do."""
        return not (self.text or self.asks)

    @property
    def asks(self) -> bool:
        return bool(self.question or self.task)

    @property
    def may_change(self) -> tuple[str, ...]:
        """The settings that its task is about."""
        return self.task.change if self.task else ()

    def shortfall(self, descent: Descent) -> str | None:
        """Why this run has not done the task, or None if it has, or if there is no task."""
        if self.task is None:
            return None
        own = vars(self.settings) | {"learning_rate": self.settings.learning_rate or descent.good_rate}
        own["steps"] = min(own["steps"], descent.max_steps)  # another method may allow fewer
        changed = [name for name, value in vars(descent.settings).items() if value != own[name]]
        free = {*self.may_change, *(["start"] if "degree" in self.may_change else [])}  # it gains terms
        if others := [name.replace("_", " ") for name in changed if name not in free]:
            return f"This task is for the lesson's own {listed(others)}, so start again."
        return self.task.shortfall(descent)


@dataclass(frozen=True)
class Course:
    title: str
    datasets: dict[str, Dataset]  # its own, and then the bundled ones
    lessons: dict[str, Lesson]  # in order
    unlisted: dict[str, Lesson] = field(default_factory=dict)  # the built-in ones, which links may name
    showpiece: str | None = None  # an example to open on, in place of the first

    @property
    def first(self) -> Lesson:
        return self.lessons[self.showpiece or next(iter(self.lessons))]

    @property
    def numbered(self) -> list[str]:
        """The names of all but the examples."""
        return [name for name, lesson in self.lessons.items() if not lesson.is_example]

    def is_showpiece(self, experiment: Experiment) -> bool:
        """Whether it began as that, and still has its scaling."""
        is_named = self.showpiece is not None and experiment.example == self.showpiece
        return is_named and experiment.settings.scaling == self.first.settings.scaling

    def get(self, name: str | None) -> Lesson | None:
        return (self.unlisted | self.lessons).get(name or "")

    def find(self, name: str) -> Lesson:
        if lesson := self.get(name):
            return lesson
        raise InputError(f"There is no example {quoted(name)}. Choose from {listed(list(self.lessons), 30)}.")

    def heading(self, lesson: Lesson) -> str:
        """The title, after its number if it has one. Examples are not counted."""
        numbered = [self.lessons[name] for name in self.numbered]
        return f"{numbered.index(lesson) + 1}. {lesson.title}" if lesson in numbered else lesson.title

    def neighbour(self, name: str | None, offset: int) -> str | None:
        """The next name for 1 and the previous for -1. A run from outside the course has neither."""
        names = list(self.lessons)
        place = names.index(name) + offset if name in names else -1
        return names[place] if 0 <= place < len(names) else None

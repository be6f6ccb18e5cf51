"""How far a student has got with a lesson. Once it is done it stays done, wherever they drag next."""

from dataclasses import dataclass, replace

from gdviz.course.lessons import Lesson
from gdviz.descent import Descent


@dataclass(frozen=True)
class Attempt:
    lesson: Lesson
    has_done_task: bool = False
    response: float | None = None  # the latest, to its quiz
    shows_answer: bool = False

    @property
    def is_done(self) -> bool:
        """With nothing to mark, it is enough to have seen the answer."""
        task, quiz = self.lesson.task, self.lesson.quiz
        if not task and not quiz:
            return not self.hides_answer
        return (not task or self.has_done_task) and (not quiz or quiz.is_right(self.response))

    @property
    def hides_answer(self) -> bool:
        return self.lesson.asks and not self.shows_answer

    @property
    def may_show_answer(self) -> bool:
        """In place of a withheld answer comes the verdict, and that would do the student's work."""
        return self.is_done or not (self.lesson.is_withheld and (self.lesson.task or self.lesson.quiz))

    def with_run(self, run: Descent) -> "Attempt":
        if self.has_done_task or not self.lesson.task or self.lesson.shortfall(run):
            return self
        return replace(self, has_done_task=True)._rewarded()

    def with_response(self, response: float) -> "Attempt":
        quiz = self.lesson.quiz
        if not quiz or quiz.is_right(self.response):
            return self
        return replace(self, response=response)._rewarded()

    def with_answer(self, is_shown: bool) -> "Attempt":
        return replace(self, shows_answer=is_shown and self.may_show_answer)

    def _rewarded(self) -> "Attempt":
        return self.with_answer(True) if self.is_done else self

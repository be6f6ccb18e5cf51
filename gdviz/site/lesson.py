"""All that a lesson's static page can show: a sheet for each stop of its sliders, and for each attempt.

Besides the keys in `export/prepared.py`, a sheet has `lessons`: the lesson's part for each attempt.
Each attempt says which other one each request leads to.
"""

from contextlib import suppress
from dataclasses import asdict
from itertools import product

from gdviz.board.attempt import Attempt
from gdviz.board.board import Board
from gdviz.board.data import OneDesign
from gdviz.board.lesson_sheet import course_part, lesson_part
from gdviz.board.sliders import Slider
from gdviz.course.lessons import Course, Lesson
from gdviz.course.quiz import Quiz
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.export.packing import Pack
from gdviz.figures.plotly_marks import Spec


def prepared_lesson(course: Course, lesson: Lesson, descent: Descent, sliders: list[Slider]) -> str:
    """Packed for the page."""
    pack, data, responses = Pack(), OneDesign(descent.design), _responses(lesson.quiz)
    states = product([False, True], [None, *responses], [False, True])
    attempts = [attempt for state in states if _can_arise(attempt := Attempt(lesson, *state))]
    first = Board(lambda _: data, lesson.experiment, course).picture(descent)
    sheets, runs = [], []
    for stops in product(*([each.value, *(set(each.stops) - {each.value})] for each in sliders)):
        values = {each.name: stop for each, stop in zip(sliders, stops, strict=True)}
        changes = {each.name: values[each.name] for each in sliders if values[each.name] != each.value}
        with suppress(InputError):  # two stops that do not go together
            board = Board(lambda _: data, lesson.experiment, course)
            board.move({"changes": changes})
            sheet, run = board.sheet(), board.run()
            parts = [lesson_part(course, each, run, first.scene, bool(changes)) for each in attempts]
            glimpses = {name: pack.add(first.changed({"changes": changes, "held": name})) for name in values}
            figure = pack.add(sheet["figure"] | {"settings": values})
            sheets.append(
                {key: sheet[key] for key in ("outcome", "back")}
                | {"figure": figure, "values": values, "glimpses": glimpses}
                | {"lessons": list(map(pack.place, parts))}
            )
            runs.append(run)

    def leads(attempt: Attempt) -> Spec:
        return {
            "show": attempts.index(attempt.with_answer(True)),
            "hide": attempts.index(attempt.with_answer(False)),
            "runs": [attempts.index(attempt.with_run(run)) for run in runs],
            "responses": [
                [*ends, attempts.index(attempt.with_response(at))] for at, ends in responses.items()
            ],
        }

    contents = {
        "sliders": list(map(asdict, sliders)),
        "sheets": sheets,
        "attempts": list(map(leads, attempts)),
    }
    return pack.as_text(contents | {"course": course_part(course, lesson.experiment.example)})


def _can_arise(attempt: Attempt) -> bool:
    is_allowed = attempt.may_show_answer or not attempt.shows_answer
    return is_allowed and (attempt.lesson.task is not None or not attempt.has_done_task)


def _responses(quiz: Quiz | None) -> dict[float, tuple[float | None, float | None]]:
    """One to stand for each range. A page takes the first range that holds its response."""
    if quiz is None:
        return {}
    if quiz.choices:
        return {choice: (choice, choice) for choice in range(1, len(quiz.choices) + 1)}
    return {quiz.lowest: (quiz.lowest, quiz.highest), 2 * abs(quiz.highest) + 1: (None, None)}

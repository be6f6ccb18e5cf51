"""What a board shows. A sheet is a dictionary with these keys:

    caption          the settings in a line
    figure           for the player
    outcome, table   HTML: the verdict, and the coefficients
    sliders          each a `Slider`, as a dictionary
    remedies         each with a label
    back             the label of the button that leads back, or "" for none
    lesson           its heading, question, answer and task, or None

`figures/board.js` draws all but the last. While a lesson hides its answer, the sheet gives nothing away.
"""

from dataclasses import asdict, dataclass, replace
from typing import Any

from gdviz.board.sliders import sliders_of
from gdviz.core.sampling import key_steps
from gdviz.course.experiment import Experiment
from gdviz.course.lessons import Course, Lesson
from gdviz.descent import Descent
from gdviz.explain.caption import caption
from gdviz.explain.diagnosis import Diagnosis
from gdviz.figures.html import html_outcome, html_table
from gdviz.scenes.overview import View
from gdviz.scenes.tables import comparison_table
from gdviz.settings import Settings

Sheet = dict[str, Any]

ALWAYS_SLIDE = ("learning_rate", "steps", "momentum")


@dataclass(frozen=True)
class TaskState:
    is_done: bool
    lead: str
    text: str


def words_of(run: Descent, diagnosis: Diagnosis | None, view: View, shows_exact: bool = True) -> Sheet:
    """The caption, the outcome and the table."""
    step = view.table_step if view.table_step in key_steps(run.steps) else run.steps
    table = html_table(comparison_table(run, step, view.units, shows_exact))
    outcome = html_outcome(diagnosis.verdict, diagnosis.headline, diagnosis.explanation) if diagnosis else ""
    return {"caption": caption(run), "outcome": outcome, "table": table}


def task_state(lesson: Lesson, run: Descent, is_tried: bool) -> TaskState | None:
    """Before a first try, a hint could give the answer away."""
    if lesson.task is None:
        return None
    if shortfall := lesson.shortfall(run):
        return TaskState(False, f"Your task: {lesson.task.text}", shortfall if is_tried else "")
    return TaskState(True, "Done.", lesson.task.done)


def lesson_part(course: Course, lesson: Lesson, now: Experiment, run: Descent, hides_answer: bool) -> Sheet:
    """The question and its answer are about the lesson's own settings, and may be false of any others."""
    is_changed = now.settings != lesson.settings
    task = task_state(lesson, run, is_tried=is_changed)
    return {
        "heading": course.heading(lesson),
        "question": None if is_changed else lesson.question,
        "answer": None if is_changed or hides_answer else lesson.answer,
        "task": task and asdict(task),
    }


def sliders_part(run: Descent, first: Settings, lesson: Lesson | None, hides_answer: bool) -> list[Sheet]:
    """The usual ones, those of the task, and any other whose setting is in use or was at first."""
    of_the_task = lesson.task.change if lesson and lesson.task else ()
    return [
        asdict(replace(slider, note="") if hides_answer else slider)
        for name, slider in sliders_of(run).items()
        if name in (*ALWAYS_SLIDE, *of_the_task) or slider.value or getattr(first, name)
    ]


def remedies_part(diagnosis: Diagnosis | None) -> list[Sheet]:
    return [{"label": remedy.label} for remedy in diagnosis.remedies] if diagnosis else []


def notices_part(refusal: str, notices: list[str]) -> str:
    said = [("Not changed.", refusal), ("Also changed.", " ".join(notices))]
    return "".join(html_outcome("refused", lead, text) for lead, text in said if text)

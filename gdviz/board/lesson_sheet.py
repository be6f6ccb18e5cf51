"""The parts of a sheet that are about the course and the lesson. They hold nothing that is still hidden."""

from html import escape

from gdviz.board.attempt import Attempt
from gdviz.board.sheet import Sheet, outcome_part
from gdviz.course.lessons import Course, Lesson
from gdviz.descent import Descent
from gdviz.explain.diagnosis import Diagnosis
from gdviz.scenes.overview import PANELS
from gdviz.scenes.scene import Scene


def course_part(course: Course, name: str | None) -> Sheet:
    """Its title and its contents, and where in it the board is."""
    contents = [
        {"name": key, "heading": course.heading(each), "section": each.section, "counts": not each.is_example}
        for key, each in course.lessons.items()
    ]
    neighbours = {"previous": course.neighbour(name, -1), "next": course.neighbour(name, 1)}
    return {"title": course.title, "contents": contents, "name": name, **neighbours}


def lesson_part(course: Course, attempt: Attempt, run: Descent, scene: Scene, is_tried: bool) -> Sheet:
    """Its text, question, task, feedback and answer are HTML."""
    lesson, quiz = attempt.lesson, attempt.lesson.quiz
    answer = lesson.answer or (outcome_part(Diagnosis(run)) if attempt.shows_answer else "")
    return {
        "heading": course.heading(lesson),
        "text": lesson.text,
        "question": lesson.question,
        "task": lesson.task.text if lesson.task else "",
        "feedback": feedback(attempt, run, is_tried),
        "answer": answer if attempt.shows_answer else "",
        "hides_answer": attempt.hides_answer,
        "reveals": reveals(attempt),
        "quiz": quiz and {"choices": quiz.choices, "response": attempt.response},
        "is_right": bool(quiz and quiz.is_right(attempt.response)),
        "is_done": attempt.is_done,
        "panels": _panels(lesson, scene),
        "has_rings": "start" in lesson.may_change,
    }


def reveals(attempt: Attempt) -> str:
    """What its button would show, if there may be one."""
    if not attempt.lesson.asks or not attempt.may_show_answer:
        return ""
    return "the answer" if attempt.lesson.answer else "the verdict"


def feedback(attempt: Attempt, run: Descent, is_tried: bool) -> str:
    """Before a first try, a hint could give the answer away."""
    lesson = attempt.lesson
    if not lesson.task:
        return ""
    shortfall = lesson.shortfall(run)
    if shortfall is None:
        return f'<div class="gdviz-done"><b>Done.</b> {lesson.task.done}</div>'
    lead = "Done before, but not now." if attempt.has_done_task else "Not yet."
    return f'<div class="gdviz-hint"><b>{lead}</b> {escape(shortfall)}</div>' if is_tried else ""


def _panels(lesson: Lesson, scene: Scene) -> list[int]:
    """Their positions, the large one first. Unless the course says, that is the first with what is needed."""
    if lesson.panels:
        return list(map(PANELS.index, lesson.panels))
    needs_rings = "start" in lesson.may_change
    return sorted(range(len(PANELS)), key=lambda at: needs_rings and not scene.panels[at].handles)

"""The pages of a site. All of a course's text is escaped."""

import math
from functools import partial
from html import escape

from gdviz.adapter import descent_on
from gdviz.board.sheet import task_state
from gdviz.board.sliders import Slider
from gdviz.course.lessons import Course, Lesson
from gdviz.data.loading import table_of
from gdviz.descent import Descent
from gdviz.explain.caption import title
from gdviz.explain.diagnosis import Diagnosis
from gdviz.export.prepared import prepared
from gdviz.export.stops import affordable, thinned
from gdviz.export.web_page import board, page
from gdviz.figures.html import html_outcome
from gdviz.site.solving import RATE, solution, usable_sliders

INDEX, PLOTLY = "index.html", "plotly.min.js"
BESIDE_THE_PAGE = "'self' file:"
MOST_RUNS, FEWEST_RUNS = 125, 4
LOOP_SECONDS = 10.0  # for all runs of a lesson
MOST_PACKED = 900_000  # characters, which keeps a page under 1 MB


def index_page(course: Course) -> str:
    items = "\n".join(
        f'<li><a href="./{name}.html">{escape(course.heading(lesson))}</a>{escape(lesson.question)}</li>'
        for name, lesson in course.lessons.items()
    )
    return page(course.title, f'<h1>{escape(course.title)}</h1>\n<ul class="lessons">\n{items}\n</ul>')


def lesson_page(course: Course, name: str) -> str:
    lesson = course.lessons[name]
    settings, heading = lesson.settings, course.heading(lesson)
    table = table_of(course.datasets[lesson.experiment.dataset])
    descent = descent_on(table, settings)
    solved = solution(lesson, descent)

    parts = [_links(course, name), f"<h1>{escape(heading)}</h1>"]
    if lesson.is_example:
        parts.append(f"<p>{escape(title(descent.design))}</p>")
    else:
        label = "Show the answer" if lesson.answer else "Show the verdict"
        parts.append(
            f'<div class="asking gdviz-buttons"><span class="question">{escape(lesson.question)}</span>'
            f'<button type="button" id="ask" value="{label}">{label}</button></div>'
        )
        if lesson.answer:
            parts.append(f'<p id="answer" hidden>{escape(lesson.answer)}</p>')
    if solved:
        parts.append(f'<div id="task" aria-live="polite">{_task(lesson, descent, descent)}</div>')
    parts.append(board(_packed(lesson, descent, solved), f'<script src="{PLOTLY}"></script>'))
    return page(heading, "\n".join(parts), BESIDE_THE_PAGE)


def _links(course: Course, name: str) -> str:
    links = [f'<a href="{INDEX}">{escape(course.title)}: all lessons</a>']
    for offset, relation, label in [(-1, "prev", "← Previous"), (1, "next", "Next →")]:
        if neighbour := course.neighbour(name, offset):
            links.append(f'<a rel="{relation}" href="./{neighbour}.html">{label}</a>')
    return f"<nav>{''.join(links)}</nav>"


def _task(lesson: Lesson, first: Descent, run: Descent) -> str:
    task = task_state(lesson, run, is_tried=run.settings != first.settings)
    return html_outcome("done" if task.is_done else "to do", task.lead, task.text) if task else ""


def _packed(lesson: Lesson, descent: Descent, solved: dict[str, float] | None) -> str:
    """With as many stops as fit in a page."""
    runs = max(affordable(descent, LOOP_SECONDS, MOST_RUNS), FEWEST_RUNS)
    while True:
        sliders = _sliders(descent, solved or {}, runs)
        task = partial(_task, lesson, descent)
        packed = prepared(descent, lesson.experiment.view, sliders, True, task if solved else lambda _: "")
        if len(packed) <= MOST_PACKED or runs <= FEWEST_RUNS:
            return packed
        runs = int(0.8 * runs * MOST_PACKED / len(packed))


def _sliders(descent: Descent, solved: dict[str, float], runs: int) -> list[Slider]:
    """The rate, and any other that the task needs. Without steps, a rate would do nothing."""
    names = list(dict.fromkeys([RATE, *solved, *([] if descent.steps else ["steps"])]))
    usable = usable_sliders(descent, names)
    wanted = [solved, *(remedy.changes for remedy in Diagnosis(descent).remedies)]
    wanted = [changes for changes in wanted if changes.keys() <= set(names)]
    count = math.floor(runs ** (1 / len(names)))
    return [thinned(usable[name], count, [each[name] for each in wanted if name in each]) for name in names]

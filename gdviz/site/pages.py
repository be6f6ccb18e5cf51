"""The pages of a site. A course's prose is safe HTML already, and the rest of its text is escaped."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from itertools import groupby
from pathlib import Path

from gdviz.adapter import descent_on
from gdviz.board.sheet import lesson_controls
from gdviz.board.sliders import Slider
from gdviz.course.lessons import Course
from gdviz.data.loading import table_of
from gdviz.descent import Descent
from gdviz.explain.caption import title
from gdviz.explain.diagnosis import Diagnosis
from gdviz.export.prepared import prepared
from gdviz.export.stops import affordable, thinned
from gdviz.export.web_page import board, page
from gdviz.figures.assets import PROGRESS_JS, SCREEN_CSS, SCREEN_JS
from gdviz.site.lesson import prepared_lesson
from gdviz.site.solving import RATE, solution, usable_sliders

INDEX, PLOTLY = "index.html", "plotly.min.js"
BESIDE_THE_PAGE = "'self' file:"
MOST_RUNS, FEWEST_RUNS = 125, 4
LOOP_SECONDS = 10.0  # for all runs of a lesson
MOST_PACKED = 900_000  # characters, which keeps a page under 1 MB
NEEDS_THE_APP = "<p>That cannot be done on this page: it needs the gdviz app.</p>"
LESSON_JS = Path(__file__).with_name("lesson.js").read_text(encoding="utf-8")
TICKS_JS = """for (const name of progressIn(document.querySelector("h1").dataset.course).list) {
  document.getElementById(name)?.classList.add("done");
}"""


def index_page(course: Course) -> str:
    parts = [f'<h1 data-course="{escape(course.title)}">{escape(course.title)}</h1>']
    for section, lessons in groupby(course.lessons.items(), key=lambda item: item[1].section):
        items = "\n".join(
            f'<li id="{name}"><a href="./{name}.html">{escape(course.heading(lesson))}</a>'
            f"{lesson.question}</li>"
            for name, lesson in lessons
        )
        parts += [f"<h2>{escape(section)}</h2>" if section else "", f'<ul class="lessons">\n{items}\n</ul>']
    return page(course.title, "\n".join([*parts, f"<script>{PROGRESS_JS}{TICKS_JS}</script>"]))


def lesson_page(course: Course, name: str) -> str:
    lesson = course.lessons[name]
    heading, plotly = course.heading(lesson), f'<script src="{PLOTLY}"></script>'
    descent = descent_on(table_of(course.datasets[lesson.experiment.dataset]), lesson.settings)
    if lesson.is_example:
        remedies = [remedy.changes for remedy in Diagnosis(descent).remedies]
        names = [RATE] if descent.steps else [RATE, "steps"]  # without steps, a rate would do nothing
        packed = _fitting(
            descent, names, remedies, partial(prepared, descent, lesson.experiment.view, has_remedies=True)
        )
        parts = [
            _links(course, name),
            f"<h1>{escape(heading)}</h1>",
            f"<p>{escape(title(descent.design))}</p>",
        ]
        return page(heading, "\n".join([*parts, board(packed, plotly)]), BESIDE_THE_PAGE)

    solved = solution(lesson, descent) or {}
    names = [slider["name"] for slider in lesson_controls(descent, lesson)["sliders"]]
    if task := lesson.task:
        names = list(solved)
        lesson = replace(lesson, task=task if solved else replace(task, text=task.text + NEEDS_THE_APP))
        course = replace(course, lessons=course.lessons | {name: lesson})
    packed = _fitting(descent, names, [solved], partial(prepared_lesson, course, lesson, descent))
    meanwhile = f"<h1>{escape(heading)}</h1>{lesson.text}{lesson.question}"
    return page(heading, board(packed, plotly, meanwhile, SCREEN_JS + LESSON_JS), BESIDE_THE_PAGE, SCREEN_CSS)


def _links(course: Course, name: str) -> str:
    links = [f'<a href="{INDEX}">{escape(course.title)}: all lessons</a>']
    for offset, relation, label in [(-1, "prev", "← Previous"), (1, "next", "Next →")]:
        if neighbour := course.neighbour(name, offset):
            links.append(f'<a rel="{relation}" href="./{neighbour}.html">{label}</a>')
    return f"<nav>{''.join(links)}</nav>"


def _fitting(
    descent: Descent, names: list[str], wanted: list[dict[str, float]], pack: Callable[[list[Slider]], str]
) -> str:
    """Packed with as many stops of these sliders as fit in a page, and those of the `wanted` changes."""
    usable = usable_sliders(descent, names)
    wanted = [changes for changes in wanted if changes.keys() <= set(names)]
    runs = max(affordable(descent, LOOP_SECONDS, MOST_RUNS), FEWEST_RUNS)
    while True:
        count = math.floor(runs ** (1 / max(len(names), 1)))
        packed = pack(
            [thinned(usable[name], count, [each[name] for each in wanted if name in each]) for name in names]
        )
        if len(packed) <= MOST_PACKED or runs <= FEWEST_RUNS:
            return packed
        runs = int(0.8 * runs * MOST_PACKED / len(packed))

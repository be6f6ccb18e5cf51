"""The pages of a site. A course's prose is safe HTML already, and the rest of its text is escaped."""

from contextlib import suppress
from dataclasses import replace
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from gdviz.board.choosing import suited_to_target
from gdviz.course.experiment import Experiment
from gdviz.course.lessons import Course
from gdviz.course.links import KEYS, OTHER_KEYS, default_experiment
from gdviz.errors import InputError
from gdviz.export.web_page import page
from gdviz.figures.assets import PROGRESS_JS, SCREEN_CSS, SCREEN_JS, TABLE_CSS
from gdviz.figures.player import as_json
from gdviz.in_browser.site_board import SiteBoard, play_page


def _beside(*names: str) -> str:
    return "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


INDEX, PLOTLY, LICENCES = "index.html", "plotly.min.js", "LICENSES.txt"
SCRIPTS = "'unsafe-inline' 'wasm-unsafe-eval' 'self' file: data:"  # those beside the page, and the worker's
SITE_CSS = SCREEN_CSS + TABLE_CSS + _beside("site.css")
SITE_JS = SCREEN_JS + _beside(
    "notices.js", "engine.js", "address.js", "homework.js", "workbench.js", "site.js"
)
TICKS_JS = """for (const name of progressIn(document.querySelector("h1").dataset.course).list) {
  document.getElementById(name)?.classList.add("done");
}"""


def index_page(course: Course) -> str:
    parts = [f'<h1 data-course="{escape(course.title)}">{escape(course.title)}</h1>']
    begin = "".join(f'<a href="./{name}.html">Start the course</a>' for name in course.numbered[:1])
    parts.append(f'<nav>{begin}<a href="./{play_page(course)}">Play freely with the data</a></nav>')
    for section, lessons in groupby(course.lessons.items(), key=lambda item: item[1].section):
        items = "\n".join(
            f'<li id="{name}"><a href="./{name}.html">{escape(course.heading(lesson))}</a>'
            f"{lesson.question}</li>"
            for name, lesson in lessons
        )
        parts += [f"<h2>{escape(section)}</h2>" if section else "", f'<ul class="lessons">\n{items}\n</ul>']
    parts.append(f'<footer>Made with gdviz. <a href="./{LICENCES}">Licences and credits</a></footer>')
    return page(
        course.title, "\n".join([*parts, f"<script>{PROGRESS_JS}{TICKS_JS}</script>"]), _beside("index.css")
    )


def board_page(board: SiteBoard, experiment: Experiment, facts: dict[str, Any]) -> str:
    """It holds its first sheet, so that it need not wait for the engine. `site.js` lists the `facts`."""
    board.begin(experiment)
    board.resume()
    sheet = board.sheet()
    lesson = sheet["lesson"] or {"heading": sheet["title"], "text": "", "question": ""}
    first = as_json(
        facts | {"sheet": sheet, "worker": _beside("worker.js"), "keys": [*KEYS, *OTHER_KEYS]}
    ).replace("<", "\\u003c")
    body = f"""<div id="site"><h1>{escape(lesson["heading"])}</h1>{lesson["text"]}{lesson["question"]}
<noscript><p>The picture needs JavaScript.</p></noscript></div>
<script type="application/json" id="first">{first}</script>
<script src="{PLOTLY}"></script>
<script>{SITE_JS}</script>"""
    return page(lesson["heading"], body, SITE_CSS, SCRIPTS)


def free_play(board: SiteBoard) -> Experiment:
    """What its page opens on: if possible no lesson's run, whose verdict would give that lesson away."""
    course, first = board.course, board.course.first
    if first.is_example:
        return first.experiment
    usual = default_experiment(first.experiment.dataset, course)
    table = board.tables[usual.dataset]
    with suppress(InputError):
        settings, _ = suited_to_target(usual.settings, table)
        table.run(settings)
        return replace(usual, settings=settings)
    return replace(first.experiment, example=None)

"""What a board shows. A sheet is a dictionary with these keys:

    title, caption   the model, and the settings in a line
    figure           for the player
    outcome, table   HTML: any notices with the verdict, and the coefficients
    sliders, menus   each a `Slider` or a `Menu`, as a dictionary
    remedies         each with a label
    back             the label of the button that leads back, or "" for none
    course, lesson   see `lesson_sheet.py`. Outside a lesson, the second is None

`figures/board.js` draws a run with its table, and `figures/screen.js` a lesson or a lecture.
"""

from dataclasses import asdict, replace
from typing import Any

from gdviz.board.menus import menus_of
from gdviz.board.sliders import sliders_of
from gdviz.course.lessons import Lesson
from gdviz.descent import Descent
from gdviz.explain.caption import caption, title
from gdviz.explain.diagnosis import Diagnosis
from gdviz.figures.html import html_outcome, html_table
from gdviz.scenes.overview import View
from gdviz.scenes.tables import comparison_table
from gdviz.settings import Settings

Sheet = dict[str, Any]

RATE_AND_STEPS = ("learning_rate", "steps")
SLOWEST = 0.01  # of a lesson's rate, or of its limit. Without the crawl, a thumb can hit each stop


def words_of(run: Descent, diagnosis: Diagnosis | None, view: View, shows_exact: bool = True) -> Sheet:
    """The title, the caption, the outcome and the table."""
    table = html_table(comparison_table(run, view.step_in(run), view.units, shows_exact))
    outcome = outcome_part(diagnosis) if diagnosis else ""
    return {"title": title(run.design), "caption": caption(run), "outcome": outcome, "table": table}


def outcome_part(diagnosis: Diagnosis) -> str:
    return html_outcome(diagnosis.verdict, diagnosis.headline, diagnosis.explanation)


def free_controls(run: Descent, first: Settings) -> Sheet:
    """The usual sliders, and any other whose setting is in use or was at first."""
    sliders = [
        asdict(slider)
        for name, slider in sliders_of(run).items()
        if name in (*RATE_AND_STEPS, "momentum") or slider.value or getattr(first, name)
    ]
    return {"sliders": sliders, "menus": []}


def lesson_controls(run: Descent, lesson: Lesson) -> Sheet:
    """Those of its task. With no task it has the usual ones, unless its choices need their room."""
    names = lesson.may_change or (() if lesson.quiz and lesson.quiz.choices else RATE_AND_STEPS)
    sliders, menus = sliders_of(run), menus_of(run)
    if run.max_rate and (own_rate := lesson.settings.learning_rate):
        rate, slowest = sliders["learning_rate"], SLOWEST * min(own_rate, run.max_rate)
        stops = [stop for stop in rate.stops if stop >= min(slowest, rate.value)]
        sliders["learning_rate"] = replace(rate, stops=stops)
    return {
        "sliders": [asdict(replace(slider, note="")) for name, slider in sliders.items() if name in names],
        "menus": [asdict(menu) for name, menu in menus.items() if name in names],
    }


def remedies_part(diagnosis: Diagnosis | None) -> list[Sheet]:
    return [{"label": remedy.label} for remedy in diagnosis.remedies] if diagnosis else []


def notices_part(refusal: str, notices: list[str]) -> str:
    said = [("Not changed.", refusal), ("Note.", " ".join(dict.fromkeys(notices)))]
    return "".join(html_outcome("refused", lead, text) for lead, text in said if text)

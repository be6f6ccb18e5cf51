"""What the "Check my code" tab has to say. A worker may work it out, so this imports no Streamlit."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from gdviz.cache import cached_method
from gdviz.checking import check_printed
from gdviz.data.design import Design
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.check.finding import LOG_NEXT
from gdviz.explain.check.pasted import read_numbers
from gdviz.explain.identify.search import identify
from gdviz.scenes.overview import View
from gdviz.scenes.scene import Scene
from gdviz.scenes.your_numbers import Interpretation, interpret
from gdviz.scenes.your_path import your_path
from gdviz.settings import Settings
from gdviz.stopping import long_work

OF_THE_PAGE = ("target", "features", "degree", "seed", "epsilon", "holdout", "positive")  # a log cannot tell


@dataclass(frozen=True)
class Answer:
    verdict: str
    message: str
    changes: dict[str, Any] = field(default_factory=dict)  # that repeat the program here
    scene: Scene | None = None
    unexplained: Interpretation | None = None


@cached_method(8)
def answer_to(design: Design, settings: Settings, text: str) -> Answer | str:
    """Or else why the text cannot be used."""
    return long_work(_answer, Descent(design, settings), text)


def _answer(run: Descent, text: str) -> Answer | str:
    try:
        if not (found := check_printed(run, text)):
            return _of_final_numbers(run, text)
    except InputError as error:
        return str(error)
    theirs = replace(found.descent.settings, batch_size=None, decay=0)
    changes = {name: value for name, value in vars(theirs).items() if name not in OF_THE_PAGE}
    scene = None if found.thetas is None else your_path(found, View())
    return Answer(found.verdict, found.message, changes if found.is_same_run else {}, scene)


def _of_final_numbers(run: Descent, text: str) -> Answer:
    matches, values = identify(run, text), read_numbers(text, run.terms).values
    # A match was found at this rate, so Auto must not pick another for its settings.
    changes = (
        {"learning_rate": run.method.rate, **matches[0].changes} if matches and matches[0].changes else {}
    )
    if matches and matches[0].verdict != "unclear":
        return Answer(matches[0].verdict, matches[0].message, changes)
    reading = (
        interpret(run.objective, values)
        if len(values) == len(run.terms) and np.isfinite(values).all()
        else None
    )
    if matches:
        return Answer("unclear", matches[0].message, unexplained=reading)
    advice = f"They may come from another start, rate or data. {LOG_NEXT}"
    if reading and run.path.tolerance.is_met(reading.theta[None]).all():
        advice = "They match the exact answer all the same, so your program works."
    return Answer("unclear", f"Nothing that gdviz tried gives these numbers. {advice}", unexplained=reading)

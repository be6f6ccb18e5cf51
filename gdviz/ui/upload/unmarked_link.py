"""A link that has answers about a file, but no fingerprint to show that this is that file."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from gdviz.course.experiment import Experiment
from gdviz.data.reader.choices import Ambiguity, Choices
from gdviz.data.reader.grid import describe_rows
from gdviz.errors import InputError
from gdviz.ui.state.sources import Upload

DROPPING = ("totals", "first_row")  # the others drop no row that could be told from data


def answers_suit(link: Experiment, data: bytes, choices: Choices) -> bool:
    """Whether they give the link's columns. If they drop rows that would raise no doubt, this asks."""
    try:
        linked = Upload(data, choices)
    except InputError:
        return False
    if not link.fits(linked.columns):
        return False
    for keyword in DROPPING:
        if answer := getattr(choices, keyword):
            unanswered: dict[str, Any] = {keyword: None}
            if rows := _rows_gained(link, linked, replace(choices, **unanswered)):
                question = f"The link leaves out {rows}, but it may have been made from another file."
                raise Ambiguity(question, keyword, {None: "Keep all rows", answer: "Leave out, as it says"})
    return True


def _rows_gained(link: Experiment, linked: Upload, choices: Choices) -> str:
    """Those that the file has besides, if it also reads with these choices."""
    with suppress(InputError):
        other = Upload(linked.data, choices)
        if link.fits(other.columns):
            return describe_rows(other.table.drop(index=linked.table.index, errors="ignore").astype(str))
    return ""

"""What happens to a file once it arrives: it opens, raises a question or is refused."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from gdviz import limits
from gdviz.core.rounding import round_up
from gdviz.course.reading_link import from_text, to_text
from gdviz.data.reader.choices import COLUMN_TYPES, Ambiguity, Choices
from gdviz.data.suggestion import suggest_columns
from gdviz.errors import InputError
from gdviz.explain.verdict import forecast
from gdviz.settings import Settings
from gdviz.ui.elements.failures import explained
from gdviz.ui.server.upload_budget import Claim, NoRoom
from gdviz.ui.state.session import Session
from gdviz.ui.state.sources import Upload


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    choices: Choices


@dataclass(frozen=True)
class Refusal:
    """Why a file has not opened. It holds no exception, whose traceback would keep the table."""

    file: File
    reason: str
    keyword: str | None = None  # of the choice that would settle it
    answers: dict[Any, str] = field(default_factory=dict)
    claim: Claim | None = None  # for the file, which is kept to be read another way


@dataclass
class Inbox:
    """What the upload panel remembers of a visit."""

    arrivals: int = 0
    pasted: str = ""
    name: str = ""  # of the file that is open
    refusal: Refusal | None = None

    def forget_refusal(self) -> None:
        self.refusal = None


def inbox() -> Inbox:
    known: Inbox = st.session_state.setdefault("inbox", Inbox())
    return known


def take_in(session: Session, name: str, data: bytes) -> None:
    """A waiting link's choices come first, or else those made for a file of this name, now corrected."""
    choices = Choices()
    if session.waiting:
        choices = from_text(session.waiting.reading)
    elif isinstance(session.upload, Upload) and name == inbox().name:
        choices = _without_layout(session.upload.choices)
    open_file(session, File(name, data, choices))
    refusal = inbox().refusal
    is_another_file = not refusal.keyword if refusal else session.waiting is not None
    if is_another_file and choices != Choices():
        open_file(session, File(name, data, Choices()))


def _without_layout(choices: Choices) -> Choices:
    """What was said of the columns still holds in a new version of a table, but its rows may have moved."""
    return Choices(**{keyword: getattr(choices, keyword) for keyword in (*COLUMN_TYPES, "keep_na")})


def open_file(session: Session, file: File) -> None:
    """Open the file, or record why not and leave the current work as it was."""
    claim = None
    try:
        claim = Claim(len(file.data))
        _open(session, Upload(file.data, file.choices))
        inbox().name, inbox().refusal = file.name, None
    except NoRoom:
        turn_away(file.name)
    except Ambiguity as error:
        inbox().refusal = Refusal(file, error.question, error.keyword, error.answers, claim)
    except Exception as error:
        inbox().refusal = Refusal(file, explained(error, "the reading of this file"), claim=claim)


def turn_away(name: str) -> None:
    """Nothing of the file is kept."""
    inbox().refusal = Refusal(File(name, b"", Choices()), str(NoRoom()))


def change_choice(session: Session, file: File, keyword: str, value: Any) -> None:
    file = _latest(session, file)
    choices = Choices(sheet=value) if keyword == "sheet" else replace(file.choices, **{keyword: value})
    open_file(session, replace(file, choices=choices))
    untyped = replace(choices, as_numbers=(), as_categories=(), as_dates=())
    if untyped != choices and (refusal := inbox().refusal) and not refusal.keyword:
        open_file(session, replace(file, choices=untyped))  # read this way, the columns have other names


def change_type(session: Session, file: File, names: list[str], chosen: str | None) -> None:
    """`chosen` is one of COLUMN_TYPES, or None to leave these columns to the reader."""
    file = _latest(session, file)
    types: dict[str, Any] = {
        keyword: [name for name in getattr(file.choices, keyword) if name not in names]
        for keyword in COLUMN_TYPES
    }
    if chosen:
        types[chosen] += names
    open_file(session, replace(file, choices=replace(file.choices, **types)))


def _latest(session: Session, file: File) -> File:
    """A second choice may come before the page has been drawn with the first."""
    if (refusal := inbox().refusal) and refusal.file.data is file.data:
        return refusal.file
    if isinstance(upload := session.upload, Upload) and upload.data is file.data:
        return replace(file, choices=upload.choices)
    return file


def _open(session: Session, upload: Upload) -> None:
    reading = to_text(replace(upload.choices, sheet=upload.sheet))
    session.open_upload(upload, _first_settings(upload), reading)


def _first_settings(upload: Upload) -> Settings:
    """The suggested columns, or else the last two, with steps enough to converge."""
    target = (upload.numeric_columns or upload.columns)[-1]
    others = tuple(name for name in upload.columns if name != target)
    suggested = suggest_columns(upload.table.drop(columns=list(upload.strays)))
    settings = Settings(*(suggested or (target, others[-1:])))
    with suppress(InputError):
        if (needed := forecast(upload.run(settings)) or 0) > settings.steps:
            return replace(settings, steps=min(int(round_up(needed)), limits.MAX_STEPS))
    return settings

"""What happens to a file once it arrives: it opens, raises a question or is refused."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from gdviz import limits
from gdviz.core.rounding import round_up
from gdviz.data.reader.choices import Ambiguity, Choices
from gdviz.data.suggestion import suggest_columns
from gdviz.errors import InputError
from gdviz.settings import Settings
from gdviz.ui.reading_link import from_text, to_text
from gdviz.ui.session import Session
from gdviz.ui.sources import Upload

HELD = "held file"
PANEL = "upload panel"  # its key, under which Streamlit keeps whether it is open


@dataclass(frozen=True)
class Held:
    """A file that has not opened, and why. It holds no exception, whose traceback would keep the table."""

    data: bytes
    choices: Choices
    reason: str
    question: str | None = None  # the keyword that would settle it
    sheets: tuple[str, ...] = ()
    strays: tuple[str, ...] = ()


def held() -> Held | None:
    return st.session_state.get(HELD)


def drop_held() -> None:
    st.session_state[HELD] = None


def take_in(session: Session, data: bytes) -> None:
    """A link's choices come first. If they do not suit this file, it is read afresh."""
    choices = from_text(session.waiting.reading) if session.waiting else Choices()
    open_file(session, data, choices)
    if choices != Choices() and (file := held()) and not file.question:
        open_file(session, data, Choices())


def open_file(session: Session, data: bytes, choices: Choices) -> None:
    """Open the file, or hold it and leave the current work as it was."""
    upload, file = None, None
    try:
        upload = Upload(data, choices)
        session.open_upload(upload, _first_settings(upload), to_text(replace(choices, sheet=upload.sheet)))
    except Ambiguity as error:
        file = Held(data, choices, error.question, error.keyword, error.sheets)
    except InputError as error:
        file = Held(data, choices, str(error), sheets=upload.sheets if upload else ())
        if upload and upload.strays:
            reason = " ".join(list(upload.strays.values())[:3])
            file = replace(file, reason=reason, strays=tuple(upload.strays))
    st.session_state[HELD] = file
    st.session_state[PANEL] = file is not None


def settle_strays(session: Session, upload: Upload, keyword: str) -> None:
    """Read the chosen columns as numbers or as categories, and keep the rest of the work."""
    choices = with_columns(upload.choices, keyword, upload.strays_in(session.experiment.settings))
    session.upload = Upload(upload.data, choices)
    session.experiment = replace(session.experiment, reading=to_text(replace(choices, sheet=upload.sheet)))


def with_columns(choices: Choices, keyword: str, names: list[str]) -> Choices:
    change: dict[str, Any] = {keyword: (*getattr(choices, keyword), *names)}
    return replace(choices, **change)


def _first_settings(upload: Upload) -> Settings:
    """The suggested columns, with steps enough to converge."""
    settings = Settings(*suggest_columns(upload.table.drop(columns=list(upload.strays))))
    needed = upload.run(settings).diagnosis.steps_needed or 0
    if needed <= settings.steps:
        return settings
    return replace(settings, steps=min(int(round_up(needed)), limits.MAX_STEPS))

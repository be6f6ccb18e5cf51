"""What happens to a file once it arrives: it opens, raises a question or is refused.

1. A table that cannot be fitted is refused, and changes nothing.
2. An answer about a file, such as to leave out its totals, holds for that content alone.
3. The model, the settings and the types of columns return with any table that has those columns.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from gdviz.course.experiment import Experiment
from gdviz.course.reading_link import answers_in, fingerprint, from_text, to_text, types_in, with_types
from gdviz.data.reader.choices import Ambiguity, Choices
from gdviz.data.reader.grid import describe_rows
from gdviz.text import listed, quoted
from gdviz.ui.server.faults import explained
from gdviz.ui.server.jobs import while_connected
from gdviz.ui.server.upload_budget import Claim, NoRoom
from gdviz.ui.state.session import Session
from gdviz.ui.state.sources import Upload
from gdviz.ui.upload.first_model import Unfit, first_settings
from gdviz.ui.upload.unmarked_link import answers_suit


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
    unfit: Upload | None = None  # the table, if another type for a column might let it be fitted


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
    """Open a file with what is already known of its content and its columns."""
    content, link, types = fingerprint(data), session.own_data.waiting, _known_types(session)
    answers = session.own_data.work.answers.get(content, {})
    if link and link.content == content:
        answers = answers_in(link.reading)
    elif link and _tried_unmarked_link(session, link, name, data):
        return

    file = File(name, data, from_text(answers))
    open_file(session, replace(file, choices=with_types(file.choices, types)))
    if types and (refusal := inbox().refusal) and not refusal.keyword:
        open_file(session, file)
        if not inbox().refusal:
            session.notices.append(f"Your column types do not suit this table. {refusal.reason}")


def _tried_unmarked_link(session: Session, link: Experiment, name: str, data: bytes) -> bool:
    """Whether a link with answers and no fingerprint has dealt with the file, if only by a question."""
    if link.content or not answers_in(link.reading):
        return False
    file = File(name, data, with_types(from_text(link.reading), _known_types(session)))
    with _refusing(file):
        if not answers_suit(link, file.data, file.choices):
            return False
        open_file(session, file)
        totals = session.source.skipped.get("as totals")
        if file.choices.totals and totals is not None and not inbox().refusal:
            session.notices.append(
                f"As the link says, these are left out as totals: {describe_rows(totals)}."
            )
    return True


def _known_types(session: Session) -> dict[str, str]:
    """A waiting link has the last word on the columns of its model."""
    if not (link := session.own_data.waiting):
        return session.own_data.work.types
    own = {name: kind for name, kind in session.own_data.work.types.items() if name not in link.columns}
    return own | types_in(link.reading)


def open_file(session: Session, file: File) -> None:
    """Open the file, or record why not and leave the current work as it was."""
    with _refusing(file):
        upload, content = Upload(file.data, file.choices), fingerprint(file.data)
        latest = session.own_data.work.latest
        is_new = latest is None or latest.content != content
        if is_new and (work := session.own_data.work_for(upload.columns, session.experiment)):
            upload = _with_na_as_before(upload, work.experiment)
        try:
            settings = first_settings(upload)
        except Unfit as error:
            inbox().refusal = Refusal(file, str(error), unfit=upload)
            return
        reading = _reading_of(upload)
        session.own_data.open_upload(session.board, upload, settings, reading, content)
        inbox().name, inbox().refusal = file.name, None
        if is_new and (typed := [quoted(name) for name in types_in(reading)]):
            session.notices.append(f"The type chosen earlier holds for {listed(typed)}.")


def _with_na_as_before(upload: Upload, model: Experiment) -> Upload:
    """That NA is a category is said of no one column, so it returns with the model."""
    if from_text(model.reading).keep_na and not upload.choices.keep_na:
        return Upload(upload.data, replace(upload.choices, keep_na=True))
    return upload


def _reading_of(upload: Upload) -> dict[str, str]:
    """What its link says. That names no column of another table."""
    types = {name: kind for name, kind in types_in(to_text(upload.choices)).items() if name in upload.columns}
    return to_text(with_types(replace(upload.choices, sheet=upload.sheet), types))


@contextmanager
def _refusing(file: File) -> Iterator[None]:
    """Whatever goes wrong becomes a refusal. The file is kept only if there is room for it."""
    try:
        with while_connected():
            yield
    except NoRoom:
        turn_away(file.name)
    except Exception as error:
        try:
            claim = Claim(len(file.data))
        except NoRoom:
            turn_away(file.name)
            return
        if isinstance(error, Ambiguity):
            inbox().refusal = Refusal(file, error.question, error.keyword, error.answers, claim)
        else:
            inbox().refusal = Refusal(file, explained(error, "the reading of this file"), claim=claim)


def turn_away(name: str) -> None:
    """Nothing of the file is kept."""
    inbox().refusal = Refusal(File(name, b"", Choices()), str(NoRoom()))


def change_choice(session: Session, file: File, keyword: str, value: Any) -> None:
    file = _latest(session, file)
    choices = file.choices
    if keyword == "sheet":  # the other answers were about the rows of another sheet
        choices = with_types(Choices(), types_in(to_text(choices)))
    open_file(session, replace(file, choices=replace(choices, **{keyword: value})))


def change_type(session: Session, file: File, names: list[str], chosen: str | None) -> None:
    """`chosen` is one of COLUMN_TYPES, or None to leave these columns to the reader."""
    file = _latest(session, file)
    types = {name: kind for name, kind in types_in(to_text(file.choices)).items() if name not in names}
    if chosen:
        types |= dict.fromkeys(names, chosen)
    open_file(session, replace(file, choices=with_types(file.choices, types)))


def _latest(session: Session, file: File) -> File:
    """A second choice may come before the page has been drawn with the first."""
    if (refusal := inbox().refusal) and refusal.file.data is file.data:
        return refusal.file
    if isinstance(upload := session.own_data.upload, Upload) and upload.data is file.data:
        return replace(file, choices=upload.choices)
    return file

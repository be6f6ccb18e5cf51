"""Taking in a visitor's own table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from gdviz import limits
from gdviz.data.reader.choices import OPTIONS, Choices
from gdviz.text import count
from gdviz.ui.intake import PANEL, Held, drop_held, held, open_file, settle_strays, take_in, with_columns
from gdviz.ui.session import Session
from gdviz.ui.sources import Upload
from gdviz.ui.widgets import attempt, bound, say, selectbox

LABELS = {"separator": "Separator", "header": "First row", "decimal": "Decimal mark", "totals": "Last row"}
AUTOMATIC = "Automatic"


def show_upload(session: Session) -> None:
    panel = st.popover(
        "Use your own data", type="tertiary", icon=":material/upload:", key=PANEL, on_change="rerun"
    )
    if panel.open:  # a closed panel costs nothing
        with panel, st.container(width=420):
            show_upload_panel(session)
    source, settings = session.source, session.experiment.settings
    if isinstance(source, Upload) and source.strays_in(settings):
        with st.container(gap="xsmall"):
            _stray_buttons(
                partial(settle_strays, session, source), "chosen", settings.target not in source.strays
            )


def show_upload_panel(session: Session) -> None:
    file = held()
    if file:
        _problem(session, file)
    _inputs(session)
    if shown := file or session.upload:
        assert isinstance(shown, Held | Upload)
        _options(session, shown)


def _inputs(session: Session) -> None:
    """Each arrival gets new, empty widgets, so that Streamlit keeps no copy of it."""
    arrivals = st.session_state.setdefault("arrivals", 0)
    upload_key, paste_key = f"file {arrivals}", f"pasted {arrivals}"

    def arrive(key: str) -> None:
        if not (sent := st.session_state[key]):
            return
        st.session_state["arrivals"] += 1
        if context := get_script_run_ctx():
            context.uploaded_file_mgr.remove_session_files(context.session_id)
        take_in(session, sent.encode(errors="replace") if isinstance(sent, str) else sent.getvalue())

    st.file_uploader(
        "A CSV, text or Excel file",
        key=upload_key,
        on_change=arrive,
        args=[upload_key],
    )
    with st.form("paste", border=False):
        st.text_area("Or paste a table", height=80, key=paste_key)
        st.form_submit_button("Use the pasted table", on_click=arrive, args=[paste_key])
    say(f"Up to {count(limits.MAX_ROWS)} rows. Your data stays in memory, and only for your visit.", "aside")


def _problem(session: Session, file: Held) -> None:
    say(file.reason, "notice")
    if file.question in OPTIONS:
        with st.container(horizontal=True):
            for value, label in OPTIONS[file.question].items():
                st.button(label, on_click=_choose, args=[session, file, file.question, value])
    if file.strays:

        def settle(keyword: str) -> None:
            open_file(session, file.data, with_columns(file.choices, keyword, list(file.strays)))

        _stray_buttons(settle, "held", may_be_categories=True)
    if file.question == "sheet":
        _sheet_box(session, file, None)
    st.button("Discard this file", type="tertiary", on_click=drop_held)


def _stray_buttons(settle: Callable[[str], None], key: str, may_be_categories: bool) -> None:
    offers = {"as_numbers": "Count those cells as missing", "as_categories": "Treat as categories"}
    for keyword in list(offers)[: 1 + may_be_categories]:
        kind: Any = "primary" if keyword == "as_numbers" else "secondary"
        st.button(offers[keyword], f"{key} {keyword}", on_click=attempt, args=[settle, keyword], type=kind)


def _options(session: Session, file: Held | Upload) -> None:
    """Every choice can be changed afterwards."""
    if len(file.sheets) > 1 and not (isinstance(file, Held) and file.question == "sheet"):
        _sheet_box(session, file, file.sheet if isinstance(file, Upload) else file.choices.sheet)
    with st.expander("How the file is read"):
        for keyword, options in OPTIONS.items():
            values = {AUTOMATIC: None} | {label: value for value, label in options.items()}

            def apply(label: str, keyword: str = keyword, values: dict[str, Any] = values) -> None:
                _choose(session, file, keyword, values[label])

            shown = options.get(getattr(file.choices, keyword), AUTOMATIC)
            selectbox(LABELS[keyword], values, **bound(f"reading {keyword}", shown, apply))


def _sheet_box(session: Session, file: Held | Upload, sheet: str | int | None) -> None:
    def apply(name: str) -> None:
        open_file(session, file.data, Choices(sheet=name))

    selectbox("Sheet", file.sheets, placeholder="Choose a sheet", **bound("sheet", sheet, apply))


def _choose(session: Session, file: Held | Upload, keyword: str, value: Any) -> None:
    """Read another way, the columns may have other names, so choices about them are dropped."""
    open_file(session, file.data, replace(file.choices, as_numbers=(), as_categories=(), **{keyword: value}))

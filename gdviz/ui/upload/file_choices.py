"""The one place that shows how a visitor's file was read, and lets them overrule it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from gdviz.data.reader.choices import OPTIONS
from gdviz.text import counted, shortened
from gdviz.ui.elements.notices import notice_slot
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import bound, selectbox
from gdviz.ui.state.session import Session
from gdviz.ui.state.sources import Upload
from gdviz.ui.tabs.table_summary import rows_left_out
from gdviz.ui.upload.intake import File, change_choice, change_type, inbox

LABELS = {
    "separator": "Separator",
    "header": "First row",
    "decimal": "Decimal mark",
    "totals": "Last rows",
    "short_rows": "Rows with too few cells",
    "day_first": "Dates such as 01/02/2020",
    "keep_na": "NA among words",
}
TYPES = {"Number": "as_numbers", "Category": "as_categories", "Date": "as_dates"}
AUTOMATIC = "Automatic"
COLUMNS_AT_ONCE = 20


def show_open_file(session: Session, upload: Upload) -> None:
    file = File(inbox().name, upload.data, upload.choices)
    rows, columns = upload.table.shape
    size = f"{counted(rows, 'row')}, {counted(columns, 'column')}"
    skipped = sum(map(len, upload.skipped.values()))
    say(
        f"{size}, {counted(skipped, 'other row')} skipped" if skipped else size,
        lead=f"{shortened(file.name, 60)}:",
    )
    if len(upload.sheets) > 1:
        show_sheets(session, file, upload.sheets, upload.sheet)
    with st.container(gap="xsmall"):
        show_column_types(session, file, upload)
        with st.expander("Rows left out", key="file rows", on_change="rerun") as fold:
            if fold.open:
                _rows_left_out(session, upload)
        show_choices(session, file)
    notice_slot()


def show_sheets(session: Session, file: File, sheets: Sequence[str], sheet: str | None) -> None:
    choose = partial(change_choice, session, file, "sheet")
    selectbox("Sheet", sheets, placeholder="Choose a sheet", **bound("sheet", sheet, choose))


def show_column_types(session: Session, file: File, upload: Upload) -> None:
    with st.expander("Columns", key="file columns", on_change="rerun") as fold:
        if fold.open:
            _column_types(session, file, upload)


def show_choices(session: Session, file: File) -> None:
    with st.expander("How the file is read", key="file choices", on_change="rerun") as fold:
        if fold.open:
            for keyword in OPTIONS:
                _choice(session, file, keyword)

            def start_at(row: int) -> None:
                change_choice(session, file, "first_row", row or None)

            shown = bound("reading first_row", file.choices.first_row or 0, start_at)
            st.number_input("The table starts in row (0 finds it)", 0, 9_999_999, **shown)


def _choice(session: Session, file: File, keyword: str) -> None:
    values = {AUTOMATIC: None} | {label: value for value, label in OPTIONS[keyword].items()}

    def apply(label: str) -> None:
        change_choice(session, file, keyword, values[label])

    shown = OPTIONS[keyword].get(getattr(file.choices, keyword), AUTOMATIC)
    selectbox(LABELS[keyword], values, **bound(f"reading {keyword}", shown, apply))


def _column_types(session: Session, file: File, upload: Upload) -> None:
    names, first = upload.columns, 0
    if len(names) > COLUMNS_AT_ONCE:
        first = st.selectbox(
            "From column", range(0, len(names), COLUMNS_AT_ONCE), format_func=lambda n: str(n + 1)
        )
    with st.container(gap="xxsmall"):
        for place, name in enumerate(names[first : first + COLUMNS_AT_ONCE], first + 1):
            say(shortened(name, 60), "aside")
            _column_type(session, file, upload, name, place)


def _column_type(session: Session, file: File, upload: Upload, name: str, place: int) -> None:
    """A type that the visitor chose can be given back to the reader."""
    found = "Number" if name in upload.numeric_columns else "Category"
    if upload.table[name].dtype.kind == "M":
        found = "Date"
    is_chosen = name in getattr(file.choices, TYPES[found])

    def apply(label: str) -> None:
        change_type(session, file, [name], TYPES.get(label))

    options = [*TYPES, AUTOMATIC] if is_chosen else list(TYPES)
    label = f"Type of column {place}"
    selectbox(label, options, label_visibility="collapsed", **bound(label, found, apply))


def _rows_left_out(session: Session, upload: Upload) -> None:
    settings = session.experiment.settings
    chosen = [name for name in (settings.target, *settings.features) if name in upload.columns]
    rows = rows_left_out(upload.table, upload.skipped, chosen if session.source is upload else [])
    if rows.empty:
        say("None.")
    else:
        st.dataframe(rows, hide_index=True)

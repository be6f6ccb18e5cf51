"""Questions about a column, which are asked only once the model uses it."""

from functools import partial

import streamlit as st

from gdviz.cache import cached_method
from gdviz.data.dates import full_readings_of, order_question
from gdviz.data.reader.choices import OPTIONS
from gdviz.ui.elements.notices import bring_into_view
from gdviz.ui.elements.say import say
from gdviz.ui.state.session import Session
from gdviz.ui.state.sources import Source, Upload
from gdviz.ui.upload.intake import File, change_choice, change_type, inbox
from gdviz.ui.upload.panel import answering


def columns_in_question(session: Session) -> list[str]:
    """Those of the model with stray cells, or else with dates that read both ways."""
    upload, settings = session.source, session.experiment.settings
    if session.own_data.needs_file or not isinstance(upload, Upload):
        return []
    return upload.strays_in(settings) or [name for name in settings.features if _date_question(upload, name)]


def show_column_question(session: Session) -> None:
    upload = session.source
    with st.container(gap="xsmall"):  # always there, so that the controls below keep their places
        if not (names := columns_in_question(session)) or not isinstance(upload, Upload):
            return
        file = File(inbox().name, upload.data, upload.choices)
        retype = partial(answering, change_type, session, file, names)
        if names[0] in upload.strays:
            say(" ".join(upload.strays[name] for name in names[:3]), "notice", is_announced=False)
            st.button("Count those cells as missing", on_click=retype, args=["as_numbers"], type="primary")
        else:
            say(_date_question(upload, names[0]), "notice", is_announced=False)
            for answer, label in OPTIONS["day_first"].items():
                arguments = [change_choice, session, file, "day_first", answer]
                st.button(label, key=f"day first {answer}", on_click=answering, args=arguments)
        if session.experiment.settings.target not in names:
            st.button("Treat as categories", on_click=retype, args=["as_categories"])
        bring_into_view(names)


@cached_method(64)
def _date_question(source: Source, name: str) -> str:
    if name not in source.columns or name in source.numeric_columns or source.table[name].dtype.kind == "M":
        return ""
    readings = full_readings_of(source.table[name])
    return order_question(source.table[name], readings).question if len(readings) > 1 else ""

"""The "Data" tab. Only the part on view is made, and only once for the same columns."""

import streamlit as st

from gdviz.descent import Descent
from gdviz.ui.elements.say import say
from gdviz.ui.state.session import Session

PARTS = ["Table", "Distributions", "Pairs", "Correlations", "Residuals"]
MOST_NOTES = 30
STYLE = """<style>
.gdviz-gallery { display: flex; flex-wrap: wrap; gap: 0.8rem 1.2rem; margin-bottom: 0.5rem; }
.gdviz-gallery figure { max-width: 100%; margin: 0; }
.gdviz-gallery figcaption { font-weight: 600; text-align: center; overflow-wrap: anywhere; }
.gdviz-gallery img { width: 100%; }
.gdviz-preview th { white-space: nowrap; }
.gdviz-preview tbody:first-of-type { opacity: 0.75; }
</style>"""


def show_data(session: Session, run: Descent) -> None:
    st.html(STYLE)
    part = st.pills(
        "Part", PARTS, default=PARTS[0], required=True, label_visibility="collapsed", key="data part"
    )
    views = session.source.views(run.design)
    if part == "Table":
        say(views.rows)
        st.html(views.preview)
        _show_notes([*session.source.notes, *session.source.strays.values()])
    elif part == "Residuals":
        st.html(views.residuals(run))
    else:
        st.html(getattr(views, str(part).lower()))


def _show_notes(notes: list[str]) -> None:
    with st.container(gap="xxsmall"):
        for note in notes[:MOST_NOTES]:
            say(note, "aside")
        if len(notes) > MOST_NOTES:
            say(f"{len(notes) - MOST_NOTES:,} more notes on other columns are not shown.", "aside")

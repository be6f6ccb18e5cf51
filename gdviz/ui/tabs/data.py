"""The "Data" tab. Only the part on view is made, and only once for the same columns."""

import streamlit as st

from gdviz.cache import cached_method
from gdviz.descent import Descent
from gdviz.ui.elements.say import say
from gdviz.ui.state.session import Session
from gdviz.ui.state.sources import Source
from gdviz.ui.tabs.table_summary import preview, row_sentences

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
    if part == "Table":
        source, chosen = session.source, run.design.chosen
        say(_rows(source, chosen.with_gaps, chosen.rows, run.objective.held_rows))
        st.html(_preview(source, (run.design.target, *chosen.names)))
        _show_notes([*source.notes, *source.strays.values()])
        return
    from gdviz.ui.tabs import data_plots  # seaborn takes most of a second to import

    st.html(
        data_plots.residuals(run.path)
        if part == "Residuals"
        else getattr(data_plots, str(part).lower())(run.design)
    )


@cached_method(8)
def _rows(source: Source, with_gaps: tuple[str, ...], complete: int, held: int) -> str:
    return " ".join(row_sentences(source.table, with_gaps, complete, held))


@cached_method(8)
def _preview(source: Source, chosen: tuple[str, ...]) -> str:
    return preview(source.table, chosen, source.strays)


def _show_notes(notes: list[str]) -> None:
    with st.container(gap="xxsmall"):
        for note in notes[:MOST_NOTES]:
            say(note, "aside")
        if len(notes) > MOST_NOTES:
            say(f"{len(notes) - MOST_NOTES:,} more notes on other columns are not shown.", "aside")

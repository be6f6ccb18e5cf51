"""The "Data" tab. Only the part on view is made, and only once for the same columns."""

import streamlit as st

from gdviz.data.design import Design
from gdviz.lazy import Kept
from gdviz.run import Run
from gdviz.ui.session import Session
from gdviz.ui.understood import preview, row_sentences
from gdviz.ui.widgets import say

PARTS = ["Table", "Distributions", "Pairs", "Correlations", "Residuals"]
STYLE = """<style>
.gdviz-gallery { display: flex; flex-wrap: wrap; gap: 0.8rem 1.2rem; margin-bottom: 0.5rem; }
.gdviz-gallery figure { max-width: 100%; margin: 0; }
.gdviz-gallery figcaption { font-weight: 600; text-align: center; overflow-wrap: anywhere; }
.gdviz-gallery img { width: 100%; }
.gdviz-preview th { white-space: nowrap; }
.gdviz-preview tbody:first-of-type { opacity: 0.75; }
</style>"""

_made = Kept[str](8)


def show_data(session: Session, run: Run) -> None:
    st.html(STYLE)
    part = st.pills(
        "Part", PARTS, default=PARTS[0], required=True, label_visibility="collapsed", key="data part"
    )
    if part == "Table":
        _show_table(session, run.design)
    else:
        st.html(_pictures(str(part), run))


def _show_table(session: Session, design: Design) -> None:
    source = session.source
    say(_made.get(design, "rows", lambda: " ".join(row_sentences(source, design))))
    st.html(_made.get(design, "preview", lambda: preview(source, design)))
    if notes := [*source.notes, *source.strays.values()]:
        with st.container(gap="xxsmall"):
            for note in notes[:30]:
                say(note, "aside")
            if len(notes) > 30:
                say(f"{len(notes) - 30:,} more notes on other columns are not shown.", "aside")


def _pictures(part: str, run: Run) -> str:
    from gdviz.ui import data_plots

    if part == "Residuals":
        ols = _made.get(run.design, (part, run.settings.intercept), lambda: data_plots.ols_residuals(run))
        return data_plots.residuals(run, ols)
    draw = {
        "Distributions": data_plots.distributions,
        "Pairs": data_plots.pairs,
        "Correlations": data_plots.correlations,
    }[part]
    return _made.get(run.design, part, lambda: draw(run.design))

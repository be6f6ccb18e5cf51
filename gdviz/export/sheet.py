"""What `figures/board.js` shows of one run. A sheet is a dictionary with these keys:

    caption          the settings in a line
    outcome, table   HTML
    remedies         each with a label
    sliders          each a `Slider`, as a dictionary
    back             the label of the button that leads back, or "" for none
    figure           JSON for the player

The last four depend on the place, which adds them.
"""

from gdviz.core.sampling import key_steps
from gdviz.descent import Descent
from gdviz.explain.caption import caption
from gdviz.explain.diagnosis import Diagnosis
from gdviz.figures.html import html_outcome, html_table
from gdviz.figures.plotly_marks import Spec
from gdviz.scenes.overview import View
from gdviz.scenes.tables import comparison_table


def sheet_of(descent: Descent, diagnosis: Diagnosis, view: View) -> Spec:
    step = next((key for key in key_steps(descent.steps) if key == view.table_step), descent.steps)
    table = html_table(comparison_table(descent, step, view.units))
    return {"caption": caption(descent), "outcome": html_verdict(diagnosis), "table": table}


def html_verdict(diagnosis: Diagnosis) -> str:
    return html_outcome(diagnosis.verdict, diagnosis.headline, diagnosis.explanation)

"""A run or a race as a page that plays offline, and the frame that a site's pages share with them."""

from html import escape
from pathlib import Path

from gdviz.board.sheet import words_of
from gdviz.descent import Descent
from gdviz.explain.caption import caption, title
from gdviz.explain.diagnosis import Diagnosis
from gdviz.export.packing import Pack
from gdviz.export.prepared import affordable_stops, prepared
from gdviz.figures.assets import BOARD_CSS, BOARD_JS, PLOTLY_JS
from gdviz.figures.player import figure_of
from gdviz.scenes.overview import View
from gdviz.scenes.scene import Scene


def web_page(descent: Descent, diagnosis: Diagnosis, view: View) -> str:
    notice, sheet = why_no_slider(descent), words_of(descent, diagnosis, view)
    packed = prepared(descent, view, 0 if notice else affordable_stops(descent))
    return _alone(title(descent.design), sheet["outcome"] + sheet["table"], packed, notice)


def why_no_slider(descent: Descent) -> str:
    """A sentence, or "" if the page of this run has a slider."""
    if not descent.steps:
        return "The web page has no slider for the rate, as this run takes no steps."
    if not affordable_stops(descent):
        fewer = "steps" if descent.objective.loss_function.is_quadratic else "steps or rows"
        return (
            "The web page has no slider for the rate, as this run is too long to repeat at other rates. "
            f"One with fewer {fewer} has it."
        )
    return ""


def race_page(descent: Descent, scene: Scene, legend: str, table: str) -> str:
    pack = Pack()
    sheet = {"figure": pack.add(figure_of(scene)), "outcome": legend, "table": table, "sliders": []}
    sheet["caption"] = f"Starting from this run: {caption(descent)}"
    return _alone(f"Race: {title(descent.design)}", legend + table, pack.as_text([sheet]))


def page(heading: str, body: str, css: str = BOARD_CSS, scripts: str = "'unsafe-inline'") -> str:
    """Its policy lets it request nothing but these `scripts`."""
    policy = f"default-src 'none'; script-src {scripts}; style-src 'unsafe-inline'; img-src data:"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(heading)} · gdviz</title>
<link rel="icon" href="data:,">
<style>{_beside(".css")}{css}</style>
</head>
<body>
{body}
</body>
</html>
"""


def _alone(heading: str, meanwhile: str, packed: str, notice: str = "") -> str:
    """`meanwhile` is on view until the script has run."""
    aside = f'<p class="aside">{escape(notice)}</p>' if notice else ""
    body = f"""<h1>{escape(heading)}</h1>{aside}
<main id="board"><noscript><p>The animation needs JavaScript.</p></noscript>{meanwhile}</main>
<footer class="aside">Made with gdviz: gradient descent beside the exact answer.</footer>
<script type="text/plain" id="packed">{packed}</script>
<script>{PLOTLY_JS.read_text(encoding="utf-8")}</script>
<script>{BOARD_JS}{_beside(".js")}</script>"""
    return page(heading, body)


def _beside(suffix: str) -> str:
    return Path(__file__).with_suffix(suffix).read_text(encoding="utf-8")

"""A run or a race as a page that plays offline, and the frame that a site's pages share with them."""

from html import escape
from pathlib import Path

from gdviz.board.sheet import words_of
from gdviz.board.sliders import sliders_of
from gdviz.descent import Descent
from gdviz.explain.caption import caption, title
from gdviz.explain.diagnosis import Diagnosis
from gdviz.export.packing import Pack
from gdviz.export.prepared import prepared
from gdviz.export.stops import affordable, thinned
from gdviz.figures.assets import BOARD_CSS, BOARD_JS, PLOTLY_JS
from gdviz.figures.player import figure_of
from gdviz.scenes.overview import View
from gdviz.scenes.scene import Scene

MOST_STOPS, FEWEST_STOPS = 18, 3
PACKING_JS = Path(__file__).with_name("packing.js").read_text(encoding="utf-8")
LOOP_SECONDS = 0.5  # for all stops together


def web_page(descent: Descent, diagnosis: Diagnosis, view: View) -> str:
    notice, stops = why_no_slider(descent), affordable(descent, LOOP_SECONDS, MOST_STOPS)
    sliders = [] if notice else [thinned(sliders_of(descent)["learning_rate"], stops)]
    sheet = words_of(descent, diagnosis, view)
    return _alone(
        title(descent.design), sheet["outcome"] + sheet["table"], prepared(descent, view, sliders), notice
    )


def why_no_slider(descent: Descent) -> str:
    """A sentence, or "" if the page of this run has a slider."""
    if not descent.steps:
        return "The web page has no slider for the rate, as this run takes no steps."
    if affordable(descent, LOOP_SECONDS, MOST_STOPS) < FEWEST_STOPS:
        fewer = "steps" if descent.objective.loss_function.is_quadratic else "steps or rows"
        return (
            "The web page has no slider for the rate, as this run is too long to repeat at other rates. "
            f"One with fewer {fewer} has it."
        )
    return ""


def race_page(descent: Descent, scene: Scene, legend: str, table: str) -> str:
    pack = Pack()
    sheet = {"figure": pack.add(figure_of(scene)), "outcome": legend, "table": table, "remedies": []}
    sheet["values"] = {}
    sheet["caption"] = f"Starting from this run: {caption(descent)}"
    return _alone(
        f"Race: {title(descent.design)}", legend + table, pack.as_text({"sliders": [], "sheets": [sheet]})
    )


def page(heading: str, body: str, script_sources: str = "", css: str = BOARD_CSS) -> str:
    """Its policy lets it request nothing but scripts from `script_sources`."""
    policy = f"default-src 'none'; script-src 'unsafe-inline' {script_sources}; style-src 'unsafe-inline'"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}; img-src data:">
<title>{escape(heading)} · gdviz</title>
<link rel="icon" href="data:,">
<style>{css}{_beside(".css")}</style>
</head>
<body>
{body}
</body>
</html>
"""


def board(packed: str, plotly: str, meanwhile: str = "", script: str = "") -> str:
    """`plotly` is the tag that loads plotly.js. `meanwhile` is on view until the script has run."""
    return f"""<main id="board"><noscript><p>The animation needs JavaScript.</p></noscript>{meanwhile}</main>
<footer class="aside">Made with gdviz: gradient descent beside the exact answer.</footer>
<script type="text/plain" id="packed">{packed}</script>
{plotly}
<script>{PACKING_JS}{script or BOARD_JS + _beside(".js")}</script>"""


def _alone(heading: str, meanwhile: str, packed: str, notice: str = "") -> str:
    aside = f'<p class="aside">{escape(notice)}</p>' if notice else ""
    plotly = f"<script>{PLOTLY_JS.read_text(encoding='utf-8')}</script>"
    return page(heading, f"<h1>{escape(heading)}</h1>{aside}\n{board(packed, plotly, meanwhile)}")


def _beside(suffix: str) -> str:
    return Path(__file__).with_suffix(suffix).read_text(encoding="utf-8")

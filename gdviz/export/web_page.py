"""A run as a page that plays offline."""

from html import escape
from pathlib import Path

from gdviz.core.sampling import key_steps
from gdviz.descent import Descent
from gdviz.explain.caption import caption, title
from gdviz.explain.diagnosis import Diagnosis
from gdviz.export.sheet import html_verdict
from gdviz.figures.assets import OUTCOME_CSS, PLAYER_CSS, PLAYER_JS, PLOTLY_JS, TABLE_CSS
from gdviz.figures.html import html_table
from gdviz.figures.player import to_json
from gdviz.scenes.overview import View, overview
from gdviz.scenes.tables import comparison_table

NO_REQUESTS = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


def web_page(descent: Descent, diagnosis: Diagnosis, view: View) -> str:
    figure = to_json(overview(descent, view)).replace("<", "\\u003c")  # so that no name ends the script
    step = next((key for key in key_steps(descent.steps) if key == view.table_step), descent.steps)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{NO_REQUESTS}">
<title>{escape(title(descent))} · gdviz</title>
<style>{_beside(".css")}{PLAYER_CSS}{TABLE_CSS}{OUTCOME_CSS}</style>
</head>
<body>
<header>
<h1>{escape(title(descent))}</h1>
<p class="aside">{escape(caption(descent))}</p>
</header>
{html_verdict(diagnosis)}
<div id="player"><noscript>The animation needs JavaScript.</noscript></div>
{html_table(comparison_table(descent, step, view.units))}
<footer class="aside">Made with gdviz: gradient descent beside exact OLS.</footer>
<script type="application/json" id="figure">{figure}</script>
<script>{PLOTLY_JS.read_text(encoding="utf-8")}</script>
<script>{PLAYER_JS}{_beside(".js")}</script>
</body>
</html>
"""


def _beside(suffix: str) -> str:
    return Path(__file__).with_suffix(suffix).read_text(encoding="utf-8")

"""What a browser needs to show a chart: the player's script and style, and the chart as JSON."""

import json
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gdviz.figures.animation import Animation
    from gdviz.figures.chart import Chart

PLAYER_JS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
PLAYER_CSS = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
PLOTLY_JS = Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))


def to_json(figure: "Chart | Animation") -> str:
    parts = figure if hasattr(figure, "chart") else {"chart": figure}
    return json.dumps(parts, default=vars, separators=(",", ":"), allow_nan=False)

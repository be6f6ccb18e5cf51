"""A cell's output as plain HTML, which reads the same where scripts and styles are stripped from it."""

import base64
import io
from dataclasses import replace
from html import escape

from PIL import Image

from gdviz.board.sheet import words_of
from gdviz.descent import Descent
from gdviz.explain.diagnosis import Diagnosis
from gdviz.figures.assets import OUTCOME_CSS, TABLE_CSS
from gdviz.scenes.overview import View, overview
from gdviz.scenes.scene import Panel, Scene

PIXELS_AN_INCH, SHARPNESS = 92, 2
HEIGHT = 3.5  # inches


def run_html(descent: Descent, diagnosis: Diagnosis, view: View) -> str:
    sheet = words_of(descent, diagnosis, view)
    return cell_html(sheet["outcome"], overview(descent, view), sheet["table"])


def cell_html(above: str, scene: Scene, below: str = "") -> str:
    """Each panel is an image, so that a narrow cell wraps them. The classes keep Jupyter from reading TeX."""
    images = "".join(_image(scene, panel) for panel in scene.panels)
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><style>{TABLE_CSS}{OUTCOME_CSS}</style>'
        f"{above}<div>{images}</div>{below}</div>"
    )


def _image(scene: Scene, panel: Panel) -> str:
    from gdviz.figures.still import draw_still  # matplotlib is slow to import

    width = 2 + 1.2 * panel.width if len(scene.panels) > 2 else 4
    picture, drawn, small = draw_still(replace(scene, panels=[panel]), "", ""), io.BytesIO(), io.BytesIO()
    picture.figure.set_size_inches(width, HEIGHT)
    picture.settle(bottom=0.01)
    picture.figure.savefig(drawn, format="png", dpi=SHARPNESS * PIXELS_AN_INCH)
    Image.open(drawn).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(small, "PNG")
    return (
        f'<img alt="{escape(panel.title)}: {escape(panel.subtitle)}" width="{width * PIXELS_AN_INCH:.0f}" '
        f'style="margin:0;vertical-align:top" '
        f'src="data:image/png;base64,{base64.b64encode(small.getvalue()).decode()}">'
    )

"""A picture for print: descent's line at each key step, and the loss."""

import gc
import io

import numpy as np

from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.export.picture import DOT_STYLE, GD_STYLE, Picture
from gdviz.figures.overview import View
from gdviz.text import quoted

INCHES, DPI = (10, 5), 300


def still(descent: Descent, view: View, kind: str) -> bytes:
    if kind not in ("png", "svg", "pdf"):
        raise InputError(f"There is no picture format {quoted(kind)}. Choose png, svg or pdf.")
    drawn = _draw(descent, view, kind)
    gc.collect()  # a matplotlib figure is full of cycles, which would hold on to its pixels
    return drawn


def _draw(descent: Descent, view: View, kind: str) -> bytes:
    picture = Picture(descent, view, INCHES, DPI)
    picture.key_lines()
    picture.fit_axes.plot(picture.fit.view.x, picture.fit.heights(descent.at([descent.steps]))[0], **GD_STYLE)
    picture.loss_axes.plot(*picture.on_loss_curve(np.array(descent.key_steps)), markersize=7, **DOT_STYLE)
    picture.settle(bottom=0.01)
    file = io.BytesIO()
    picture.figure.savefig(file, format=kind, dpi=DPI)
    return file.getvalue()

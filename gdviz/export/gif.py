"""The animation as a GIF for slides. The scenery is drawn once, and each frame adds what moves."""

import gc
import io
from collections.abc import Generator
from itertools import chain, combinations
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image, ImageColor

from gdviz.core.arrays import Ints
from gdviz.descent import Descent
from gdviz.export.picture import DOT_STYLE, GD_STYLE, INK, Picture, printable
from gdviz.figures.animation import TICK, Animation
from gdviz.figures.overview import View, overview
from gdviz.figures.theme import GD_COLOUR, GREY, OLS_COLOUR

INCHES, DPI = (80 / 9, 5), 144  # 1280 × 720, the shape of a slide
QUICKEST, AT_KEY_STEP, AT_END = 50, 700, 2500  # milliseconds on a frame


def gif(descent: Descent, view: View) -> bytes:
    animation = overview(descent, view)
    holds = _holds(animation)
    steps = np.array([int(animation.names[frame]) for frame in holds])
    pictures = _frames(descent, view, steps, [animation.readouts[frame] for frame in holds])
    file = io.BytesIO()
    next(pictures).save(
        file, "GIF", save_all=True, append_images=pictures, duration=[*holds.values()], loop=0, optimize=False
    )
    pictures.close()
    gc.collect()  # a matplotlib figure is full of cycles, which would hold on to its pixels
    return file.getvalue()


def _holds(animation: Animation) -> dict[int, int]:
    """The frames to keep, and how long to stay on each. A GIF has fewer a second than the page."""
    holds = {
        frame: max(hold, QUICKEST)
        for frame, hold in enumerate(animation.holds)
        if hold > TICK or frame % 3 == 0 or len(animation.holds) < 100
    }
    holds |= dict.fromkeys([0, *animation.jumps.values()], AT_KEY_STEP) | {len(animation.holds) - 1: AT_END}
    return dict(sorted(holds.items()))


def _frames(
    descent: Descent, view: View, steps: Ints, readouts: list[str]
) -> Generator[Image.Image, None, None]:
    picture = Picture(descent, view, INCHES, DPI)
    figure = picture.figure
    canvas: Any = FigureCanvasAgg(figure)  # its methods have no annotations
    ghosts = dict(zip(descent.key_steps, picture.key_lines(), strict=True))
    [line] = picture.fit_axes.plot([], [], **GD_STYLE)
    [dot] = picture.loss_axes.plot([], [], markersize=11, **DOT_STYLE)
    readout = picture.write(0.015, 0.03, max(readouts, key=len), size=13)
    picture.settle(bottom=0.09)

    moving = [line, picture.ols_line, dot, readout]  # OLS goes on top, so that its dashes show
    for artist in [*moving, *chain(*ghosts.values())]:
        artist.set_animated(True)
    canvas.draw()
    scenery, palette = canvas.copy_from_bbox(figure.bbox), _palette()

    heights, (dot_x, dot_y) = picture.fit.heights(descent.at(steps)), picture.on_loss_curve(steps)
    for frame, step in enumerate(steps.tolist()):
        canvas.restore_region(scenery)
        if step in ghosts:  # the line leaves a trace, which joins the scenery
            for artist in ghosts[step]:
                figure.draw_artist(artist)
            scenery = canvas.copy_from_bbox(figure.bbox)
        line.set_data(picture.fit.view.x, heights[frame])
        dot.set_data([dot_x[frame]], [dot_y[frame]])
        readout.set_text(printable(readouts[frame]))
        for artist in moving:
            figure.draw_artist(artist)
        pixels = Image.frombytes("RGB", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBX")
        yield pixels.quantize(palette=palette, dither=Image.Dither.NONE)


def _palette() -> Image.Image:
    """Blends of each pair of the picture's colours. With one palette for all frames, nothing flickers."""
    colours = map(ImageColor.getrgb, ["white", INK, GREY, GD_COLOUR, OLS_COLOUR])
    blends = np.vstack([np.linspace(one, other, 18) for one, other in combinations(colours, 2)])
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.unique(blends.round().astype(np.uint8), axis=0).tobytes())
    return palette

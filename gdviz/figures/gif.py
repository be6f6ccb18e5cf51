"""An animated scene as a GIF for slides. The scenery is drawn once, and each frame adds what moves."""

import gc
import io
from collections.abc import Generator
from itertools import combinations, dropwhile, takewhile
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image, ImageColor

from gdviz.figures.picture import INK, Picture, on_axis, printable, shapes
from gdviz.scenes.scene import Frames, Mark, Scene
from gdviz.scenes.styles import GREY

INCHES, DPI = (10, 5.625), 128  # 1280 × 720, the shape of a slide
QUICKEST, AT_KEY_STEP, AT_END = 50, 700, 2500  # milliseconds on a frame


def gif(scene: Scene, title: str, caption: str) -> bytes:
    assert scene.frames
    holds, file = _holds(scene.frames), io.BytesIO()
    pictures = _pictures(scene, scene.frames, list(holds), Picture(scene, title, caption, INCHES, DPI))
    next(pictures).save(
        file, "GIF", save_all=True, append_images=pictures, duration=[*holds.values()], loop=0, optimize=False
    )
    pictures.close()
    gc.collect()  # a matplotlib figure is full of cycles, which would hold on to its pixels
    return file.getvalue()


def _holds(frames: Frames) -> dict[int, int]:
    """The frames to keep, and how long to stay on each. A GIF has fewer a second than the page."""
    shortest, last = min(frames.holds), len(frames.holds) - 1
    holds = {
        frame: max(hold, QUICKEST)
        for frame, hold in enumerate(frames.holds)
        if hold > shortest or frame % 3 == 0 or last < 100
    }
    holds |= dict.fromkeys([0, *frames.jumps.values()], AT_KEY_STEP) | {last: AT_END}
    return dict(sorted(holds.items()))


def _pictures(
    scene: Scene, frames: Frames, kept: list[int], picture: Picture
) -> Generator[Image.Image, None, None]:
    figure = picture.figure
    canvas: Any = FigureCanvasAgg(figure)  # its methods have no annotations
    for panel, axes in picture.panels:
        for mark in takewhile(_is_scenery, panel.marks):
            if mark.style.fill:
                picture.fill(panel, axes, mark, mark.x, mark.y)
            picture.draw(panel, axes, mark, mark.x, mark.y)
    readout = picture.write(0.015, 0.03, max(frames.readouts, key=len), size=13)
    picture.settle(bottom=0.09)
    readout.set_animated(True)
    canvas.draw()
    scenery, palette = canvas.copy_from_bbox(figure.bbox), _palette(scene)

    # Whatever lies over a moving mark is drawn again too.
    actors: list[tuple[Any, ...]] = [
        (panel, mark, *picture.draw(panel, axes, mark, *mark.in_frame(0)))
        for panel, axes in picture.panels
        for mark in dropwhile(_is_scenery, panel.marks)
    ]
    fillings = [
        (panel, mark, picture.fill(panel, axes, mark, *mark.in_frame(0)))
        for panel, axes in picture.panels
        for mark in dropwhile(_is_scenery, panel.marks)
        if mark.style.fill
    ]
    for frame in kept:
        canvas.restore_region(scenery)
        for panel, mark, filling in fillings:
            filling.set_verts(shapes(panel, *mark.in_frame(frame)))
            figure.draw_artist(filling)
        for panel, mark, line, *labels in actors:
            x, y = mark.in_frame(frame)
            has_appeared = (
                mark.steps <= frames.values[frame] if mark.style.is_trace else np.full(len(x), True)
            )
            line.set_data(on_axis(panel.x, x[has_appeared]), on_axis(panel.y, y[has_appeared]))
            for artist in [line, *labels[: has_appeared.sum()]]:
                figure.draw_artist(artist)
        readout.set_text(printable(frames.readouts[frame]))
        figure.draw_artist(readout)
        pixels = Image.frombytes("RGB", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBX")
        yield pixels.quantize(palette=palette, dither=Image.Dither.NONE)


def _is_scenery(mark: Mark) -> bool:
    return not mark.moves and not mark.style.is_trace


def _palette(scene: Scene) -> Image.Image:
    """Blends of each pair of the picture's colours. With one palette for all frames, nothing flickers."""
    used = {mark.style.colour or INK for panel in scene.panels for mark in panel.marks}
    used |= {each.cloud.colour for panel in scene.panels for each in panel.backdrops}
    pairs = list(combinations(map(ImageColor.getrgb, sorted({"white", INK, GREY, *used})), 2))
    blends = np.vstack([np.linspace(one, other, min(256 // len(pairs), 18)) for one, other in pairs])
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.unique(blends.round().astype(np.uint8), axis=0).tobytes())
    return palette

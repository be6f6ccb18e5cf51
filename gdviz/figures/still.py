"""A scene for print: its last frame, with each moving dot at every key step."""

import gc
import io

from gdviz.errors import InputError
from gdviz.figures.picture import Picture
from gdviz.scenes.scene import Scene
from gdviz.text import quoted

INCHES, DPI = (10, 5), 300


def still(scene: Scene, title: str, caption: str, kind: str) -> bytes:
    if kind not in ("png", "svg", "pdf"):
        raise InputError(f"There is no picture format {quoted(kind)}. Choose png, svg or pdf.")
    file = io.BytesIO()
    draw_still(scene, title, caption).figure.savefig(file, format=kind, dpi=DPI)
    gc.collect()  # a matplotlib figure is full of cycles, which would hold on to its pixels
    return file.getvalue()


def draw_still(scene: Scene, title: str, caption: str) -> Picture:
    picture = Picture(scene, title, caption, INCHES, DPI)
    key_frames = list(scene.frames.jumps.values()) if scene.frames else []
    for panel, axes in picture.panels:
        for mark in panel.marks:
            if mark.style.fill:
                picture.fill(panel, axes, mark, *mark.in_frame(-1))
            for frame in key_frames if mark.moves and mark.style.symbol else [-1]:
                picture.draw(panel, axes, mark, *mark.in_frame(frame))
    picture.settle(bottom=0.01)
    return picture

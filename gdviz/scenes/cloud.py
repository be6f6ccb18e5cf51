"""Many points as one picture. It loses no outlier, and costs nothing while the line moves."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.scenes.scene import Cloud, Limits
from gdviz.scenes.styles import GREY

WIDTH, HEIGHT = 800, 600  # about twice the panel, so that it is sharp on a projector
DOT = [(down, across) for down in range(4) for across in range(4) if down % 3 or across % 3]


def cloud_of(x: Floats, y: Floats, x_limits: Limits, y_limits: Limits, colour: str = GREY) -> Cloud:
    """It spans the limits, and is darker where more points overlap."""
    columns = ((x - x_limits[0]) * (WIDTH / (x_limits[1] - x_limits[0]))).astype(int).clip(0, WIDTH - 1)
    rows = ((y_limits[1] - y) * (HEIGHT / (y_limits[1] - y_limits[0]))).astype(int).clip(0, HEIGHT - 1)
    counts = np.bincount(rows * WIDTH + columns, minlength=WIDTH * HEIGHT).reshape(HEIGHT, WIDTH)
    counts = np.pad(counts.astype(np.int32), (1, 2))
    overlaps = np.zeros((HEIGHT, WIDTH), np.int32)
    for down, across in DOT:
        overlaps += counts[down : down + HEIGHT, across : across + WIDTH]

    thresholds = np.geomspace(1, max(overlaps.max(), 8), len(Cloud.opacities))[:-1]
    shades = np.zeros((HEIGHT, WIDTH), np.uint8)
    for threshold in np.ceil(thresholds).astype(np.int32):
        shades += overlaps >= threshold
    return Cloud(shades, colour)

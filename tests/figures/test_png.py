import io

import numpy as np
from PIL import Image

from gdviz.figures.png import png


def test_pillow_reads_the_colour_and_each_opacity():
    shades = np.random.default_rng(0).integers(3, size=(5, 7), dtype=np.uint8)
    pixels = np.array(Image.open(io.BytesIO(png(shades, "#1f86d6", [0, 100, 255]))).convert("RGBA"))
    assert (pixels[..., :3] == [0x1F, 0x86, 0xD6]).all()
    assert (pixels[..., 3] == np.array([0, 100, 255])[shades]).all()

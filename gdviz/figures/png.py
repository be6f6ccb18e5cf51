"""A PNG of one colour in several opacities. The engine writes it itself, as a browser has no Pillow."""

import struct
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS, WITH_PALETTE = 8, 3


def rgb(colour: str) -> bytes:
    """Of one such as "#1f86d6"."""
    return bytes.fromhex(colour.removeprefix("#"))


def png(shades: NDArray[np.uint8], colour: str, opacities: Sequence[int]) -> bytes:
    height, width = shades.shape
    rows = np.pad(shades, [(0, 0), (1, 0)])  # each begins with a zero, for "not filtered"
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", width, height, BITS, WITH_PALETTE),
        b"PLTE": rgb(colour) * len(opacities),
        b"tRNS": bytes(opacities),
        b"IDAT": zlib.compress(rows.tobytes(), 4),
        b"IEND": b"",
    }
    return SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )

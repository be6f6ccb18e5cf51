"""The look of every mark. Each colour works on white and on black, and for colour-blind readers."""

from dataclasses import dataclass
from typing import Literal

OLS_COLOUR = "#1f86d6"
GD_COLOUR = "#e3660e"
YOUR_COLOUR = "#b455c8"
HELD_COLOUR = "#109e77"
POSITIVE_COLOUR = "#8d68e0"
GREY = "#7f8894"


@dataclass(frozen=True)
class Style:
    """Sizes are in pixels on a screen. With no width there is no line, and with no symbol no dot."""

    colour: str | None = None  # None is that of the page's text
    width: float = 0
    is_dashed: bool = False
    opacity: float = 1
    symbol: str = ""  # one of ● ■ ◆ ▲ ▼ ► ◄ ✚ ✖ ★
    size: float = 12
    has_rim: bool = False
    is_hollow: bool = False
    is_arrow: bool = False  # a line of two points, with a head on the second
    fill: float = 0  # the opacity of its inside. Shapes that overlap add up
    label_side: Literal["left", "right", "above", "below"] = "right"
    is_trace: bool = False  # in a film, each point appears only once its step has been reached


DATA = Style(GREY, opacity=0.6, symbol="●", size=6)
FEW_DATA = Style(GREY, symbol="●", size=10, has_rim=True)  # among more rows that are held out
HELD_DATA = Style(HELD_COLOUR, opacity=0.7, symbol="●", size=6, is_hollow=True)
POSITIVE = Style(POSITIVE_COLOUR, opacity=0.7, symbol="▲", size=8)
CHANCE = Style(POSITIVE_COLOUR, fill=0.09)  # where the positive class is likely
AGAINST = Style(GREY, fill=0.09)
CONTOUR = Style(OLS_COLOUR, 1, opacity=0.45)
BASIN = Style(OLS_COLOUR, 1, opacity=0.45, fill=0.13)  # nested, so the shade deepens toward the exact answer
TANGENT = Style(POSITIVE_COLOUR, 2.5)
CREASE = Style(GREY, 1.8, opacity=0.8)
PARABOLA = Style(GREY, 2)
START = Style(GREY, symbol="●", size=16, label_side="below")
START_LINE = Style(GREY, 1.5)

# Blue is the exact answer that descent heads for. Under a penalty, the answer without it is grey.
OLS_LINE = Style(OLS_COLOUR, 3, is_dashed=True)
OLS_LEVEL = Style(OLS_COLOUR, 2, is_dashed=True)
OLS_POINT = Style(OLS_COLOUR, symbol="★", size=26, label_side="above")
UNPENALIZED_LINE = Style(GREY, 2, is_dashed=True)
UNPENALIZED_POINT = Style(GREY, symbol="★", size=17, label_side="above")

BEST_STEP = Style(HELD_COLOUR, 1)
HELD_CURVE = Style(HELD_COLOUR, 2.5)
HELD_DOT = Style(HELD_COLOUR, symbol="●", has_rim=True)

GD_LINE = Style(GD_COLOUR, 4)
GD_CURVE = Style(GD_COLOUR, 2)
GD_DOT = Style(GD_COLOUR, symbol="●", has_rim=True)
GD_STEP = Style(GD_COLOUR, symbol="●", size=6)
GD_ARROW = Style(GD_COLOUR, 3.5, size=15, is_arrow=True)
STICK = Style(GD_COLOUR, 1.3, opacity=0.65)
SQUARE = Style(GD_COLOUR, 1, opacity=0.65, fill=0.2)
GHOST = Style(GD_COLOUR, 1.3, opacity=0.5, is_trace=True)
GHOST_LABEL = Style(GD_COLOUR, is_trace=True)

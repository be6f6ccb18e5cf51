"""Coloured text. No one colour has a contrast of 4.5:1 on both a light page and a dark one."""

COLOUR_SHARE = "65%"  # the most at which the palest of the marks' colours reaches that contrast on white


def legible(colour: str, ink: str = "currentColor") -> str:
    """A CSS colour: a mark's, mixed with the page's text. So it darkens on white and lightens on black."""
    return f"color-mix(in srgb,{colour} {COLOUR_SHARE},{ink})"

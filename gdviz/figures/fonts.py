"""Fonts that can draw a user's names, whatever script they are written in."""

from functools import lru_cache

from matplotlib.font_manager import FontProperties, fontManager, get_font

FIRST_CHOICE = "DejaVu Sans"  # it comes with matplotlib


@lru_cache(32)
def families_for(letters: frozenset[str]) -> tuple[str, ...]:
    """The usual font, followed by installed ones for any letters that it lacks."""
    upright = [font for font in fontManager.ttflist if font.style == "normal" and font.weight == 400]
    upright.sort(key=lambda font: (font.name != FIRST_CHOICE, "Sans" not in font.name, font.name))
    families, missing = [FIRST_CHOICE], set(letters)
    for font in upright:
        if not missing:
            break
        if font.name.startswith("Last Resort"):  # it has a box for every letter
            continue
        try:
            file = fontManager.findfont(FontProperties(family=[font.name]), rebuild_if_missing=False)
            face = get_font(file)
        except (OSError, RuntimeError, ValueError):  # removed since matplotlib listed it
            continue
        if found := {letter for letter in missing if face.get_char_index(ord(letter))}:
            families.append(font.name)
            missing -= found
    return tuple(dict.fromkeys(families))

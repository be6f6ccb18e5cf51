"""A course's text as HTML. Nothing that its author writes can run, or fetch anything."""

import re
from functools import cache
from html import escape
from typing import Any

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from gdviz.errors import InputError

TAGS = "p br hr em strong s code pre blockquote ul ol li a table thead tbody tr th td span div"
MATHML = """math mrow mi mn mo mtext mspace mstyle mpadded mphantom mfrac msqrt mroot menclose
    msub msup msubsup munder mover munderover mtable mtr mtd"""
MATHML_LOOKS = """display displaystyle scriptlevel mathvariant stretchy fence form accent movablelimits
    linethickness lspace rspace minsize maxsize width columnalign"""


def as_written(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def from_markdown(text: str) -> str:
    """With TeX between dollar signs as MathML. The TeX may hold tags, so the result is cleaned too."""
    looks = dict.fromkeys(MATHML.split(), set(MATHML_LOOKS.split()))  # noqa: RUF024
    return nh3.clean(
        _markdown().render(text),
        tags={*TAGS.split(), *MATHML.split()},
        attributes=looks | {"a": {"href"}, "ol": {"start"}, "*": set()},
        url_schemes={"http", "https", "mailto"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    ).strip()


@cache
def _markdown() -> MarkdownIt:
    """A dollar sign beside a space or a digit, as in a price, is no mathematics."""
    reader = MarkdownIt("js-default").disable("image")
    reader.add_render_rule("heading_open", lambda *_: "<p><strong>")  # the lesson's title is the heading
    reader.add_render_rule("heading_close", lambda *_: "</strong></p>")
    return reader.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        allow_labels=False,
        double_inline=True,
        renderer=_mathml,
    )


def _mathml(tex: str, options: dict[str, Any]) -> str:
    from xml.etree.ElementTree import tostring

    from latex2mathml.converter import convert_to_element  # slow to import, and many courses do without

    tex = tex.replace("{aligned}", "{align*}")  # the only name that it knows
    tex = re.sub(r"\\begin{\wmatrix}.*?\\end{\wmatrix}", r"{\g<0>}", tex, flags=re.DOTALL)  # to take a power
    try:
        math = convert_to_element(tex, display="block" if options["display_mode"] else "inline")
    except Exception as error:  # it has no class of its own for all of them
        raise InputError("Some of its mathematics is not TeX that gdviz can read.") from error
    if any((each.text or "").startswith("\\") and len(each.text or "") > 1 for each in math.iter("mi")):
        raise InputError("Some of its mathematics has a TeX command that gdviz does not know.")
    return tostring(math, encoding="unicode").replace("&amp;#x", "&#x")  # it spells symbols as entities

"""What version 2 of the course file adds."""

import re
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from gdviz.course.loader import load_course
from gdviz.course.prose import from_markdown
from gdviz.errors import InputError
from tests.course.test_loader import VERSION_2


def edited(tmp_path, old, new):
    text = VERSION_2.read_text("utf-8")
    assert old in text
    (path := tmp_path / "course.toml").write_text(text.replace(old, new), "utf-8")
    return path


def test_a_course_of_version_2_opens(caplog):
    course = load_course(VERSION_2)
    reading, choice, number, degree, homework = course.lessons.values()
    assert [each.section for each in course.lessons.values()] == 2 * ["First <b>week</b>"] + 3 * [
        "Second week"
    ]
    assert (reading.panels, degree.panels, choice.panels) == (("path",), ("fit", "loss"), ())
    text = BeautifulSoup(reading.text, "html.parser")
    assert (text.strong.text, text.mfrac.text, text.li.a["href"]) == (
        "loss",
        "1n",
        "https://example.org/book",
    )
    assert "∑" in text.math.text and "costs $3, and a cake $4. <u>Tags</u> are" in text.text
    assert [choice.quiz.is_right(place) for place in (1, 2, 3)] == [False, True, False]
    assert (
        "<msup>" in choice.quiz.choices[1] and choice.answer == "<p>The rate is <em>above</em> the limit.</p>"
    )
    assert [number.quiz.is_right(each) for each in (1.849, 1.85, 1.87, 1.871)] == [False, True, True, False]
    assert homework.is_withheld and "secret" not in repr(course)
    assert not caplog.records


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("learning_rate = 0.0001", "learning_rate = 0.4", "is already done"),
        ('["learning_rate"]', '["momentum"]', "changes only the momentum"),
    ],
)
def test_a_doubtful_task_gets_a_warning(tmp_path, caplog, old, new, says):
    load_course(edited(tmp_path, old, new))
    assert f"Lesson “homework”: its task {says}" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('["path"]', '["map"]', "lesson “reading”: The key “panels” must list some of fit, loss and path"),
        ('["path"]', '["path", "path"]', "“panels”"),
        ('["path"]', "[]", "“panels”"),
        ("correct = 2", "correct = 4", "lesson “choice”: The key “correct”"),
        ("correct = 2", "", "either “choices” and “correct”"),
        ("correct = 2", "correct = 2\nnumber = 1", "either “choices” and “correct”"),
        ('"Nothing"]', "3]", "“choices” must list 2 to 6 pieces of text"),
        ('question = "What does the loss do?"', "", "The key “question” is missing"),
        ("number = 1.86", "number = nan", "lesson “number”: .*finite"),
        ("number = 1.86", 'number = "1.86"', "“number” must be a number"),
        ("within = 0.01", "within = -1", "not negative"),
        (r"\\frac{1}{n}", r"\\left( x", "lesson “reading”, key “text”: Some of its mathematics"),
        (r"\\frac", r"\\fraction", "a TeX command that gdviz does not know"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, old, new, says):
    with pytest.raises(InputError, match=says):
        load_course(edited(tmp_path, old, new))


PIECES = [
    "<script>",
    "</script>",
    "<img src=x onerror=go()>",
    "![x](http://host/x.png)",
    "[x](javascript:go())",
]
PIECES += [
    r"$\text{<img src=x>}$",
    r"$\href{javascript:go()}{x}$",
    r"$\style{color:red}{x}$",
    r"$\text{&#x3c;b>}$",
]
PIECES += [
    "$",
    "$$",
    "`",
    "\n\n",
    "<",
    ">",
    "x",
    " ",
    "&lt;",
    "{",
    "}",
    r"\text",
    "<!--",
    "[x](data:text/html,x)",
]


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_no_text_gets_a_script_or_a_request_through(text):
    with suppress(InputError):
        for tag in BeautifulSoup(from_markdown(text), "html.parser").find_all():
            assert tag.name not in ("script", "img", "style", "iframe", "b")
            assert not [name for name in tag.attrs if name in ("src", "style") or name.startswith("on")]
            assert "href" not in tag.attrs or (tag.name == "a" and re.match("https?:", tag["href"]))


def test_signs_in_mathematics_stay_signs():
    assert BeautifulSoup(from_markdown(r"$a<b \le \text{<c>}$"), "html.parser").math.text == "a<b≤<c>"


def test_headings_aligned_lines_and_inverse_matrices():
    def rendered(text):
        return BeautifulSoup(from_markdown(text), "html.parser")

    assert [each.text for each in rendered("## A\nb").find_all("p")] == ["A", "b"]
    aligned = rendered(r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$")
    assert [row.text for row in aligned.find_all("mtr")] == ["a=b", "c=d"]
    matrix, power = rendered(r"$\begin{pmatrix} a \end{pmatrix}^{-1}$").msup.children
    assert (matrix.text, power.text) == ("(a)", "−1")

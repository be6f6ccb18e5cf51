import doctest
import re
from pathlib import Path

import pytest

from gdviz.course.loader import load_course

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "name", ["README.md", "docs/python.md", "docs/method.md", "docs/models.md", "docs/check-my-code.md"]
)
def test_the_examples_print_what_they_show(name):
    options = {"optionflags": doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS, "encoding": "utf-8"}
    failed, attempted = doctest.testfile(str(ROOT / name), module_relative=False, **options)
    assert attempted and not failed


@pytest.mark.parametrize("name", ["files.md", "export.md"])
def test_the_other_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("flats.csv").write_text("size;kind;price\n50;old;100\n70;new;190\n90;old;170\n60;new;150\n")
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / name).read_text("utf-8"), re.DOTALL)
    exec(f"import gdviz\n{example}", {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_example_course_opens(tmp_path):
    (tmp_path / "flats.csv").write_text("size,price\n50,100\n70,190\n90,170\n60,150\n")
    [example] = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/course.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "course.toml").write_text(example)
    assert list(load_course(tmp_path / "course.toml").lessons) == ["crawl", "too-fast", "homework"]

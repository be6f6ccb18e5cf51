import json
import shutil
import sys
from pathlib import Path

import pytest

from gdviz import InputError, cli
from gdviz.course.loader import built_in_course, load_course
from gdviz.site import write_site
from gdviz.site.pages import lesson_page
from tests.descents import example
from tests.export.pages import unpacked

COURSE = Path(__file__).parent / "course" / "version_1" / "course.toml"
SMALL = 'version = 1\ntitle = "Small"\n[lessons.{}]\ntitle = "One"\ndata = "iris"\nsettings.steps = 1\n'


def small(tmp_path, name="one"):
    (tmp_path / "small.toml").write_text(SMALL.format(name))
    return tmp_path / "small.toml"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", built_in_course().lessons)
def test_a_page_is_small_and_shows_only_a_task_that_its_sliders_can_do(name):
    lesson, page = built_in_course().lessons[name], lesson_page(built_in_course(), name)
    assert len(page.encode()) < 10**6
    done = solutions_in(page)
    can_be_set = lesson.task is not None and lesson.task.change != ("start",)
    assert bool(done) == can_be_set
    assert all(lesson.shortfall(example(name).vary(**values)) is None for values in done[:3])


def solutions_in(page):
    """The stops that lead from a fresh attempt to one that is done."""
    pack = unpacked(page)
    sheets, attempts = pack["contents"]["sheets"], pack["contents"].get("attempts")
    leads = zip(sheets, attempts[0]["runs"], strict=True) if attempts else []
    return [
        sheet["values"] for sheet, attempt in leads if pack["parts"][sheet["lessons"][attempt]]["is_done"]
    ]


@pytest.mark.parametrize(
    ("task", "sliders"),
    [
        ('change = ["momentum"], verdict = "converged"', ["momentum"]),
        ('change = ["steps", "scaling"], converged_by = 1', []),
    ],
)
def test_a_task_gets_its_slider_or_says_that_it_needs_the_app(tmp_path, task, sliders):
    lesson = 'settings = { optimizer = "momentum", learning_rate = 0.1, steps = 40 }\nquestion = "Why?"'
    text = SMALL.format("one").replace("settings.steps = 1", f'{lesson}\ntask = {{ text = "Go.", {task} }}')
    (tmp_path / "course.toml").write_text(text)
    page = lesson_page(load_course(tmp_path / "course.toml"), "one")
    prepared = unpacked(page)["contents"]
    assert [slider["name"] for slider in prepared["sliders"]] == sliders
    assert (
        ("needs the gdviz app" not in json.dumps(unpacked(page)))
        == bool(solutions_in(page))
        == (sliders == ["momentum"])
    )


def test_the_command_writes_a_course_without_its_withheld_answer(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["gdviz", "site", str(tmp_path / "a" / "b"), "--course", str(COURSE)])
    cli.main()
    assert "publishes the plotted data" in capsys.readouterr().out
    files = contents(tmp_path / "a" / "b")
    assert set(files) == {"index.html", "first.html", "pasted.html", "petals.html", "plotly.min.js"}
    assert not any(b"The secret" in text for text in files.values())
    assert "The secret" not in json.dumps(unpacked(files["pasted.html"].decode()))


def test_a_new_build_replaces_and_deletes_only_its_own_files(tmp_path):
    folder = tmp_path / "site"
    write_site(folder, small(tmp_path))
    first = contents(folder)
    (folder / "index.html").write_bytes(first["index.html"].replace(b"\n", b"\r\n"))
    write_site(folder, small(tmp_path))
    assert contents(folder) == first
    shutil.copy(folder / "one.html", folder / "copy.html")
    (folder / "notes.html").write_text("Mine")
    write_site(folder, small(tmp_path, "two"))
    assert set(contents(folder)) == {"index.html", "two.html", "plotly.min.js", "copy.html", "notes.html"}


@pytest.mark.parametrize("name", ["index.html", "one.html", "plotly.min.js"])
@pytest.mark.parametrize("how", ["own", "edited", "linked"])
def test_a_file_in_the_way_stops_the_build(tmp_path, name, how):
    folder = tmp_path / "site"
    write_site(folder, small(tmp_path))
    path = folder / name
    if how == "linked":
        path.symlink_to(path.rename(tmp_path / name))
    else:
        path.write_bytes(b"Mine" + (path.read_bytes() if how == "edited" else b""))
    before = contents(folder)
    with pytest.raises(InputError, match=name):
        write_site(folder, small(tmp_path))
    assert contents(folder) == before


def test_other_mistakes_are_named(tmp_path):
    with pytest.raises(InputError, match="Rename the lesson"):
        write_site(tmp_path / "site", small(tmp_path, "index"))
    with pytest.raises(InputError, match="is a file"):
        write_site(small(tmp_path), small(tmp_path))
    with pytest.raises(InputError, match="cannot be written"):
        write_site(small(tmp_path) / "site", small(tmp_path))
    assert not (tmp_path / "site").exists()

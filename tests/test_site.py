"""Building a site. `browser/test_site.py` uses one."""

import base64
import gzip
import json
import pickle
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest

from gdviz import InputError, cli
from gdviz.site import write_site
from gdviz.site.runtime import bundles, downloads

COURSE = Path(__file__).parent / "course" / "version_1" / "course.toml"
SMALL = 'version = 1\ntitle = "Small"\n[lessons.{}]\ntitle = "One"\ndata = "iris"\nsettings.steps = 1\n'


def small(tmp_path, name="one", more=""):
    (tmp_path / "small.toml").write_text(SMALL.format(name) + more)
    return tmp_path / "small.toml"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def pages_in(folder):
    return {path.name for path in folder.glob("*.html")}


def pickled(folder):
    """What the engine is given of the course."""
    parts = [re.search('"(.*)"', path.read_text())[1] for path in sorted(folder.glob("engine-course-*"))]
    return gzip.decompress(b"".join(map(base64.b64decode, parts))).partition(b"\n")[2]


def command(monkeypatch, *words):
    monkeypatch.setattr(sys, "argv", ["gdviz", "site", *map(str, words)])
    cli.main()


def test_the_command_says_what_it_wrote_and_leaves_out_the_withheld_answer(tmp_path, monkeypatch, capsys):
    command(monkeypatch, folder := tmp_path / "a" / "b", "--course", COURSE)
    said, files = capsys.readouterr().out, contents(folder)
    assert all(name in said for name in files) and "flats: size, rent" in said
    assert pages_in(folder) == {"index.html", "first.html", "pasted.html", "petals.html", "play.html"}
    for text in (b"The secret", str(COURSE.parent).encode()):
        assert not any(text in content for content in [*files.values(), pickled(folder)])
    for licence in (
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "NumPy Developers",
        "ContourPy",
        "Plotly",
    ):
        assert licence in files["LICENSES.txt"].decode()


@pytest.mark.parametrize(("rows", "key"), [(600, ""), (601, "publish = true"), (601, "")])
def test_a_site_holds_only_the_named_columns_and_many_rows_only_if_allowed(tmp_path, rows, key):
    numbers = np.random.default_rng(0).normal(size=(rows, 4))
    np.savetxt(tmp_path / "marks.csv", numbers, delimiter=",", header="hours,mark,sleep,salary", comments="")
    dataset = f'[datasets.marks]\nfile = "marks.csv"\ntarget = "mark"\nfeatures = ["hours"]\n{key}\n'
    lesson = '[lessons.two]\ntitle = "Two"\ndata = "marks"\nsettings.features = ["sleep"]\n'
    course, folder = small(tmp_path, more=dataset + lesson), tmp_path / "site"
    if rows > 600 and not key:
        with pytest.raises(InputError, match=r"“marks” has 601 rows.*publish = true"):
            write_site(folder, course)
        assert not folder.exists()
    else:
        write_site(folder, course)
        _, columns = pickle.loads(pickled(folder))
        assert list(columns) == ["iris", "marks"] and list(columns["marks"]) == ["hours", "mark", "sleep"]
        assert not any(b"salary" in content for content in [*contents(folder).values(), pickled(folder)])


def test_a_dataset_that_no_lesson_uses_stays_out(tmp_path):
    (tmp_path / "exam.csv").write_text("x,y\n1,2\n2,5\n4,6\n")
    course = small(tmp_path, more='[datasets.exam]\nfile = "exam.csv"\ntarget = "y"\nfeatures = ["x"]\n')
    assert list(write_site(tmp_path / "site", course).columns) == ["iris"]


def test_a_new_build_replaces_and_deletes_only_its_own_files(tmp_path):
    folder = tmp_path / "site"
    write_site(folder, small(tmp_path))
    first = contents(folder)
    (folder / "index.html").write_bytes(first["index.html"].replace(b"\n", b"\r\n"))
    write_site(folder, small(tmp_path))
    assert contents(folder) == first
    shutil.copy(folder / "one.html", folder / "copy.html")
    (folder / "notes.html").write_text("Mine")
    assert write_site(folder, small(tmp_path, "play")).removed == ["one.html"]
    assert pages_in(folder) == {"index.html", "play.html", "free.play.html", "copy.html", "notes.html"}


@pytest.mark.parametrize(
    ("name", "how"), [("index.html", "own"), ("one.html", "edited"), ("LICENSES.txt", "linked")]
)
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
    with pytest.raises(InputError, match=r"end the name .* with \.zip"):
        write_site(tmp_path / "site", COURSE, scorm=True)
    with pytest.raises(InputError, match="not just examples"):
        write_site(tmp_path / "site.zip", small(tmp_path), scorm=True)
    assert [path.name for path in tmp_path.iterdir()] == ["small.toml"]


def test_only_the_first_build_needs_node_and_a_network(tmp_path, monkeypatch):
    bundles.runtime()
    monkeypatch.setenv("PATH", "")
    with monkeypatch.context() as offline:
        offline.setattr("subprocess.run", None)
        assert "one.html" in write_site(tmp_path / "site", small(tmp_path)).written
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(InputError, match=r"needs Node\.js .* https://nodejs\.org"):
        write_site(tmp_path / "other", small(tmp_path))
    assert not (tmp_path / "other").exists()


def test_a_download_is_used_only_if_its_checksum_is_right(tmp_path, monkeypatch):
    wheel = downloads.WHEELS[-1]
    true_file = downloads.downloaded(wheel)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(downloads, "run", lambda _command, folder, _what: shutil.copy(true_file, folder))
    with pytest.raises(InputError, match="not the file that gdviz expects"):
        downloads.downloaded(replace(wheel, sha256="0"))
    assert not list(downloads.cache().iterdir())
    downloads.downloaded(wheel).write_text("damaged")
    assert downloads.downloaded(wheel).read_bytes() == true_file.read_bytes()


def test_modules_that_the_engine_has_not_imported_yet_are_there_too():
    names = json.loads(gzip.decompress(bundles.runtime()["packages"]).partition(b"\n")[0])
    assert {"gdviz/core/loop.pyc", "numpy/__init__.pyc", "numpy/polynomial/polynomial.py"} <= names.keys()


def test_a_package_lists_its_files_and_replaces_only_another_package(tmp_path, monkeypatch, capsys):
    for _ in range(2):
        command(monkeypatch, path := tmp_path / "course.zip", "--course", COURSE, "--scorm")
    assert "not exams" in capsys.readouterr().out
    with ZipFile(path) as package:
        manifest, names = ElementTree.fromstring(package.read("imsmanifest.xml")), set(package.namelist())
    assert {file.get("href") for file in manifest.findall(".//{*}file")} == names - {"imsmanifest.xml"}
    assert manifest.find(".//{*}resource").get("href") in names
    assert manifest.findtext(".//{*}title") == "Rents <i>101</i>"
    ZipFile(path, "w").close()
    with pytest.raises(InputError, match="did not write"):
        write_site(path, COURSE, scorm=True)

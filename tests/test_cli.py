"""The command's arguments. `tests/browser/test_command.py` starts it."""

import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from streamlit.web import cli as streamlit

from gdviz import cli

COURSE = Path(__file__).parent / "course" / "version_1" / "course.toml"


@pytest.fixture
def command(monkeypatch):
    """Run it, and return the flags that Streamlit was given."""
    monkeypatch.setattr(os, "environ", os.environ.copy())

    def command(*words):
        started = []
        monkeypatch.setattr(streamlit, "main", lambda words, **_: started.extend(words[2:]))
        monkeypatch.setattr(sys, "argv", ["gdviz", *map(str, words)])
        cli.main()
        return started

    return command


@pytest.mark.parametrize(("flag", "shown"), [("--help", "--course"), ("--version", version("gdviz"))])
def test_help_and_version_are_short_and_import_nothing_heavy(flag, shown):
    words = [sys.executable, "-X", "importtime", "-c", "from gdviz.cli import main; main()", flag]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    assert shown in done.stdout and len(done.stdout.splitlines()) < 30
    assert "gdviz.cli" in done.stderr
    assert not [name for name in ("streamlit", "pandas", "numpy") if name in done.stderr]


def test_streamlits_flags_are_passed_on_in_both_forms_around_the_file(command, monkeypatch):
    monkeypatch.chdir(COURSE.parent)
    hosts = ["--server.allowedHosts", "a.test", "--server.allowedHosts=b.test"]
    flags = command("--server.port", "8600", "flats.csv", *hosts, "--theme.dark.primaryColor=#123456")
    assert sorted(flags) == [
        "--server.allowedHosts=a.test",
        "--server.allowedHosts=b.test",
        "--server.port=8600",
        "--theme.dark.primaryColor=#123456",
    ]
    assert os.environ["GDVIZ_DATA"] == str(COURSE.with_name("flats.csv"))


def test_a_course_is_handed_to_the_app(command):
    assert command("--course", COURSE) == []
    assert os.environ["GDVIZ_COURSE"] == str(COURSE)


def test_mistakes_are_reported_before_the_server_starts(command, tmp_path, capsys):
    (course := tmp_path / "course.toml").write_text('version = 1\n[lessons.first]\ntitel = "A"')
    with pytest.raises(SystemExit, match=r"first.*titel"):
        command("--course", course)
    with pytest.raises(SystemExit, match=r"cannot be opened: No such file"):
        command(tmp_path / "absent.csv")
    with pytest.raises(SystemExit):
        command("--port", "8600")
    assert "unrecognized arguments: --port" in capsys.readouterr().err

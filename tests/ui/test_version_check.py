import runpy
import sys
from pathlib import Path

import pytest
import streamlit
from streamlit.testing.v1 import AppTest

from gdviz import cli
from gdviz.ui.version_check import SERIES, refusal_of

ROOT = Path(__file__).parents[2]


def test_the_series_is_the_one_that_is_required():
    major, minor = map(int, SERIES.split("."))
    assert f"streamlit>={SERIES}.0,<{major}.{minor + 1}\n" in (ROOT / "requirements.txt").read_text()
    assert refusal_of(f"{SERIES}.3") is None and refusal_of(f"{SERIES}0.0")


@pytest.mark.parametrize("other", ["1.45.0", "2.0.0"])
def test_every_way_of_starting_names_both_versions(monkeypatch, other):
    monkeypatch.setattr(streamlit, "__version__", other)
    monkeypatch.setattr(cli, "version", lambda _package: other)
    monkeypatch.setattr(cli, "_run_streamlit", pytest.fail)
    monkeypatch.setattr(sys, "argv", ["gdviz"])
    message = f"needs Streamlit {SERIES}, but {other} is installed"
    with pytest.raises(SystemExit, match=message):
        cli.main()
    with pytest.raises(SystemExit, match=message):
        runpy.run_path(str(ROOT / "app.py"), run_name="app")
    page = AppTest.from_file(ROOT / "app.py", default_timeout=60).run()
    assert message in page.error[0].value and not page.exception

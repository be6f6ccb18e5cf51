"""The page under Streamlit's AppTest, which needs no browser."""

import html
import json
import re
from functools import cache
from pathlib import Path

from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest

from gdviz.course.loader import built_in_course
from gdviz.run import Run

# AppTest would search all installed packages for components, again for each visitor.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)


class App:
    """A built-in lesson opens in the workbench, unless the query names its screen."""

    def __init__(self, **query):
        self.test = AppTest.from_file(str(Path(__file__).parents[2] / "app.py"), default_timeout=60)
        is_lesson = query.get("example") in built_in_course().numbered
        self.test.query_params.update(({"screen": "workbench"} if is_lesson else {}) | query)
        self.opened = {}
        self.run()

    def run(self):
        for key, value in self.opened.items():  # AppTest does not remember folds and tabs
            self.test.session_state[key] = value
        self.test.run()
        assert not self.test.exception, self.test.exception
        return self

    def unfold(self, label):
        self.opened[label] = True
        return self.run()

    def open_tab(self, label):
        self.opened["tab"] = label
        return self.run()

    def widget(self, kind, label):
        [found] = [widget for widget in getattr(self.test, kind) if widget.label == label]
        return found

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def click(self, label):
        self.widget("button", label).click()
        return self.run()

    def choose_lesson(self, name):
        self.set("selectbox", "Lessons", name)
        return self.ask(present=False) if self.session.board.is_presented else self

    def ask(self, **request):
        """As the lesson screen does."""
        self.session.board.take(request)
        return self.run()

    @property
    def sheet(self):
        [page] = self.figures
        return page["sheet"]

    @property
    def session(self):
        return self.test.session_state["session"]

    @property
    def result(self):
        """The run on view, as the Python interface gives it."""
        return Run(self.session.board.run())

    @property
    def settings(self):
        return self.session.experiment.settings

    @property
    def text(self):
        bodies = [
            element.proto.body for element in self.test.get("html") if "<style>" not in element.proto.body
        ]
        return html.unescape(re.sub(r"<[^>]*>", " ", " ".join(bodies)))

    @property
    def figures(self):
        sent = [element.proto.bytes for element in self.test.main.get("bidi_component")]
        return [json.loads(figure) for figure in sent if figure]

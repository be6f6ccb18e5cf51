from dataclasses import fields
from urllib.parse import parse_qs, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdviz.scenes.overview import View
from gdviz.settings import Settings
from gdviz.ui.state.experiment import UPLOAD, Experiment
from gdviz.ui.state.links import KEYS, read_link, write_link
from tests.ui.app import App

# A link as each released version wrote it, and what it must open. Add to this; never edit it.
RELEASED = {
    "v=1&data=penguins&feature=flipper_length_mm&feature=species&target=body_mass_g&rate=2.5e-5&steps=700"
    "&loss=half_sse&scaling=minmax&scale_target=yes&start=0.5_-1_0_0_1e-7&intercept=yes&degree=2&optimizer=adam"
    "&batch=32&seed=4&decay=0.001&momentum=0.8&smoothing=torch&epsilon=1e-6&units=scaled&along=species"
    "&log_loss=yes&contours=1_3&table_step=250": Experiment(
        "penguins",
        Settings(
            target="body_mass_g",
            features=("flipper_length_mm", "species"),
            learning_rate=2.5e-5,
            steps=700,
            loss="half_sse",
            scaling="minmax",
            scale_target=True,
            start=(0.5, -1, 0, 0, 1e-7),
            degree=2,
            optimizer="adam",
            batch_size=32,
            seed=4,
            decay=0.001,
            momentum=0.8,
            epsilon=1e-6,
        ),
        View("scaled", "species", True, (1, 3), 250),
    )
}


@pytest.mark.parametrize("link", RELEASED, ids=lambda link: link[:3])
def test_a_link_of_each_version_opens(link):
    app = App(**parse_qs(link))
    assert app.session.experiment == RELEASED[link] and "passed over" not in app.text


def test_a_link_holds_every_setting():
    written = {(part, field) for part, field, _ in KEYS.values()} | {("settings", "features")}
    assert written == {
        (part, each.name) for part, kind in [("settings", Settings), ("view", View)] for each in fields(kind)
    }


names = st.text(st.characters(codec="utf-8"), min_size=1)


@given(
    names, st.lists(names), st.floats(1e-99, 1e99), st.none() | st.lists(st.floats(-1e50, 1e50), min_size=1)
)
def test_any_work_comes_back_from_its_link(target, features, rate, start):
    experiment = Experiment(UPLOAD, Settings(target, features, rate, start=start), reading={"sheet": target})
    query = parse_qs(urlencode(write_link(experiment), doseq=True), keep_blank_values=True)
    assert read_link(query) == (experiment, [])


def test_the_address_bar_follows_the_controls(app):
    app.set("select_slider", "Steps", 50).set("segmented_control", "Units", "original")
    assert App(**app.test.query_params).session.experiment == app.session.experiment


@pytest.mark.parametrize(
    ("key", "value", "says"),
    [
        ("rate", "-1", "rate, “-1”"),
        ("steps", "many", "steps, “many”"),
        ("optimizer", "lbfgs", "optimizer, “lbfgs”"),
        ("units", "metric", "units, “metric”"),
        ("start", "1_2_3", "start"),
        ("target", "Species", "target, “Species”"),
        ("feature", ["Sepal.Length", "Stem"], "feature “Stem”"),
        ("colour", "red", "“colour”"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_is_kept(key, value, says):
    app = App(**{"v": "1", "data": "iris", "loss": "sse", key: value})
    assert says in app.text and app.figures and app.settings.loss == "sse"


@pytest.mark.parametrize(("key", "value"), [("v", "99"), ("data", "mtcars")])
def test_a_link_that_cannot_be_read_says_so(key, value):
    assert f"“{value}”" in App(**{key: value}).text


def test_a_link_from_an_upload_asks_for_the_file_and_stays_in_the_address_bar():
    app = App(v="1", data="upload", target="price", feature="size", steps="77")
    assert "Upload the file that has “price” and “size”" in app.text and not app.figures
    assert App(**app.run().test.query_params).session.waiting.settings.steps == 77
    assert app.click("Iris example").figures

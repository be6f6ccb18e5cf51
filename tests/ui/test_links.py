from dataclasses import fields, replace
from urllib.parse import parse_qs, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdviz.course.experiment import UPLOAD, Experiment
from gdviz.course.links import KEYS, read_link, write_link
from gdviz.course.loader import built_in_course
from gdviz.scenes.overview import View
from gdviz.settings import Settings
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
    ),
    "v=2&example=zigzag&data=iris&feature=Sepal.Width&target=Petal.Length&rate=0.5&rate_by=gdviz": Experiment(
        "iris",
        Settings("Petal.Length", ("Sepal.Width",), 0.5, 1000, "mse", "standard", False, None, True, 1, "gd"),
        View("original", None, False, None, None, "sticks"),
        "zigzag",
    ),
}

# A link may give only an example's name, so these are part of the format too.
IRIS = Settings("Petal.Length", ("Sepal.Length",), 0.01, scale_target=True)
IRIS = replace(IRIS, start=(0.32813430461101234, 0.035245876992121339))
DIAMONDS = Settings("price", ("carat", "depth", "table", "x", "y", "z"), 0.1, 500, scale_target=True)
PETALS = Settings("Sepal.Length", ("Petal.Length", "Petal.Width"), 0.1, 300, scale_target=True)
BY_HAND = {
    "v=1": IRIS,
    "rate=0.5": replace(IRIS, learning_rate=0.5),
    "data=iris&rate=0.5": Settings("Petal.Length", ("Sepal.Length",), 0.5),
    "v=1&data=iris&example=iris&steps=5": replace(IRIS, steps=5),
    "example=diamonds": replace(DIAMONDS, learning_rate=5e-6, steps=2000, loss="half_sse", scaling="minmax"),
    "example=too-slow": replace(IRIS, learning_rate=0.0003),
    "example=zigzag": replace(
        IRIS, features=("Sepal.Length", "Petal.Width"), learning_rate=0.52, steps=100, start=(0, -0.6, 0.4)
    ),
    "example=blow-up": replace(IRIS, learning_rate=1.05, steps=20),
    "example=unscaled": Settings("body_mass_g", ("flipper_length_mm",), 1e-5, 100_000, scaling="none"),
    "example=flat-loss": DIAMONDS,
    "example=collinear": replace(PETALS, steps=100),
    "example=momentum": replace(PETALS, optimizer="momentum"),
    "example=sgd-noise": replace(IRIS, learning_rate=0.03, steps=2000, batch_size=5),
}


@pytest.mark.parametrize("link", BY_HAND)
def test_a_link_written_by_hand_keeps_its_meaning(link):
    experiment, notices = read_link(parse_qs(link), built_in_course())
    assert experiment.settings == BY_HAND[link] and not notices


def test_a_new_link_leaves_out_the_defaults():
    assert set(App().test.query_params) == {
        "v",
        "example",
        "data",
        "feature",
        "target",
        "scaling",
        "start",
    }


def test_each_lesson_comes_back_from_its_link():
    course = built_in_course()
    for lesson in course.lessons.values():
        assert read_link(write_link(lesson.experiment), course) == (lesson.experiment, [])


@pytest.mark.parametrize("link", RELEASED, ids=lambda link: link[:3])
def test_a_link_of_each_version_opens(link):
    app = App(**parse_qs(link))
    assert app.session.experiment == RELEASED[link] and "passed over" not in app.text


def test_a_link_can_hold_every_setting():
    written = {(part, field) for part, field, *_ in KEYS.values()} | {("settings", "features")}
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
    assert read_link(query, built_in_course()) == (experiment, [])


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
    assert App(**app.run().test.query_params).session.own_data.waiting.settings.steps == 77
    assert app.choose_lesson("iris").figures

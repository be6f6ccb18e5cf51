import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import gdviz
from gdviz.adapter import descent_on
from gdviz.course.loader import BUILT_IN, built_in_course, load_course
from gdviz.course.tasks import Task
from gdviz.data.loading import table_of
from gdviz.errors import InputError
from gdviz.scenes.overview import View
from gdviz.settings import Settings

# A course of each released version. Add to these files; never edit them.
VERSION_1 = Path(__file__).parent / "version_1" / "course.toml"
VERSION_2 = Path(__file__).parent / "version_2" / "course.toml"


def test_a_course_of_version_1_opens():
    course = load_course(VERSION_1)
    assert list(course.lessons) == ["first", "pasted", "petals"]
    assert list(table_of(course.datasets["flats"])["rent"][:2]) == [410.5, 520]
    first, pasted, petals = course.lessons.values()
    assert first.settings == Settings("rent", ("size",), 0.0001, 50)
    assert first.experiment.view == View(units="scaled", log_loss=True)
    assert first.task == Task(
        "<p>Get there.</p>", ("learning_rate",), {"verdict": "converged"}, "<p>Well *done*.</p>"
    )
    assert first.question == "<p>Is it [there](x) &lt;u&gt;yet&lt;/u&gt;?</p>"
    assert pasted.experiment.dataset == "flats"
    assert pasted.settings == Settings("size", ("rent",), 0.2, 9, scaling="minmax")
    assert pasted.question and "secret" not in repr(course)
    assert petals.is_example and petals.settings.learning_rate is None
    assert [course.heading(lesson)[:2] for lesson in (first, pasted, petals)] == ["1.", "2.", "Pe"]


@pytest.mark.parametrize(
    ("rate", "change", "is_auto"),
    [
        ("", "scaling", True),
        ("", "l2", False),
        ("", 'scaling", "learning_rate', False),
        ("settings.learning_rate = 0.012", "scaling", False),
    ],
)
def test_a_task_on_scaling_can_be_done_with_or_without_a_rate(tmp_path, rate, change, is_auto):
    entry = f'title = "T"\ndata = "iris"\nsettings.scaling = "none"\n{rate}\ntask.text = "Get there."\n'
    task = f'task.change = ["{change}"]\ntask.verdict = "converged"\n'
    (path := tmp_path / "course.toml").write_text(f"version = 1\n[lessons.one]\n{entry}{task}")
    lesson = load_course(path).first
    assert lesson.settings.learning_rate == (None if is_auto else 0.012)
    done = descent_on(gdviz.load_dataset("iris"), replace(lesson.settings, scaling="standard"))
    assert (lesson.shortfall(done) is None) == ("scaling" in change)
    assert ("learning rate" in (lesson.shortfall(done.vary(learning_rate=0.3)) or "")) == (
        "rate" not in change
    )


def test_a_loop_of_links_is_refused(tmp_path):
    copy = shutil.copytree(VERSION_1.parent, tmp_path / "course") / VERSION_1.name
    (data := copy.with_name("flats.csv")).unlink()
    data.symlink_to(data)
    for course in (copy, data):
        with pytest.raises(InputError, match="cannot be opened"):
            load_course(course)


def test_the_built_in_course_passes_the_checks_of_any_other():
    assert load_course(BUILT_IN).lessons == built_in_course().lessons


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("version = 1", "version = 3", "needs a newer gdviz"),
        ('title = "Petals"', 'title = "P"\ntext = "T"', "The key “text” needs version = 2"),
        ("version = 1", "version = ", "not TOML"),
        pytest.param("steps = 50", "steps = " + "[" * 5000 + "]" * 5000, "nested too deeply", id="nested"),
        pytest.param("steps = 50", "steps" + ".a" * 3000 + " = 1", "nested too deeply", id="dotted"),
        ("steps = 50", "steps = -1", "lesson “first”, settings, key “steps”: Steps must"),
        ("steps = 50", "stepz = 50", "lesson “first”, settings: There is no key “stepz”"),
        ("steps = 50", "start = [1]", "lesson “first”, settings: The start has 1 value"),
        ("steps = 50", 'target = "price"', "lesson “first”, settings: .*“price”"),
        ('"scaled"', '"metric"', "lesson “first”, view, key “units”"),
        ("log_loss = true", 'feature = "age"', "lesson “first”, view: “age”"),
        ('"converged"', '"fine"', "lesson “first”, task: The key “verdict”"),
        ('task.verdict = "converged"', "", "lesson “first”, task: It needs a goal"),
        ('["learning_rate"]', '["rate"]', "lesson “first”, task, key “change”: There is no key “rate”"),
        ('title = "Petals"', "", "lesson “petals”: The key “title” is missing"),
        ('data = "iris"', 'data = "cars"', "lesson “petals”: The key “data”"),
        ("lessons.petals", 'lessons."../petals"', "use only a to z"),
        ('"The secret"', '["The secret"]', "lesson “pasted”: The key “answer” must be text.$"),
        ("withhold_answer", "withold_answer", "lesson “pasted”: There is no key “withold_answer”"),
        ("rate=0.2", "rate=fast", "lesson “pasted”, key “link”: The link's rate"),
        ("rate=0.2", "file.header=False", "lesson “pasted”, key “link”: Its file was read with header"),
        ('"flats.csv"', '"gone.csv"', "dataset “flats”: The file .* cannot be opened"),
        ('"flats.csv"', '"../flats.csv"', "dataset “flats”: Its file must be in the course's folder"),
        ('decimal = ","', 'decimal = ";"', "dataset “flats”: decimal must be"),
        ('as_numbers = ["size"]', "", "dataset “flats”: .*as_numbers"),
        ('target = "rent"', 'target = "cost"', "dataset “flats”: .*“cost”"),
        ("datasets.flats", "datasets.iris", "dataset “iris”: gdviz uses that name"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, old, new, says):
    copy = shutil.copytree(VERSION_1.parent, tmp_path / "course") / VERSION_1.name
    copy.write_text(VERSION_1.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=says):
        load_course(copy)

"""Reading a course from its TOML file, which `docs/course.md` describes.

Lecturers keep these files: never change what a key of a released version means.
"""

import os
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from gdviz.adapter import descent_on
from gdviz.course.experiment import UPLOAD, Experiment
from gdviz.course.lessons import Course, Lesson
from gdviz.course.links import KEYS, default_experiment, read_link
from gdviz.course.reading_link import to_text
from gdviz.course.tasks import GOALS, Task
from gdviz.data.columns import select_column
from gdviz.data.dataset import DATASETS, Dataset
from gdviz.data.loading import table_of
from gdviz.data.reader.choices import COLUMN_TYPES, Choices
from gdviz.errors import InputError
from gdviz.settings import Settings
from gdviz.text import listed, quoted

VERSION = 1
BUILT_IN = Path(__file__).with_name("built_in.toml")

Table = dict[str, Any]

# The keys of each kind of table, and their types. `object` leaves the check to whatever takes the value.
COURSE = {"version": int, "title": str, "datasets": dict, "lessons": dict}
READING = {each.name: list if each.name in COLUMN_TYPES else object for each in fields(Choices)}
DATASET = {"file": str, "target": str, "features": list, **READING}
LESSON = {"title": str, "question": str, "answer": str, "withhold_answer": bool, "task": dict}
LESSON |= {"data": str, "link": str, "settings": dict, "view": dict}
TASK = {"text": str, "done": str, "change": list, **dict.fromkeys(GOALS, object)}
SETTINGS: dict[str, type] = {each.name: object for each in fields(Settings)}
VIEW = {field: spelling for part, field, spelling, _ in KEYS.values() if part == "view"}
TYPE_NAMES = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "a table"}


@cache
def built_in_course() -> Course:
    """Its tests try it on the data, so that a start need not."""
    return _read(BUILT_IN, {})


def load_course(path: str | Path) -> Course:
    """A course whose every lesson has been tried on its data. A mistake raises InputError."""
    path = Path(path).expanduser()
    with _within(f"The course {quoted(path.name)}"):
        course = _read(path, built_in_course().lessons)
        for name, dataset in course.datasets.items():
            if name not in DATASETS:
                with _within(f"dataset {quoted(name)}"):
                    for column in (dataset.target, *dataset.features):
                        select_column(table_of(dataset), str(column))
        lessons = {}
        for name, lesson in course.lessons.items():
            with _within(f"lesson {quoted(name)}"):
                lessons[name] = _tried(lesson, course.datasets[lesson.experiment.dataset])
    return replace(course, lessons=lessons)


def _read(path: Path, unlisted: dict[str, Lesson]) -> Course:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"It cannot be opened: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"It is not TOML in UTF-8: {error}.") from error
    if table.get("version") != VERSION:
        raise InputError(f"It must begin with version = {VERSION}. A later version needs a newer gdviz.")
    _check(table, COURSE, required=["lessons"])

    datasets, lessons = {}, {}
    for name, entry in table.get("datasets", {}).items():
        with _within(f"dataset {quoted(name)}"):
            if name in (*DATASETS, "upload", UPLOAD):
                raise InputError("gdviz uses that name itself. Choose another.")
            datasets[name] = _dataset(entry, path.parent.resolve())
    course = Course(table.get("title", "gdviz"), datasets | DATASETS, {}, unlisted)
    for name, entry in table["lessons"].items():
        with _within(f"lesson {quoted(name)}"):
            lessons[name] = _lesson(name, entry, course)
    return replace(course, lessons=lessons)


def _dataset(entry: Table, folder: Path) -> Dataset:
    _check(entry, DATASET, required=["file", "target", "features"])
    if "\0" in entry["file"] or not (file := _real_path(folder / entry["file"])).is_relative_to(folder):
        raise InputError("Its file must be in the course's folder, or below it.")
    choices = Choices(**{key: value for key, value in entry.items() if key in READING})
    return Dataset(file, entry["target"], tuple(entry["features"]), choices)


def _real_path(path: Path) -> Path:
    """Unlike `Path.resolve`, this leaves a loop of links for the reader to refuse."""
    return Path(os.path.realpath(path))


def _lesson(name: str, entry: Table, course: Course) -> Lesson:
    if not re.fullmatch("[a-z0-9][a-z0-9_-]*", name):
        raise InputError("Its name goes into links, so use only a to z, digits, - and _.")
    _check(entry, LESSON, required=["title"])
    if "answer" in entry:
        _check(entry, LESSON, required=["question"])
    experiment = _starting_point(entry, course)
    settings, view = experiment.settings, experiment.view
    with _within("settings"):
        for key, value in _check(entry.get("settings", {}), SETTINGS).items():
            with _within(f"key {quoted(key)}"):
                settings = replace(settings, **{key: value})
    with _within("view"):
        for key, value in _check(entry.get("view", {}), dict.fromkeys(VIEW, object)).items():
            with _within(f"key {quoted(key)}"):
                view = replace(view, **{key: _view_option(key, value)})
    with _within("task"):
        task = _task(entry["task"]) if "task" in entry else None
    experiment = Experiment(experiment.dataset, settings, view, name)
    answer = "" if entry.get("withhold_answer") else entry.get("answer", "")
    return Lesson(entry["title"], experiment, entry.get("question", ""), answer, task)


def _starting_point(entry: Table, course: Course) -> Experiment:
    """The pasted link, or else the regression that the dataset opens on."""
    data = entry.get("data")
    if (data is not None or "link" not in entry) and data not in course.datasets:
        raise InputError(f"The key “data” must be one of {listed(list(course.datasets), 20)}.")
    if "link" not in entry:
        return default_experiment(entry["data"], course)
    with _within("key “link”"):
        if not (query := parse_qs(entry["link"].strip().partition("?")[2], keep_blank_values=True)):
            raise InputError("It holds no settings. Copy the whole address from the app.")
        experiment, notices = read_link(query, replace(course, lessons=course.unlisted))
        if notices:
            raise InputError(notices[0].replace(" and was passed over", ""))
        if data is None and experiment.dataset == UPLOAD:
            raise InputError("It was made from an upload, so name the dataset with the key “data”.")
        experiment = replace(experiment, dataset=data or experiment.dataset)
        reading = to_text(course.datasets[experiment.dataset].choices or Choices())
        for key, value in experiment.reading.items():
            if reading.get(key) != value:
                raise InputError(f"Its file was read with {key} as {quoted(value)}. Say so in the dataset.")
        return experiment


def _view_option(key: str, value: Any) -> Any:
    """Whatever a link can carry."""
    try:
        return VIEW[key].read(VIEW[key].write(value))
    except (ValueError, KeyError, TypeError):
        raise InputError(f"It cannot be {quoted(value)}.") from None


def _task(entry: Table) -> Task:
    _check(entry, TASK, required=["text", "change"])
    with _within("key “change”"):
        _check(dict.fromkeys(map(str, entry["change"])), SETTINGS)
        if fixed := {"target", "features", "degree", "intercept"} & set(entry["change"]):
            raise InputError(f"Another {min(fixed)} makes another model, which ends the lesson.")
    goals = {kind: value for kind, value in entry.items() if kind in GOALS}
    if not goals:
        raise InputError(f"It needs a goal. Choose from {listed(list(GOALS), 20)}.")
    for kind, value in goals.items():
        if not GOALS[kind].accepts(value):
            raise InputError(f"The key {quoted(kind)} must be {GOALS[kind].expects}.")
    return Task(entry["text"], tuple(entry["change"]), goals, entry.get("done", ""))


def _tried(lesson: Lesson, dataset: Dataset) -> Lesson:
    """If it gives no rate, with the number that Auto picks, unless it needs to stay on Auto."""
    with _within("settings"):
        settings = lesson.settings
        settings.refuse_unused()
        descent = descent_on(table_of(dataset), settings)
    with _within("view"):
        lesson.experiment.view.pair_in(descent)
    if lesson.is_example or (lesson.task and lesson.task.outdates_a_rate):
        return lesson
    return replace(lesson, experiment=replace(lesson.experiment, settings=descent.settings))


def _check(table: Any, types: dict[str, Any], required: Collection[str] = ()) -> Table:
    """No message here quotes a value, which might be a withheld answer."""
    if not isinstance(table, dict):
        raise InputError("It must be a table.")
    for key, value in table.items():
        if key not in types:
            raise InputError(f"There is no key {quoted(key)}. Choose from {listed(list(types), 30)}.")
        if not isinstance(value, types[key]):
            raise InputError(f"The key {quoted(key)} must be {TYPE_NAMES[types[key]]}.")
    for key in required:
        if not table.get(key):
            raise InputError(f"The key {quoted(key)} is missing or empty.")
    return table


class Mistake(InputError):
    """An error that says where in the file it is."""


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise Mistake(f"{place}{',' if isinstance(error, Mistake) else ':'} {error}") from error
    except RecursionError:
        raise Mistake(f"{place}: Its lists or tables are nested too deeply.") from None

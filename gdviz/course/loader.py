"""Reading a course from its TOML file, which `docs/course.md` describes.

Lecturers keep these files: never change what a key of a released version means.
"""

import logging
import os
import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import cache
from numbers import Real
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from gdviz import limits
from gdviz.adapter import descent_on
from gdviz.core.optimizers import PARAMETERS
from gdviz.course.experiment import UPLOAD, Experiment
from gdviz.course.lessons import Course, Lesson
from gdviz.course.links import KEYS, default_experiment, read_link
from gdviz.course.prose import as_written, from_markdown
from gdviz.course.quiz import Quiz
from gdviz.course.reading_link import to_text
from gdviz.course.tasks import GOALS, Task
from gdviz.data.columns import select_column
from gdviz.data.dataset import DATASETS, Dataset
from gdviz.data.loading import table_of
from gdviz.data.reader.choices import COLUMN_TYPES, Choices
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.scenes.overview import PANELS
from gdviz.settings import Settings
from gdviz.text import listed, quoted

VERSIONS = (1, 2)
MOST_CHOICES = 6
ROUND_OFF = 1e-12  # so that 0.3 is within 0.1 of 0.4
BUILT_IN = Path(__file__).with_name("built_in.toml")

Table = dict[str, Any]

# The keys of each kind of table, and their types. `object` leaves the check to whatever takes the value.
COURSE = {"version": int, "title": str, "datasets": dict, "lessons": dict}
READING = {each.name: list if each.name in COLUMN_TYPES else object for each in fields(Choices)}
DATASET = {"file": str, "target": str, "features": list, "publish": bool, **READING}
LESSON = {"title": str, "question": str, "answer": str, "withhold_answer": bool, "task": dict}
LESSON |= {"data": str, "link": str, "settings": dict, "view": dict}
QUIZ = {"choices": list, "correct": int, "number": Real, "within": Real}
SINCE_VERSION_2 = {"section": str, "text": str, "panels": list, **QUIZ}
TASK = {"text": str, "done": str, "change": list, **dict.fromkeys(GOALS, object)}
SETTINGS: dict[str, type] = {each.name: object for each in fields(Settings)}
VIEW = {field: spelling for part, field, spelling, _ in KEYS.values() if part == "view"}
TYPE_NAMES = {
    Real: "a number",
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


@cache
def built_in_course() -> Course:
    """Its tests try it on the data, so that a start need not."""
    return replace(_read(BUILT_IN, {}), showpiece="start")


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
    if table.get("version") not in VERSIONS:
        raise InputError(f"It must begin with version = {VERSIONS[-1]}. A later version needs a newer gdviz.")
    _check(table, COURSE, required=["lessons"])

    datasets, lessons = {}, {}
    for name, entry in table.get("datasets", {}).items():
        with _within(f"dataset {quoted(name)}"):
            if name in (*DATASETS, "upload", UPLOAD):
                raise InputError("gdviz uses that name itself. Choose another.")
            datasets[name] = _dataset(entry, path.parent.resolve())
    course = Course(table.get("title", "gdviz"), datasets | DATASETS, {}, unlisted)
    section = ""
    for name, entry in table["lessons"].items():
        with _within(f"lesson {quoted(name)}"):
            lesson = _lesson(name, entry, course, table["version"])
        section = entry.get("section", section)
        lessons[name] = replace(lesson, section=section)
    return replace(course, lessons=lessons)


def _dataset(entry: Table, folder: Path) -> Dataset:
    _check(entry, DATASET, required=["file", "target", "features"])
    if "\0" in entry["file"] or not (file := _real_path(folder / entry["file"])).is_relative_to(folder):
        raise InputError("Its file must be in the course's folder, or below it.")
    choices = Choices(**{key: value for key, value in entry.items() if key in READING})
    return Dataset(file, entry["target"], tuple(entry["features"]), choices, entry.get("publish", False))


def _real_path(path: Path) -> Path:
    """Unlike `Path.resolve`, this leaves a loop of links for the reader to refuse."""
    return Path(os.path.realpath(path))


def _lesson(name: str, entry: Table, course: Course, version: int) -> Lesson:
    if not re.fullmatch("[a-z0-9][a-z0-9_-]*", name):
        raise InputError("Its name goes into links, so use only a to z, digits, - and _.")
    _check(entry, LESSON | SINCE_VERSION_2, required=["title"])
    if version == 1 and (later := entry.keys() & SINCE_VERSION_2):
        raise InputError(f"The key {quoted(min(later))} needs version = 2, whose text is Markdown.")
    if entry.keys() & {"answer", *QUIZ}:
        _check(entry, LESSON | SINCE_VERSION_2, required=["question"])

    def prose(table: Table, key: str) -> str:
        with _within(f"key {quoted(key)}"):
            return (as_written if version == 1 else from_markdown)(table.get(key, ""))

    with _within("task"):
        task = _task(entry["task"], prose) if "task" in entry else None
    is_withheld = entry.get("withhold_answer", False)
    return Lesson(
        entry["title"],
        _experiment(name, entry, course),
        prose(entry, "text"),
        prose(entry, "question"),
        "" if is_withheld else prose(entry, "answer"),
        is_withheld,
        task,
        _quiz(entry) if entry.keys() & QUIZ else None,
        panels=_panels(entry["panels"]) if "panels" in entry else (),
    )


def _experiment(name: str, entry: Table, course: Course) -> Experiment:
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
    return Experiment(experiment.dataset, settings, view, name)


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


def _panels(names: list[Any]) -> tuple[str, ...]:
    if not names or any(name not in PANELS or names.count(name) > 1 for name in names):
        raise InputError(f"The key “panels” must list some of {listed(PANELS)}, with the large one first.")
    return tuple(names)


def _quiz(entry: Table) -> Quiz:
    given = entry.keys() & QUIZ
    if given == {"choices", "correct"}:
        choices, correct = entry["choices"], entry["correct"]
        if not 2 <= len(choices) <= MOST_CHOICES or not all(
            isinstance(each, str) and each for each in choices
        ):
            raise InputError(f"The key “choices” must list 2 to {MOST_CHOICES} pieces of text.")
        if not 1 <= correct <= len(choices):
            raise InputError("The key “correct” must be the place of a choice, counted from 1.")
        with _within("key “choices”"):
            return Quiz(correct, correct, tuple(map(from_markdown, choices)))
    if given - {"within"} != {"number"}:
        raise InputError("A question takes either “choices” and “correct”, or “number” and perhaps “within”.")
    number, within = entry["number"], entry.get("within", 0)
    if not (within >= 0 and abs(number) + within < limits.LARGEST_VALUE):
        raise InputError("The keys “number” and “within” must be finite, and the second not negative.")
    within += ROUND_OFF * (abs(number) + within)
    return Quiz(number - within, number + within)


def _task(entry: Table, prose: Callable[[Table, str], str]) -> Task:
    _check(entry, TASK, required=["text", "change"])
    with _within("key “change”"):
        _check(dict.fromkeys(map(str, entry["change"])), SETTINGS)
        if fixed := {"target", "features", "intercept"} & set(entry["change"]):
            raise InputError(f"It cannot have the {min(fixed)}: another model ends the lesson.")
    goals = {kind: value for kind, value in entry.items() if kind in GOALS}
    if not goals:
        raise InputError(f"It needs a goal. Choose from {listed(list(GOALS), 20)}.")
    for kind, value in goals.items():
        if not GOALS[kind].accepts(value):
            raise InputError(f"The key {quoted(kind)} must be {GOALS[kind].expects}.")
    return Task(prose(entry, "text"), tuple(entry["change"]), goals, prose(entry, "done"))


def _tried(lesson: Lesson, dataset: Dataset) -> Lesson:
    """If it gives no rate, with the number that Auto picks, unless it needs to stay on Auto."""
    with _within("settings"):
        settings = lesson.settings
        settings.refuse_unused()
        descent = descent_on(table_of(dataset), settings)
    with _within("view"):
        lesson.experiment.view.pair_in(descent)
    if lesson.task and (doubt := _doubt(lesson.task, lesson.panels, descent)):
        logging.getLogger("gdviz").warning("Lesson %s: %s", quoted(lesson.experiment.example), doubt)
    if lesson.is_example or (lesson.task and lesson.task.outdates_a_rate):
        return lesson
    return replace(lesson, experiment=replace(lesson.experiment, settings=descent.settings))


def _doubt(task: Task, panels: tuple[str, ...], descent: Descent) -> str:
    """These are only warnings, so that a stored course still opens."""
    if task.shortfall(descent) is None:
        return "its task is already done at the start. Change its settings or its goal."
    if set(task.change) <= set(PARAMETERS) - descent.method.optimizer.parameters.keys():
        return f"its task changes only the {listed(task.change)}, which its optimizer does not have."
    if "start" in task.change and panels[:1] == ("loss",):
        return "its task is to drag the start, but its large panel has no rings."
    return ""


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

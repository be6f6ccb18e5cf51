"""Share links. One table drives both writing a link and reading it.

Links are stored by users: never change what a key of a released version means, nor its default here,
whatever becomes of the defaults of `descend`. Add a version, and keep reading the old ones.

The versions differ in what a missing key means beside both `data` and `example`. In version 1 it is the
example's value, so gdviz wrote every key. In version 2 it is the default, which gdviz leaves out.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from gdviz.course.experiment import SCREENS, UPLOAD, Experiment
from gdviz.course.lessons import Course
from gdviz.errors import InputError
from gdviz.settings import Settings
from gdviz.text import exact, quoted

VERSIONS = ("1", "2")  # a link that names none is of the first
READING = "file."  # starts the keys of the choices made in reading an upload
CONTENT = "file"  # the key of its fingerprint

Query = dict[str, list[str]]


@dataclass(frozen=True)
class Format:
    write: Callable[[Any], str]
    read: Callable[[str], Any]  # raises ValueError or KeyError


def _one_of(**meanings: Any) -> Format:
    return Format({value: word for word, value in meanings.items()}.__getitem__, meanings.__getitem__)


def _optional(inner: Format, word: str) -> Format:
    """`word` stands for None."""
    return Format(
        lambda value: word if value is None else inner.write(value),
        lambda text: None if text == word else inner.read(text),
    )


def _several(inner: Format) -> Format:
    return Format(
        lambda values: "_".join(map(inner.write, values)),
        lambda text: tuple(map(inner.read, text.split("_"))),
    )


TEXT, WHOLE, NUMBER, SWITCH = (
    Format(str, str),
    Format(str, int),
    Format(exact, float),
    _one_of(yes=True, no=False),
)

# Key in the link: the part of the experiment, its field, how the value is spelt, and its default.
KEYS: dict[str, tuple[str, str, Format, str]] = {
    "target": ("settings", "target", TEXT, ""),
    "rate": ("settings", "learning_rate", _optional(NUMBER, "auto"), "auto"),
    "steps": ("settings", "steps", WHOLE, "1000"),
    "loss": ("settings", "loss", TEXT, "mse"),
    "scaling": ("settings", "scaling", TEXT, "standard"),
    "scale_target": ("settings", "scale_target", SWITCH, "no"),
    "start": ("settings", "start", _optional(_several(NUMBER), "zeros"), "zeros"),
    "intercept": ("settings", "intercept", SWITCH, "yes"),
    "degree": ("settings", "degree", WHOLE, "1"),
    "optimizer": ("settings", "optimizer", TEXT, "gd"),
    "batch": ("settings", "batch_size", _optional(WHOLE, "all"), "all"),
    "seed": ("settings", "seed", WHOLE, "0"),
    "decay": ("settings", "decay", NUMBER, "0"),
    "momentum": ("settings", "momentum", _optional(NUMBER, "torch"), "torch"),
    "smoothing": ("settings", "smoothing", _optional(NUMBER, "torch"), "torch"),
    "epsilon": ("settings", "epsilon", _optional(NUMBER, "torch"), "torch"),
    "l2": ("settings", "l2", NUMBER, "0"),
    "l1": ("settings", "l1", NUMBER, "0"),
    "holdout": ("settings", "holdout", NUMBER, "0"),
    "positive": ("settings", "positive", _optional(TEXT, ""), ""),
    "units": ("view", "units", _one_of(original="original", scaled="scaled"), "original"),
    "along": ("view", "feature", _optional(TEXT, ""), ""),
    "residuals": ("view", "residuals", _one_of(sticks="sticks", squares="squares", none="none"), "sticks"),
    "log_loss": ("view", "log_loss", SWITCH, "no"),
    "contours": ("view", "pair", _optional(_several(WHOLE), "auto"), "auto"),
    "table_step": ("view", "table_step", _optional(WHOLE, "final"), "final"),
}

OTHER_KEYS = ("v", "example", "data", "feature", CONTENT, "screen", "rate_by")  # the last has no effect


def write_link(experiment: Experiment) -> Query:
    """For an upload this holds the names of the chosen columns, and no data."""
    query = {"v": [VERSIONS[-1]], **({"example": [experiment.example]} if experiment.example else {})}
    query["data"] = ["upload" if experiment.dataset == UPLOAD else experiment.dataset]
    query["feature"] = list(experiment.settings.features) or [""]
    for key, (part, field, spelling, default) in KEYS.items():
        text = spelling.write(getattr(getattr(experiment, part), field))
        if text != default:
            query[key] = [text]
    if experiment.screen:
        query["screen"] = [experiment.screen]
    if experiment.content:
        query[CONTENT] = [experiment.content]
    return query | {READING + key: [value] for key, value in experiment.reading.items()}


def read_link(query: Query, course: Course) -> tuple[Experiment, list[str]]:
    """The experiment, and a notice for each value that had to be passed over."""
    last = {key: values[-1] for key, values in query.items() if values}
    if not last:
        return course.first.experiment, []
    version = last.get("v", VERSIONS[0])
    if version not in VERSIONS:
        notice = f"The link's version, {quoted(version)}, is not one that this gdviz reads. Update gdviz."
        return course.first.experiment, [notice]
    try:
        experiment = _starting_point(version, last.get("data"), last.get("example"), course)
    except InputError as error:
        return course.first.experiment, [str(error)]
    if "feature" in query:
        experiment = replace(
            experiment, settings=replace(experiment.settings, features=tuple(filter(None, query["feature"])))
        )
    if experiment.dataset == UPLOAD:
        experiment = replace(experiment, content=last.get(CONTENT, ""))

    notices = []
    for key, text in last.items():
        if key in KEYS:
            try:
                experiment = _with_value(experiment, key, text)
            except (ValueError, KeyError) as error:
                reason = f" {error}" if isinstance(error, InputError) else ""
                notices.append(
                    f"The link's {key}, {quoted(text)}, cannot be used and was passed over.{reason}"
                )
        elif key == "screen" and text in SCREENS:
            experiment = replace(experiment, screen=text)
        elif key.startswith(READING):
            experiment = replace(experiment, reading={**experiment.reading, key.removeprefix(READING): text})
        elif key not in OTHER_KEYS:
            notices.append(f"The link's {quoted(key)} is not a setting, and was passed over.")
    return experiment, notices


def default_experiment(data: str, course: Course) -> Experiment:
    """What a link means that names this dataset and nothing else."""
    experiment = Experiment(UPLOAD, Settings("", ()))
    for key, (*_, default) in KEYS.items():
        experiment = _with_value(experiment, key, default)
    if data == "upload":
        return experiment
    if data not in course.datasets:
        raise InputError(f"The link's dataset, {quoted(data)}, is not among the datasets here.")
    dataset = course.datasets[data]
    settings = replace(experiment.settings, target=dataset.target, features=dataset.features)
    return replace(experiment, dataset=data, settings=settings)


def _starting_point(version: str, data: str | None, example: str | None, course: Course) -> Experiment:
    if data is None:
        return course.find(example or "iris").experiment
    lesson = course.get(example)
    if lesson is None or lesson.experiment.dataset != data:
        return default_experiment(data, course)
    return lesson.experiment if version == "1" else replace(default_experiment(data, course), example=example)


def _with_value(experiment: Experiment, key: str, text: str) -> Experiment:
    part, field, spelling, _ = KEYS[key]
    return replace(experiment, **{part: replace(getattr(experiment, part), **{field: spelling.read(text)})})

"""Share links. One table drives both writing a link and reading it.

A link holds every setting, so that it outlives a change of defaults. Links are stored by users:
never change what a key of a released version means. Add a version, and keep reading the old ones.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from gdviz.data.datasets import DATASETS
from gdviz.errors import InputError
from gdviz.examples import EXAMPLES
from gdviz.settings import Settings
from gdviz.text import exact, quoted
from gdviz.ui.state.experiment import UPLOAD, Experiment, example_experiment

VERSION = "1"
READING = "file."  # starts the keys of the choices made in reading an upload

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

# Key in the link: the part of the experiment, its field, and how the value is spelt.
KEYS: dict[str, tuple[str, str, Format]] = {
    "target": ("settings", "target", TEXT),
    "rate": ("settings", "learning_rate", _optional(NUMBER, "auto")),
    "steps": ("settings", "steps", WHOLE),
    "loss": ("settings", "loss", TEXT),
    "scaling": ("settings", "scaling", TEXT),
    "scale_target": ("settings", "scale_target", SWITCH),
    "start": ("settings", "start", _optional(_several(NUMBER), "zeros")),
    "intercept": ("settings", "intercept", SWITCH),
    "degree": ("settings", "degree", WHOLE),
    "optimizer": ("settings", "optimizer", TEXT),
    "batch": ("settings", "batch_size", _optional(WHOLE, "all")),
    "seed": ("settings", "seed", WHOLE),
    "decay": ("settings", "decay", NUMBER),
    "momentum": ("settings", "momentum", _optional(NUMBER, "torch")),
    "smoothing": ("settings", "smoothing", _optional(NUMBER, "torch")),
    "epsilon": ("settings", "epsilon", _optional(NUMBER, "torch")),
    "l2": ("settings", "l2", NUMBER),
    "l1": ("settings", "l1", NUMBER),
    "holdout": ("settings", "holdout", NUMBER),
    "positive": ("settings", "positive", _optional(TEXT, "")),
    "units": ("view", "units", _one_of(original="original", scaled="scaled")),
    "along": ("view", "feature", _optional(TEXT, "")),
    "residuals": ("view", "residuals", _one_of(sticks="sticks", squares="squares", none="none")),
    "log_loss": ("view", "log_loss", SWITCH),
    "contours": ("view", "pair", _optional(_several(WHOLE), "auto")),
    "table_step": ("view", "table_step", _optional(WHOLE, "final")),
}


def write_link(experiment: Experiment) -> Query:
    """For an upload this holds the names of the chosen columns, and no data."""
    query = {"v": [VERSION], **({"example": [experiment.example]} if experiment.example else {})}
    query["data"] = ["upload" if experiment.dataset == UPLOAD else experiment.dataset]
    query["feature"] = list(experiment.settings.features) or [""]
    for key, (part, field, spelling) in KEYS.items():
        query[key] = [spelling.write(getattr(getattr(experiment, part), field))]
    if experiment.is_rate_suggested:
        query["rate_by"] = ["gdviz"]
    return query | {READING + key: [value] for key, value in experiment.reading.items()}


def read_link(query: Query) -> tuple[Experiment, list[str]]:
    """The experiment, and a notice for each value that had to be passed over."""
    last = {key: values[-1] for key, values in query.items() if values}
    if last.get("v", VERSION) != VERSION:
        notice = f"The link's version, {quoted(last['v'])}, is not one that this gdviz reads. Update gdviz."
        return example_experiment("iris"), [notice]
    try:
        experiment = _starting_work(last.get("data"), last.get("example"))
    except InputError as error:
        return example_experiment("iris"), [str(error)]
    if "feature" in query:
        experiment = replace(
            experiment, settings=replace(experiment.settings, features=tuple(filter(None, query["feature"])))
        )
    if "rate" in last:
        experiment = replace(experiment, is_rate_suggested=last.get("rate_by") == "gdviz")

    notices = []
    for key, text in last.items():
        if key in KEYS:
            part, field, spelling = KEYS[key]
            try:
                experiment = replace(
                    experiment, **{part: replace(getattr(experiment, part), **{field: spelling.read(text)})}
                )
            except (ValueError, KeyError) as error:
                reason = f" {error}" if isinstance(error, InputError) else ""
                notices.append(
                    f"The link's {key}, {quoted(text)}, cannot be used and was passed over.{reason}"
                )
        elif key.startswith(READING):
            experiment = replace(experiment, reading={**experiment.reading, key.removeprefix(READING): text})
        elif key not in ("v", "example", "data", "feature", "rate_by"):
            notices.append(f"The link's {quoted(key)} is not a setting, and was passed over.")
    return experiment, notices


def _starting_work(data: str | None, example: str | None) -> Experiment:
    if data is None or (example in EXAMPLES and EXAMPLES[example].dataset == data):
        return example_experiment(example or "iris")
    if data == "upload":
        return Experiment(UPLOAD, Settings("", ()))
    if data not in DATASETS:
        raise InputError(f"The link's dataset, {quoted(data)}, does not come with gdviz.")
    return Experiment(data, Settings(DATASETS[data].target, DATASETS[data].features))

"""A board that also does what the app's page does: it follows links, and has menus for the model.

It takes one more request, {"link": query}. With "stops", that only ends a long run, and "back" leads where it
did. Its sheets have these keys too:

    is_presented   whether it is for the lesson screen, or else for the workbench
    folds          the workbench's other controls: each fold's title, menus and sliders
    address        the site's "page" for it, its "link", and whether that page opens on it anyway
"""

from dataclasses import asdict, replace
from typing import Any
from urllib.parse import parse_qs, urlencode

from gdviz.board.board import Board
from gdviz.board.choosing import choose_dataset, choose_loss, choose_target, possible_targets
from gdviz.board.menus import Menu, menus_of
from gdviz.board.sheet import Sheet, free_controls
from gdviz.board.sliders import sliders_of
from gdviz.course.experiment import Experiment
from gdviz.course.lessons import Course
from gdviz.course.links import Query, read_link, write_link
from gdviz.data.chosen import Column
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.in_browser.table import ArrayTable
from gdviz.losses import LOSSES

FOLDS = {
    "Data": ["dataset", "target", "features"],
    "Model": ["loss", "positive", "degree", "intercept", "scaling", "scale_target", "holdout", "l2", "l1"],
    "Optimizer": ["optimizer", "auto", "batch_size", "seed", "smoothing", "epsilon", "momentum", "decay"],
    "Picture": ["units", "log_loss"],
}


def play_page(course: Course) -> str:
    """No lesson's name has a dot."""
    return "free.play.html" if "play" in course.lessons else "play.html"


def link_of(experiment: Experiment) -> str:
    return urlencode(write_link(experiment), doseq=True)


def parse(link: str) -> Query:
    return parse_qs(link, keep_blank_values=True)


class SiteBoard(Board):
    def __init__(self, course: Course, columns: dict[str, dict[str, Column]], **listener: Any) -> None:
        self.tables = {name: ArrayTable(each) for name, each in columns.items()}
        super().__init__(self._table_of, course.first.experiment, course, **listener)

    def _table_of(self, dataset: str) -> ArrayTable:
        if dataset not in self.tables:
            raise InputError("The link was made from an upload, and a site has only its course's data.")
        return self.tables[dataset]

    def take(self, request: dict[str, Any]) -> None:
        if isinstance(link := request.get("link"), str):
            experiment, notices = read_link(parse(link), self.course)
            (self.open if request.get("stops") else self.begin)(experiment)
            self.notices += notices
        else:
            super().take(request)

    def choose(self, choices: dict[str, Any]) -> None:
        if self.is_presented:
            super().choose(choices)
        else:
            self._choose_freely(choices)

    def _choose_freely(self, choices: dict[str, Any]) -> None:
        """`reply` takes back a choice that cannot be run."""
        run = self.run()
        menus, table = self._menus(run), self._table_of(self.experiment.dataset)
        for name, value in choices.items():
            offered = dict(menus[name].options) if name in menus else {}
            if not all(each in offered for each in (value if name == "features" else [value])):
                raise InputError("That is no longer among the choices.")
            match name:
                case "dataset":
                    choose_dataset(self, self._table_of(value), value)
                case "target":
                    choose_target(self, table, value)
                case "loss":
                    choose_loss(self, table, value)
                case "features":  # those that stay keep their order, and so their place in the picture
                    self.change(
                        features=dict.fromkeys([*filter(value.__contains__, run.settings.features), *value])
                    )
                case "auto":
                    self.change(learning_rate=None if value else run.method.rate)
                case "units" | "log_loss":
                    self.change_view(**{name: value})
                case _:
                    self.change(**{name: value})

    def controls(self, run: Descent) -> Sheet:
        if self.is_presented:
            return super().controls(run)
        menus = {name: asdict(menu) for name, menu in self._menus(run).items()}
        sliders = {
            name: asdict(replace(slider, note="") if self.hides_answer else slider)
            for name, slider in sliders_of(run).items()
        }
        folds = [
            {"title": title, "menus": _among(menus, names), "sliders": _among(sliders, names)}
            for title, names in FOLDS.items()
        ]
        # Those in use are also beside the picture, which on a phone is far from the folds.
        in_use = [slider["name"] for slider in free_controls(run, self.first.settings)["sliders"]]
        return {"sliders": _among(sliders, in_use), "menus": [], "folds": folds}

    def sheet(self, refusal: str = "") -> Sheet:
        sheet = super().sheet(refusal)
        lesson = self.course.get(self.experiment.example)
        is_own = lesson is not None and lesson.experiment == self.experiment
        page = f"{self.experiment.example}.html" if is_own or self.lesson else play_page(self.course)
        address = {"page": page, "link": link_of(self.experiment), "is_own": is_own}
        return sheet | {"is_presented": self.is_presented, "address": address}

    def _menus(self, run: Descent) -> dict[str, Menu]:
        now, table = self.experiment, self._table_of(self.experiment.dataset)
        settings, yes_or_no = now.settings, [(True, "Yes"), (False, "No")]
        features = [name for name in table.columns if name != settings.target]
        targets = dict.fromkeys([*possible_targets(table), settings.target])
        menus = [
            Menu("dataset", "Dataset", now.dataset, _named(*self.tables)),
            Menu("target", "Target", settings.target, _named(*targets)),
            Menu("features", "Features", list(settings.features), _named(*features), takes_several=True),
            Menu("loss", "Loss", settings.loss, [(name, loss.in_a_menu) for name, loss in LOSSES.items()]),
            Menu("units", "Units", now.view.units, [("original", "Original"), ("scaled", "Scaled")]),
            Menu("log_loss", "Loss on a log scale", now.view.log_loss, yes_or_no),
        ]
        if classes := run.design.classes:
            names = dict.fromkeys([*table.classes_of(settings.target), classes.positive])
            menus.append(Menu("positive", "Positive class", classes.positive, _named(*names)))
        if not self.hides_answer:  # Auto might do the lesson's task
            menus.append(Menu("auto", "Rate on Auto", settings.learning_rate is None, yes_or_no))
        return menus_of(run) | {menu.name: menu for menu in menus}


def _named(*names: str) -> list[tuple[Any, str]]:
    return [(name, name) for name in names]


def _among(controls: dict[str, Sheet], names: list[str]) -> list[Sheet]:
    return [controls[name] for name in names if name in controls]

"""The least that a host does: it supplies the data, and passes JSON each way."""

import json

from gdviz.board.board import Board
from gdviz.board.data import Pictures
from gdviz.data.design import Design
from gdviz.descent import Descent, shape_of


class Arrays:
    """The chosen columns of each model, by its target and features."""

    def __init__(self, chosen):
        self.chosen, self.designs, self.on_view = chosen, {}, Pictures()

    def run(self, settings):
        columns = settings.target, settings.features
        if columns not in self.designs:
            self.designs[columns] = Design(self.chosen[columns], shape_of(settings))
        return Descent(self.designs[columns], settings)

    def pictures(self, design):
        return self.on_view


class Host:
    def __init__(self, chosen, experiment, course=None):
        data = Arrays(chosen)
        self.board = Board(lambda _: data, experiment, course)

    def ask(self, **request):
        return json.loads(json.dumps(self.board.reply(json.loads(json.dumps(request))), allow_nan=False))


def tour(host):
    """A request of each kind, and the sheets that come back."""
    faster = {"changes": {"learning_rate": 0.0123}}
    sheets = [host.ask(), host.ask(answer=True), host.ask(glimpse=faster | {"held": "learning_rate"})]
    sheets += [host.ask(remedy=remedy["label"]) for remedy in sheets[1]["remedies"][:1]]
    sheets += [host.ask(change={"changes": {"steps": -1}}), host.ask(back=True)]
    return [*sheets, host.ask(change={"handle": {"name": "Start of the path", "x": 0.5, "y": 0.5}})]

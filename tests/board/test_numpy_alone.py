"""The board gives the same sheets where NumPy and contourpy are the only libraries, as in a browser."""

import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from gdviz.explain import trials
from tests.board.hosts import Host, tour

ALONE = """
import pickle, sys

class OnlyNumpy:
    def find_spec(self, name, path, target=None):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "numpy", "contourpy", "gdviz", "tests"}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyNumpy())
from gdviz.explain import trials
from tests.board.hosts import Host, tour

chosen, experiments, course, trials.TRIAL_STEPS = pickle.load(sys.stdin.buffer)
pickle.dump([tour(Host(chosen, experiment, course)) for experiment in experiments], sys.stdout.buffer)
"""
VARIANTS = [
    ("separable", {"l1": 0.01, "l2": 0.01, "steps": 50}),
    ("separable", {"degree": 2, "holdout": 0.3, "batch_size": 8, "optimizer": "adam", "steps": 50}),
    ("iris", {"batch_size": 8, "steps": 50}),
    ("diamonds", {}),
    ("diamonds", {"l1": 50.0, "steps": 50}),
]


def without_editions(sheets):
    """They are hashes, which differ from process to process."""
    for sheet in sheets:
        sheet.get("figure", sheet.get("difference", {})).pop("edition", None)
    return sheets


def test_every_model(chosen, course, monkeypatch):
    monkeypatch.setattr(trials, "TRIAL_STEPS", (500, 1000, 2000))  # to be quick
    names = ["by-hand", "parabola", "momentum", "overfitting", "ridge", "lasso", "separable"]
    experiments = [course.find(name).experiment for name in names]
    for name, changes in VARIANTS:
        experiment = course.find(name).experiment
        experiments.append(replace(experiment, settings=replace(experiment.settings, **changes)))
    experiments += [
        replace(each, example=None) for each in experiments if course.get(each.example).task
    ]  # with remedies
    datasets = {name: replace(dataset) for name, dataset in course.datasets.items()}  # without their tables

    sent = pickle.dumps((chosen, experiments, replace(course, datasets=datasets), trials.TRIAL_STEPS))
    output = subprocess.check_output([sys.executable, "-c", ALONE], input=sent, cwd=Path(__file__).parents[2])
    for experiment, sheets in zip(experiments, pickle.loads(output), strict=True):
        assert without_editions(sheets) == without_editions(tour(Host(chosen, experiment, course)))

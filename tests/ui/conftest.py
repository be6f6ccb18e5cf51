import pytest

from gdviz.data.dataset import DATASETS
from gdviz.ui.state.sources import shared_source
from tests.ui.app import App


@pytest.fixture
def app():
    return App(example="iris")


@pytest.fixture
def short_trials(monkeypatch):
    """For a test of the controls alone. Remedies are sought in fewer steps, and without a worker."""
    monkeypatch.setattr("gdviz.explain.trials.TRIAL_STEPS", (500, 1000, 2000))
    monkeypatch.setattr("gdviz.explain.trials.TRIAL_PRODUCTS", 10**8)
    monkeypatch.setattr("gdviz.ui.server.jobs.QUICK", 60)
    yield
    for dataset in DATASETS.values():  # or later tests would find these remedies
        shared_source(dataset).shelf.kept.clear()

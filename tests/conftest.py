import gc
import os
import shutil

import pytest
from hypothesis import settings

import gdviz
from gdviz.ui.server.worker import ONE_CORE

os.environ.update(ONE_CORE)  # for the processes that run the tests, which use all cores between them

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or every collection of garbage would look through all the libraries again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def iris():
    return gdviz.load_dataset("iris")


@pytest.fixture(scope="session")
def diamonds():
    return gdviz.load_dataset("diamonds")


@pytest.fixture(scope="session")
def penguins():
    return gdviz.load_dataset("penguins")


@pytest.fixture
def rscript():
    if not shutil.which("Rscript"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs Rscript on the PATH.")
    return "Rscript"

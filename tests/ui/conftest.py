import pytest

from tests.ui.app import App


@pytest.fixture
def app():
    return App(example="iris")

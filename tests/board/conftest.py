import pytest

from gdviz.adapter import design_of
from gdviz.course.loader import built_in_course
from gdviz.data.loading import table_of
from tests.board.hosts import Host


@pytest.fixture(scope="session")
def course():
    return built_in_course()


@pytest.fixture(scope="session")
def chosen(course):
    experiments = [lesson.experiment for lesson in course.lessons.values()]
    designs = [design_of(table_of(course.datasets[each.dataset]), each.settings) for each in experiments]
    return {design.column_names: design.chosen for design in designs}


@pytest.fixture
def open_on(chosen, course):
    return lambda name, course=course: Host(chosen, course.find(name).experiment, course)

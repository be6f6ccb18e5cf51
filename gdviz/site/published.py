"""What of a course goes into a site: its lessons, and only the columns of its own data that it names."""

from dataclasses import replace

from gdviz.adapter import column_of
from gdviz.course.lessons import Course
from gdviz.data.chosen import Column
from gdviz.data.columns import select_column
from gdviz.data.dataset import DATASETS, Dataset
from gdviz.data.loading import table_of
from gdviz.errors import InputError
from gdviz.text import quoted

MOST_ROWS_UNASKED = 600


def published(course: Course) -> tuple[Course, dict[str, dict[str, Column]]]:
    """The course with no trace of its files, and the columns of each of its datasets."""
    experiments = [lesson.experiment for lesson in course.lessons.values()]
    own = [name for name in course.datasets if name not in DATASETS]
    offered = [name for name in own if course.datasets[name].may_publish]  # even if no lesson uses it
    datasets, columns = {}, {}
    for name in dict.fromkeys([*(each.dataset for each in experiments), *offered]):
        dataset = course.datasets[name]
        table = table_of(dataset)
        named = {dataset.target, *map(str, dataset.features)}
        named |= {column for each in experiments if each.dataset == name for column in each.columns}
        if name in own and len(table) > MOST_ROWS_UNASKED and not dataset.may_publish:
            raise InputError(
                f"The dataset {quoted(name)} has {len(table):,} rows, and whoever opens the site could read "
                "them all, in the columns that the course names. To allow that, add publish = true to it."
            )
        kept = [str(column) for column in table if name not in own or str(column) in named]
        columns[name] = {column: column_of(column, select_column(table, column)) for column in kept}
        datasets[name] = Dataset("", dataset.target, dataset.features)
    return replace(course, datasets=datasets, unlisted={}), columns

"""A course as static files, for `gdviz site`."""

from pathlib import Path

from gdviz.course.loader import built_in_course, load_course
from gdviz.errors import InputError
from gdviz.figures.assets import PLOTLY_JS
from gdviz.site.folder import check_folder, write_folder
from gdviz.site.pages import INDEX, PLOTLY, index_page, lesson_page
from gdviz.text import quoted


def write_site(folder: Path, course: Path | str | None = None) -> None:
    """An index, a page for each lesson, and plotly.js. The pages hold the plotted data."""
    lessons = load_course(course) if course else built_in_course()
    names = {f"{name}.html": name for name in lessons.lessons}
    if INDEX in names:
        raise InputError(
            f"A site needs {INDEX} for its list of lessons. Rename the lesson {quoted('index')}."
        )
    folder = Path(folder).expanduser()
    check_folder(folder, [INDEX, PLOTLY, *names])  # before the slow part
    files = {file: lesson_page(lessons, name) for file, name in names.items()}
    write_folder(folder, files | {INDEX: index_page(lessons), PLOTLY: PLOTLY_JS.read_text(encoding="utf-8")})

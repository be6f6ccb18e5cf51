"""A course as static files, for `gdviz site`. The pages run the board themselves, under Pyodide."""

from dataclasses import dataclass
from pathlib import Path

from gdviz.course.loader import built_in_course, load_course
from gdviz.errors import InputError
from gdviz.figures.assets import PLOTLY_JS
from gdviz.in_browser.site_board import SiteBoard, play_page
from gdviz.site.engine_files import engine_files
from gdviz.site.folder import check_folder, write_folder
from gdviz.site.pages import INDEX, LICENCES, PLOTLY, board_page, free_play, index_page
from gdviz.site.published import published
from gdviz.site.runtime.notices import licences
from gdviz.site.scorm import check_package, homework_of, write_package
from gdviz.text import quoted


@dataclass(frozen=True)
class Built:
    written: list[str]  # the names of files
    removed: list[str]
    columns: dict[str, list[str]]  # those of each dataset that the site holds


def write_site(folder: Path | str, course: Path | str | None = None, scorm: bool = False) -> Built:
    """With `scorm`, it is one zip file for a learning platform."""
    site = lessons, columns = published(load_course(course) if course else built_in_course())
    place, board = Path(folder).expanduser(), SiteBoard(lessons, columns)
    if scorm:
        check_package(place)
        homework = homework_of(lessons)
        opening = {INDEX: lessons.lessons[lessons.numbered[0]].experiment}
    else:
        homework, opening = None, {f"{name}.html": each.experiment for name, each in lessons.lessons.items()}
        if INDEX in opening:
            raise InputError(
                f"A site needs {INDEX} for its list of lessons. Rename the lesson {quoted('index')}."
            )
        opening[play_page(lessons)] = free_play(board)
        check_folder(place, [INDEX, PLOTLY, LICENCES, *opening])  # before the slow part

    try:
        files, parts = engine_files(site)
        files |= {PLOTLY: PLOTLY_JS.read_text(encoding="utf-8"), LICENCES: licences()}
    except OSError as error:
        raise InputError(
            f"gdviz cannot use its cache, at {quoted(error.filename)}: {error.strerror}. "
            "Set XDG_CACHE_HOME to a folder that it may write to."
        ) from None
    files |= {
        name: board_page(board, each, {"parts": parts, "homework": homework})
        for name, each in opening.items()
    }
    held = {name: list(each) for name, each in columns.items()}
    if scorm:
        write_package(place, lessons.title, files)
        return Built([place.name], [], held)
    files[INDEX] = index_page(lessons)
    return Built(sorted(files, key=lambda name: not name.endswith(".html")), write_folder(place, files), held)

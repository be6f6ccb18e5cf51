"""The `gdviz` command. It imports Streamlit and pandas only once it needs them, so its help is quick."""

import os
import re
import sys
from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from importlib.metadata import version
from pathlib import Path
from textwrap import fill

from gdviz.errors import InputError
from gdviz.ui.version_check import refusal_of

STREAMLIT_FLAG = re.compile(r"--\w+(\.\w+)+")  # each has a dot in its name, and takes one value
STREAMLIT_HELP = """\
Streamlit's flags are passed on. `streamlit run --help` lists them all:
  --server.port 8600          listen on another port
  --server.headless true      open no browser
  --server.address ADDRESS    serve a local network, at this machine's address
  --server.allowedHosts NAME  answer under a public name, as behind nginx

There is no login: whoever can reach the server sees FILE and the course's data.
By default only this machine can."""
SITE_IS_PUBLIC = "Whoever can open a site can read every row of the columns that it holds."
HOMEWORK = """\
Upload it as a SCORM 1.2 package, and try it as a student: it has not been tried on Moodle, Canvas or
Blackboard. A score that a browser reports suits practice, and not exams."""


def main() -> None:
    # Arrow reads this once, and its own allocator would keep the tables of visitors who have left.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    try:
        if sys.argv[1:2] == ["site"]:
            build_site(sys.argv[2:])
        else:
            serve(sys.argv[1:])
    except InputError as mistake:
        sys.exit(f"gdviz: {mistake}")


def serve(words: list[str]) -> None:
    """Start the app. Mistakes in the files that it is given are reported first."""
    parser = ArgumentParser(
        prog="gdviz",
        usage="gdviz [FILE] [--course FILE] [Streamlit's flags]\n"
        "       gdviz site FOLDER [--course FILE] [--scorm]    write the lessons as static web pages",
        description="Watch gradient descent fit a regression beside the exact answer.",
        epilog=STREAMLIT_HELP,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "file", nargs="?", metavar="FILE", type=Path, help="a file of data to open, such as a CSV"
    )
    parser.add_argument("--course", metavar="FILE", type=Path, help="serve the lessons of this TOML file")
    parser.add_argument("--version", action="version", version=f"gdviz {version('gdviz')}")
    flags = {match[0] for word in words if (match := STREAMLIT_FLAG.match(word))}
    for flag in flags:
        parser.add_argument(flag, dest=flag, action="append", default=[], metavar="VALUE", help=SUPPRESS)
    given = vars(parser.parse_args(words))

    if refusal := refusal_of(version("streamlit")):
        raise InputError(refusal)
    if file := given["file"]:
        _check_file(file)
        os.environ["GDVIZ_DATA"] = str(file.expanduser().absolute())
    if course := given["course"] or os.environ.get("GDVIZ_COURSE"):
        _check_course(course)
        os.environ["GDVIZ_COURSE"] = str(Path(course).expanduser().absolute())
    _run_streamlit([f"{flag}={value}" for flag in flags for value in given[flag]])


def build_site(words: list[str]) -> None:
    parser = ArgumentParser(
        prog="gdviz site",
        description="Write a course as static web pages, which run gdviz in the student's browser.",
        epilog=f"The first build needs Node.js and a network. {SITE_IS_PUBLIC}",
    )
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="where to write them")
    parser.add_argument("--course", metavar="FILE", type=Path, help="the lessons of this TOML file")
    parser.add_argument("--scorm", action="store_true", help="write FOLDER as a .zip for a learning platform")
    given = parser.parse_args(words)

    from gdviz.site import write_site

    print("Building. A first build also has npm and pip fetch 12 MB.", flush=True)
    built = write_site(given.folder, given.course or os.environ.get("GDVIZ_COURSE"), given.scorm)
    for verb, names in [("Wrote", built.written), ("Removed", built.removed)]:
        if names:
            print(fill(f"{verb} {', '.join(names)}.", 100, break_on_hyphens=False))
    print(SITE_IS_PUBLIC)
    for dataset, columns in built.columns.items():
        print(f"  {dataset}: {', '.join(columns)}")
    print(
        HOMEWORK if given.scorm else f"Open {given.folder / 'index.html'}, or copy the folder to a web host."
    )


def _check_file(file: Path) -> None:
    """What is in it is left to the page, where the reader's questions can be answered."""
    from gdviz.data.reader.read import bytes_of

    bytes_of(file)


def _check_course(course: Path | str) -> None:
    from gdviz.course.loader import load_course

    load_course(course)


def _run_streamlit(flags: list[str]) -> None:
    from streamlit.web import cli

    package = Path(__file__).parent
    in_wheel, in_checkout = package / "launcher" / "app.py", package.parent / "app.py"
    cli.main(["run", str(in_wheel if in_wheel.exists() else in_checkout), *flags], prog_name="gdviz")

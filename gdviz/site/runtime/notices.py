"""The licences of all that a site carries."""

from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from gdviz.site.runtime.downloads import PYODIDE, WHEELS, downloaded

INTRODUCTION = f"""\
This site carries the software below, as its makers published it, or compiled from that.
The source of Pyodide {PYODIDE.version} is at https://github.com/pyodide/pyodide, with the notices of
Emscripten and of the other libraries that are built into it."""
CREDITS = Path(__file__).parents[2] / "data" / "bundled" / "CREDITS.md"


def licences() -> str:
    texts = {
        path.stem: path.read_text("utf-8") for path in sorted(Path(__file__).with_name("licences").iterdir())
    }
    for wheel in WHEELS:
        with ZipFile(downloaded(wheel)) as archive:
            for name in archive.namelist():
                if ".dist-info/licenses/" in name and not name.endswith("/"):
                    texts[name] = archive.read(name).decode()
    for name in ("plotly", "gdviz"):
        for file in distribution(name).files or []:
            if file.name.startswith("LICENSE") and file.parts[0].endswith(".dist-info"):
                texts[name] = file.read_text("utf-8")
    texts["The datasets that come with gdviz"] = CREDITS.read_text("utf-8")
    return "\n\n".join([INTRODUCTION, *(f"======== {name}\n\n{text}" for name, text in texts.items())])

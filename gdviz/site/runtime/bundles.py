"""The runtime as two compressed bundles, which `site/worker.js` unpacks.

Compiling Python takes most of Pyodide's start, so the modules that the engine imports come as bytecode.
All others stay as source: one may be imported late, as on an error.
"""

import gzip
import hashlib
import io
import json
import re
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from gdviz.site.runtime.downloads import PYODIDE, WHEELS, cache, downloaded, node_program, run

PACKAGE = Path(__file__).parents[2]
COMPILER = Path(__file__).with_name("compile.mjs")
OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# Tests, help, and what needs a terminal, a network or processes.
NEVER_IMPORTED = re.compile(
    r"/(tests|testing|f2py|_pyinstaller|_examples)/|^gdviz/(ui|site|export|launcher)/"
    r"|^(unittest|doctest|pdb|pydoc|_pyrepl|xml|http/|wsgiref|email|multiprocessing|(imap|smtp|ftp|pop)lib)"
)


def bundle(files: dict[str, bytes]) -> bytes:
    """A line of JSON with the size of each file, and then the files."""
    index = json.dumps({name: len(content) for name, content in files.items()})
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)


def runtime() -> dict[str, bytes]:
    """The bundles by name. They are kept in the cache until gdviz changes."""
    sources = _files_in(PACKAGE.parent, "gdviz/**/*.py")
    recipe = [
        *sources.values(),
        COMPILER.read_bytes(),
        Path(__file__).read_bytes(),
        repr((PYODIDE, WHEELS)).encode(),
    ]
    edition = hashlib.sha256(b"".join(recipe)).hexdigest()[:16]
    paths = {name: cache() / f"{edition}-{name}.bundle" for name in ("python", "packages")}
    if not all(path.exists() for path in paths.values()):
        with TemporaryDirectory(dir=cache()) as folder:
            for name, files in _compiled(Path(folder), sources).items():
                (whole := Path(folder, f"{name}.bundle")).write_bytes(bundle(files))
                whole.replace(paths[name])
        for older in set(cache().glob("*.bundle")) - set(paths.values()):
            older.unlink(missing_ok=True)
    return {name: path.read_bytes() for name, path in paths.items()}


def _compiled(folder: Path, sources: dict[str, bytes]) -> dict[str, dict[str, bytes]]:
    node = node_program("node")
    with tarfile.open(downloaded(PYODIDE)) as archive:
        opened = {member.name.removeprefix("package/"): archive.extractfile(member) for member in archive}
        pyodide = {name: file.read() for name, file in opened.items() if file}
    _write(folder / "pyodide", pyodide)
    _write(folder / "packages", sources)
    for target, source in [
        ("stdlib", folder / "pyodide" / "python_stdlib.zip"),
        *(("packages", downloaded(wheel)) for wheel in WHEELS),
    ]:
        with ZipFile(source) as packed:
            packed.extractall(folder / target)
    run([node, str(COMPILER)], folder, "Compiling the engine with Node.js")

    python = {name: pyodide[name] for name in OF_PYODIDE}
    python["python_stdlib.zip"] = _zipped(_files_in(folder / "stdlib", "**/*"))
    packages = _files_in(folder / "packages", "**/*")
    modules = {name: content for name, content in packages.items() if name.endswith((".py", ".pyc", ".so"))}
    return {"python": python, "packages": modules}


def _files_in(folder: Path, pattern: str) -> dict[str, bytes]:
    paths = {
        path.relative_to(folder).as_posix(): path for path in sorted(folder.glob(pattern)) if path.is_file()
    }
    return {name: path.read_bytes() for name, path in paths.items() if not NEVER_IMPORTED.search(name)}


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _zipped(files: dict[str, bytes]) -> bytes:
    """Bytecode is read at every start, so only the browser's own unpacking should cost it any time."""
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_STORED if name.endswith(".pyc") else ZIP_DEFLATED)
    return packed.getvalue()

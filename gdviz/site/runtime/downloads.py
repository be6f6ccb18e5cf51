"""The pinned packages that a site carries. npm and pip fetch them, into the user's cache."""

import hashlib
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from gdviz.errors import InputError

PLATFORM, PYTHON = "pyemscripten_2026_0_wasm32", "3.14"  # those of this Pyodide
NO_NODE = (
    "Building a site needs Node.js 18 or later, with npm, the first time. Get it from https://nodejs.org or "
    "your system's package manager, and try again. Students need nothing but a browser."
)


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha256: str
    is_wheel: bool = True


PYODIDE = Package(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb", False
)
WHEELS = (
    Package("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Package("contourpy", "1.4.0", "fa1b787362a3856e63dd2b89449f6c384d55ee1beb8f94f4bcc871b40f02462c"),
)


def cache() -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gdviz"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def downloaded(package: Package) -> Path:
    """A file in the cache that has been damaged is fetched again."""
    path = cache() / f"{package.name}-{package.version}.{'whl' if package.is_wheel else 'tgz'}"
    if path.exists() and _checksum(path) == package.sha256:
        return path
    with TemporaryDirectory(dir=cache()) as folder:
        run(_command(package), Path(folder), f"Fetching {package.name} {package.version}")
        [fetched] = Path(folder).iterdir()
        if _checksum(fetched) != package.sha256:
            raise InputError(
                f"The download of {package.name} {package.version} is not the file that gdviz expects, so it "
                f"was not used. Check which registry {'pip' if package.is_wheel else 'npm'} is set to."
            )
        return fetched.replace(path)


def node_program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise InputError(NO_NODE)
    return path


def run(command: list[str], folder: Path, what: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_lines = "\n".join(done.stderr.strip().splitlines()[-6:])
        raise InputError(f"{what} failed. Nothing was written.\n{last_lines[-2000:]}")


def _command(package: Package) -> list[str]:
    if not package.is_wheel:
        return [node_program("npm"), "pack", "--ignore-scripts", f"{package.name}@{package.version}"]
    if not find_spec("pip"):
        raise InputError("Building a site needs pip, the first time. Add it with: python -m ensurepip")
    target = ["--only-binary", ":all:", "--platform", PLATFORM, "--python-version", PYTHON]
    return [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--no-deps",
        *target,
        f"{package.name}=={package.version}",
    ]


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()

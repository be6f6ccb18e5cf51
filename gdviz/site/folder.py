"""Writing a site's files among those of other people.

Each ends on a stamp: a checksum of its name and its text. So one that was edited or renamed is not ours.
"""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gdviz.errors import InputError
from gdviz.text import listed, quoted

COMMENTS = {".html": "<!-- {} -->", ".js": "/* {} */", ".txt": "{}"}


def check_folder(folder: Path, names: Iterable[str]) -> None:
    with explained(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{quoted(folder)} is a file. Name a folder for the site.")
        paths = [folder / name for name in names]
        taken = [path.name for path in paths if (path.exists() or path.is_symlink()) and not _is_ours(path)]
    if taken:
        raise InputError(
            f"The site would replace {listed(list(map(quoted, taken)))} in {quoted(folder)}, which gdviz did "
            "not write, or which someone has edited since. Nothing was written. Choose another folder, or "
            "clear the way yourself."
        )


def write_folder(folder: Path, files: dict[str, str]) -> list[str]:
    """Our files that the site no longer has are removed. Return their names."""
    check_folder(folder, files)
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_bytes(_stamped(Path(name), text.encode()))
        others = [path for path in folder.iterdir() if path.suffix in COMMENTS and path.name not in files]
        stale = sorted(filter(_is_ours, others))
        for path in stale:
            path.unlink()
    return [path.name for path in stale]


def _stamped(path: Path, text: bytes) -> bytes:
    text = _unix_lines(text)
    checksum = hashlib.sha256(path.name.encode() + text).hexdigest()
    return text + f"\n{COMMENTS[path.suffix].format(f'gdviz site, stamp 1: {checksum}')}".encode()


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    whole = _unix_lines(path.read_bytes())
    return whole == _stamped(path, whole.rpartition(b"\n")[0])


def _unix_lines(text: bytes) -> bytes:
    """Git on Windows changes them, and that is no edit."""
    return text.replace(b"\r", b"")


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"The site cannot be written to {quoted(folder)}: {error.strerror}.") from None

"""A site as a SCORM 1.2 package: one page, which `homework.js` ties to the learning platform."""

import base64
import hashlib
import io
from html import escape
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from gdviz.course.lessons import Course
from gdviz.errors import InputError
from gdviz.site.folder import explained
from gdviz.site.pages import INDEX
from gdviz.text import quoted

STAMP = b"gdviz site, SCORM package"
MOST_LESSONS = 500  # whose keys fit in the 4,096 characters that a platform keeps


def homework_of(course: Course) -> dict[str, object]:
    """A short key for each lesson, which outlasts a change of order, and the lessons that make the score."""
    if len(course.numbered) > MOST_LESSONS or not course.numbered:
        raise InputError(f"Homework needs 1 to {MOST_LESSONS} lessons that are not just examples.")
    keys = {
        name: base64.b32encode(hashlib.sha256(name.encode()).digest()).decode()[:6]
        for name in course.numbered
    }
    marked = [name for name, lesson in course.lessons.items() if lesson.task or lesson.quiz]
    return {"keys": keys, "marked": marked or course.numbered}


def check_package(path: Path) -> None:
    with explained(path):
        if path.suffix.lower() != ".zip":
            raise InputError(f"A SCORM package is a zip file, so end the name {quoted(path)} with .zip.")
        if (path.exists() or path.is_symlink()) and not _is_ours(path):
            raise InputError(
                f"gdviz did not write {quoted(path)}, so it will not replace it. Choose another name."
            )


def write_package(path: Path, title: str, files: dict[str, str]) -> None:
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.comment = STAMP
        for name, text in ({"imsmanifest.xml": _manifest(title, list(files))} | files).items():
            (entry := ZipInfo(name)).external_attr = (
                0o644 << 16
            )  # so that a platform's web server may read it
            archive.writestr(entry, text, ZIP_DEFLATED)
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(packed.getvalue())


def _is_ours(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.comment == STAMP and not path.is_symlink()
    except BadZipFile:
        return False


def _manifest(title: str, files: list[str]) -> str:
    name = escape("".join(filter(str.isprintable, title))[:200] or "gdviz")
    listed = "\n".join(f'      <file href="{file}"/>' for file in files)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="gdviz-{hashlib.sha256(title.encode()).hexdigest()[:12]}" version="1.0"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{name}</title>
      <item identifier="lessons" identifierref="site">
        <title>{name}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="site" type="webcontent" adlcp:scormtype="sco" href="{INDEX}">
{listed}
    </resource>
  </resources>
</manifest>
"""

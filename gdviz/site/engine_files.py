"""The engine as scripts. A page on a disk may load those and nothing else, and they need no MIME type."""

import base64
import hashlib
import pickle

from gdviz.site.runtime.bundles import bundle, runtime

PART = 750_000  # bytes. A script shows no progress of its own, so there are several


def engine_files(site: object) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The scripts by name, and the addresses of each bundle's parts. `site` is pickled for the worker."""
    files, addresses = {}, dict[str, list[str]]()
    for name, content in (runtime() | {"course": bundle({"site": pickle.dumps(site, 5)})}).items():
        edition = hashlib.sha256(content).hexdigest()[:8]  # so that a browser keeps only what has not changed
        for number, first in enumerate(range(0, len(content), PART), start=1):
            file, text = (
                f"engine-{name}-{number}.js",
                base64.b64encode(content[first : first + PART]).decode(),
            )
            files[file] = f'document.currentScript.gdvizPart = "{text}";'
            addresses.setdefault(name, []).append(f"{file}?{edition}")
    return files, addresses

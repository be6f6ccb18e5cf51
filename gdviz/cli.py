"""The `gdviz` command."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    """Start the app, passing every flag on to `streamlit run`."""
    package = Path(__file__).parent
    in_wheel, in_checkout = package / "launcher" / "app.py", package.parent / "app.py"
    app = in_wheel if in_wheel.exists() else in_checkout
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="gdviz")

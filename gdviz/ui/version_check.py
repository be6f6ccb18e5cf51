"""The Streamlit whose private interfaces `internals.py` uses. This file must load beside any other."""

SERIES = "1.69"  # as in requirements.txt


def refusal_of(version: str) -> str | None:
    """Why gdviz does not start on this version of Streamlit, if it does not."""
    if version.startswith(f"{SERIES}."):
        return None
    return (
        f"The app needs Streamlit {SERIES}, but {version} is installed. "
        f'Run: python -m pip install "streamlit=={SERIES}.*"'
    )

"""The sidebar. `controls.py` reads from top to bottom."""

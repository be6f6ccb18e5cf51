"""Which program printed these final numbers? Start with `search.py`."""

"""Is this loop right? Start with `steps.py`, which draws the conclusions from a log of its steps."""

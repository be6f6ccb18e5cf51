"""What a visitor has chosen, and how it outlives a change, a reload or a restart. Start with `session.py`."""

"""One experiment and any lesson, in any host: a request in, a sheet out. Start with `board.py`."""

"""From a file as people save it to a table. `read.py` gives the steps in order."""

"""The board as a site runs it, under Pyodide. Like the rest of the engine, it needs no pandas."""

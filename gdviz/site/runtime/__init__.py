"""Python for a browser: Pyodide, NumPy, contourpy and gdviz's engine, fetched and packed once."""

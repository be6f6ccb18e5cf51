"""Scenes drawn: by Plotly in a browser, and by matplotlib for files. Nothing here knows the model."""

"""The gdviz app. Start it with `streamlit run app.py`, or with `gdviz` once installed."""

from gdviz.ui.chart import load_plotly

load_plotly()  # the browser gets on with that while Python imports the rest

from gdviz.ui.page import show_page  # noqa: E402

show_page()

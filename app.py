"""The gdviz app. Start it with `streamlit run app.py`, or with `gdviz` once installed."""

from gdviz.ui.page import show_page

show_page()

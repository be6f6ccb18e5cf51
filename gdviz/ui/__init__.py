"""The page: the only part of gdviz that imports Streamlit. `page.py` reads in page order."""

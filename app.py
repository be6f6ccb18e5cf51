"""The gdviz app. Start it with `streamlit run app.py`, or with `gdviz` once installed.

Streamlit imports this file once, for the server, and then runs it for each page that it draws.
"""

import streamlit as st

from gdviz.ui.version_check import refusal_of

if refusal := refusal_of(st.__version__):
    if __name__ != "__main__":
        raise SystemExit(f"gdviz: {refusal}")
    st.error(refusal)  # a Streamlit from before `st.App` runs this file only to draw a page
elif __name__ == "__main__":
    from gdviz.ui.elements.chart import load_plotly

    load_plotly()  # the browser gets on with that while Python imports the rest

    from gdviz.ui.page import show_page
    from gdviz.ui.upload.given_file import open_given_file

    open_given_file()
    show_page()
else:
    from gdviz.ui.elements.failures import redraw_after
    from gdviz.ui.server.lifespan import lifespan
    from gdviz.ui.server.routes import middleware, routes

    app = st.App(
        __file__, routes=routes(), middleware=middleware(), lifespan=lifespan, on_script_error=redraw_after
    )

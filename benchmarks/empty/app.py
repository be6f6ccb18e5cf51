"""The yardstick: the least that a Streamlit app with a slider and a Plotly chart can do."""

import plotly.graph_objects as go
import streamlit as st

st.set_page_config(layout="wide")
rate = st.sidebar.slider("Learning rate", 1, 100, 50)
st.plotly_chart(go.Figure(go.Scatter(x=[0, 1], y=[0, rate]), frames=[go.Frame(name="0")]))

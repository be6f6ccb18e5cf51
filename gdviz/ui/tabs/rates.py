"""The "Learning rate" tab."""

from gdviz.descent import Descent
from gdviz.explain.sweep import sweep_rates
from gdviz.scenes.rates import rates_scene
from gdviz.text import counted
from gdviz.ui.elements.chart import show_chart
from gdviz.ui.elements.say import say
from gdviz.ui.state.session import Session


def show_rates(session: Session, run: Descent) -> None:
    sweep = sweep_rates(run)
    length = counted(int(sweep[0].steps[-1]), "step")
    say(f"Drag the slider to see {length} at each rate. Your own settings stay as they are.")
    show_chart(rates_scene(run, sweep, session.experiment.view), key="rates")

"""The "Learning rate" tab."""

from gdviz.explain.sweep import sweep_rates
from gdviz.figures.rates import rate_animation
from gdviz.run import Run
from gdviz.text import counted
from gdviz.ui.chart import show_chart
from gdviz.ui.session import Session
from gdviz.ui.widgets import say


def show_rates(session: Session, run: Run) -> None:
    sweep = sweep_rates(run)
    length = counted(int(sweep[0].steps[-1]), "step")
    say(f"Drag the slider to see {length} at each rate. Your own settings stay as they are.")
    show_chart(rate_animation(run, sweep, session.experiment.view), key="rates")

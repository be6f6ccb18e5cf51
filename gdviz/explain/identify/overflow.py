"""Pasted nan or inf. Every program that blows up prints the same, so none can be singled out."""

from gdviz.descent import Descent
from gdviz.explain.diagnosis import Diagnosis
from gdviz.explain.verdict import judge
from gdviz.text import listed

LARGEST_FLOAT32 = 3e38


def explain_overflow(descent: Descent) -> tuple[tuple[str, ...], str]:
    """The causes and the message."""
    retry = "To have the code itself checked, run it for 10 steps, set the same here, and paste that."
    if not (abs(descent.path.at([descent.steps])) < LARGEST_FLOAT32).all():
        return (), f"Your program blew up, and so does a correct one. {Diagnosis(descent).message} {retry}"
    suspects = ["a missing value in the data", "a gradient with the wrong sign"]
    if descent.method.is_plain:
        if judge(descent) == "diverging":
            suspects.insert(0, "more steps at this rate, which is above the stable limit")
        if descent.objective.convention.averaged and judge(descent.vary(loss="half_sse")) == "diverging":
            suspects.insert(0, "a gradient that is summed over the rows and not averaged")
        if descent.settings.scaling != "none" and judge(descent.vary(scaling="none")) == "diverging":
            suspects.insert(0, "features that were not scaled")
    return ("overflow",), (
        "Your program printed nan or inf, and this run does not. That cannot show which mistake it was: "
        f"look for {listed(suspects, 9)}. {retry}"
    )

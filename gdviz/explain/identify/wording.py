"""What a program does, and what to change, in plain sentences."""

from gdviz.core.arrays import Floats
from gdviz.core.scaling import SCALINGS
from gdviz.descent import Descent
from gdviz.explain.check.finding import LOG_NEXT
from gdviz.explain.check.mistakes import ADVICE, advice
from gdviz.explain.diagnosis import Diagnosis
from gdviz.explain.identify.programs import Program
from gdviz.explain.verdict import judge
from gdviz.losses import MSE
from gdviz.text import counted, listed, quoted

CONVERGED = "Your code is right as far as final numbers can show: they match the exact answer."
SUSPECTS = {
    "more steps at this rate": {},
    "features that were not scaled": {"scaling": "none"},
    "a gradient that is summed over the rows": {"loss": "half_sse"},
    "a summed gradient on unscaled features": {"loss": "half_sse", "scaling": "none"},
}


def describe(program: Program, causes: tuple[str, ...], steps: int, units: str) -> str:
    theirs, due = program.descent, program.chosen.steps
    bugs = [advice(cause, MSE) for cause in causes if cause in ADVICE]
    said = []
    if "steps" in causes:
        hint = "Its loop may be off by one." if abs(steps - due) == 1 else "Or its rate or start differs."
        said.append(f"Your program takes {steps:,} steps, not {due:,}. {hint}")
    said += bugs or ["Your code is right."]
    if "loss" in causes:
        said.append(f"It descends the {theirs.objective.loss_function.label}.")
    if "scaling" in program.causes:
        target = ", for the target too" if theirs.settings.scale_target else ""
        said.append(f"Its scaling is: {SCALINGS[theirs.settings.scaling]}{target}.")
    if "start" in causes:
        said.append("It starts from zero.")
    if units == "scaled":
        said.append("Its numbers are still in scaled units.")
    if "intercept_last" in causes:
        said.append("It prints the intercept last.")
    if "ols" in causes:
        said.append("It has the exact answer, so it solves for that or descends all the way.")
    elif not bugs and steps <= theirs.max_steps:
        said.append(Diagnosis(theirs.vary(steps=steps)).message)
    return " ".join(said)


def undecided(fitting: list[tuple[str, ...]]) -> str:
    names = dict.fromkeys(" with ".join(each).replace("_", " ") or "a correct program" for each in fitting)
    return f"These digits cannot decide. They fit {listed(list(names))}, perhaps by chance. {LOG_NEXT}"


def overflow(chosen: Descent) -> tuple[tuple[str, ...], str]:
    """Every program that blows up prints the same, so none can be singled out."""
    if not (abs(chosen.path.end) < 3e38).all():
        return (), f"Your program blew up, and so does a correct one. {Diagnosis(chosen).message} {LOG_NEXT}"
    tried = SUSPECTS.items() if chosen.objective.is_quadratic else []
    found = [suspect for suspect, changes in tried if judge(chosen.vary(**changes)) == "diverging"]
    suspects = listed([*found, "a wrong sign", "a missing value"], 9)
    return ("overflow",), f"A nan or inf cannot show its cause. Look for {suspects}. {LOG_NEXT}"


def wrong_count(chosen: Descent, values: Floats) -> str:
    has = f"{counted(len(chosen.terms), 'coefficient')}: {listed(list(map(quoted, chosen.terms)), 8)}"
    hint = "Choose the same features here as in your program."
    if len(values) == len(chosen.terms) * chosen.design.rows:
        hint = "A table of this size can come from subtracting shapes (n, 1) and (n,)."
    return f"The text holds {counted(len(values), 'number')}, but this model has {has}. {hint}"

"""The same model as a call of another library, and how far to trust that."""

from gdviz.core.library_calls import Equivalent
from gdviz.core.objective import Objective

TOO_NARROW = 1e6  # past this condition number, solvers that descend may run out of steps


def equivalents(objective: Objective) -> dict[str, Equivalent]:
    return objective.loss_function.library_calls(objective)


def note(objective: Objective) -> str:
    """How to use the calls, and when they may not give gdviz's numbers."""
    said = ["Give these the rows and the scaled columns that descent works on."]
    if not objective.has_answer:
        said += ["There is no exact answer, so their numbers only show where they stopped."]
    elif objective.collinear.any():
        said += ["With collinear columns, they may give another of the many exact answers."]
    elif objective.condition_number > TOO_NARROW:
        said += ["Their answer is in scaled units. In so narrow a valley, they may stop short of it."]
    else:
        said += ["Their answer is in scaled units."]
    said += [call.advice for call in equivalents(objective).values() if call.advice]
    return " ".join(said)

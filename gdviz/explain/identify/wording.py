"""What a program does, and what to change, in plain sentences."""

from gdviz.descent import Descent
from gdviz.explain.diagnosis import Diagnosis
from gdviz.explain.identify.looped_path import kept_steps
from gdviz.explain.identify.pasted import Pasted
from gdviz.explain.identify.programs import Program
from gdviz.explain.identify.trial import Fit
from gdviz.settings import Settings
from gdviz.text import counted, exact, listed, number, quoted

MORE_DIGITS = (
    "Print 8 or more digits and paste again: print(theta.tolist()) in Python, or "
    "print(theta, digits = 12) in R."
)
COULD_BE_CHANCE = f"Too few digits. With so few, a match could be pure chance. {MORE_DIGITS}"
CONVERGED_ANOTHER_WAY = (
    "Your code is right: it has reached OLS, as this run has. The last digits differ, as they do after "
    "another loss convention, rate or number of steps."
)
MAY_BE_A_STEP_OFF = "One step more or fewer would fit these digits too."
OR_THE_INTERCEPT = "If that is all that your program has, print 8 or more digits to have it checked."

NAMES = {
    "loss": "another loss",
    "scaling": "other scaling",
    "steps": "another step count",
    "ols": "OLS itself",
    "intercept_last": "the intercept last",
    "no_intercept": "no intercept",
    "double_intercept": "two intercepts",
    "sequential_update": "updates made one after another",
    "broadcast": "a broadcasting mistake",
    "unshuffled": "unshuffled batches",
    "wrong_sign": "the wrong sign",
    "summed_intercept": "a summed gradient for the intercept",
}
FACTORS = {"mse": "2/n", "half_mse": "1/n", "sse": "2", "half_sse": "1"}
BUGS = {
    "sequential_update": (
        "Your program updates the coefficients one after another, so the later ones see values that have "
        "already moved. Work out the whole gradient first, and then update them all."
    ),
    "double_intercept": (
        "Your program has the intercept twice, such as a column of ones and a bias as well, so each holds "
        "half and together they move twice as fast. Remove one of the two."
    ),
    "broadcast": (
        "Your program subtracts arrays of shapes (n, 1) and (n,), which makes an n × n table that compares "
        "every prediction with every target. Give both the same shape, for example with reshape(-1)."
    ),
    "wrong_sign": (
        "Your program steps uphill: its gradient has the wrong sign. If the error is y − prediction, add the "
        "step; if it is prediction − y, subtract it."
    ),
    "summed_intercept": (
        "Your program averages the gradient of the slopes over the rows, but sums that of the intercept, "
        "which therefore takes steps n times too long. Divide both by n."
    ),
    "unshuffled": (
        "Your program takes its batches in the order of the table. Shuffle the rows before each pass, "
        "or sorted data will pull the line back and forth."
    ),
}


def describe(fit: Fit) -> str:
    trial = fit.trial
    program, chosen = trial.program, trial.program.chosen
    printed = [_left_scaled(fit), _intercept_last(fit)]
    if trial.is_same_descent:
        return _joined(["Your code is right.", *printed, Diagnosis(chosen).message])
    differences = [
        BUGS.get(program.bug.cause, "") if program.bug else "",
        _no_intercept(fit) if "no_intercept" in program.causes else "",
        _loss(chosen, program.descent) if "loss" in program.causes else "",
        _scaling(chosen, program.descent) if "scaling" in program.causes else "",
        _steps(fit) if "steps" in trial.causes else "",
        _ols(fit) if trial.stop == "ols" else "",
    ]
    is_harmless = fit.has_converged and trial.stop != "ols" and "no_intercept" not in trial.causes
    return _joined([*differences, *printed, "It has reached OLS all the same." * is_harmless])


def _joined(sentences: list[str]) -> str:
    return " ".join(filter(None, sentences))


def _left_scaled(fit: Fit) -> str:
    if fit.trial.printing.units != "scaled":
        return ""
    if not fit.trial.is_same_descent:
        return "Its numbers are still in scaled units."
    settings = fit.trial.program.descent.settings
    size, shift = ("range", "minimum") if settings.scaling == "minmax" else ("standard deviation", "mean")
    steps = f"divide each slope by its feature's {size}"
    if settings.intercept:
        steps += f", then take each new slope × its feature's {shift} from the intercept"
    if settings.scale_target:
        steps += f"; last, multiply them all by the target's {size}"
        steps += f" and add its {shift} to the intercept" * settings.intercept
    return f"Its numbers are still in scaled units. For the data's own units, {steps}."


def _intercept_last(fit: Fit) -> str:
    order = "It prints the intercept last, where gdviz has it first, so read the numbers in that order."
    return order * fit.trial.printing.has_intercept_last


def _no_intercept(fit: Fit) -> str:
    printing = fit.trial.printing
    if printing.before or printing.after:
        return "Your program never updates its intercept. Give it a gradient step like the slopes."
    fix = "Add a column of ones to X, or a bias term."
    if fit.trial.program.bug:  # centred features have the same slopes with an intercept as without
        fix += " If it has one that you left out, paste that too."
    return f"Your program has no intercept, so its line cannot move up or down. {fix}"


def _loss(ours: Descent, theirs: Descent) -> str:
    same_steps = ours.method.rate * ours.objective.curvatures[0] / theirs.objective.curvatures[0]
    return (
        f"Your program descends the {theirs.objective.convention.label}, "
        f"not the {ours.objective.convention.label}: its gradient "
        f"has the factor {FACTORS[theirs.settings.loss]} in place of {FACTORS[ours.settings.loss]}. "
        "Both lead to the same line, so choose that loss here, or give your program the rate "
        f"{number(same_steps, 6)}."
    )


def _scaling(ours: Descent, theirs: Descent) -> str:
    return (
        f"Your program {_how_it_scales(theirs.settings)}, while this run {_how_it_scales(ours.settings)}. "
        "Use the same scaling in both."
    )


def _how_it_scales(settings: Settings) -> str:
    columns = "the features and the target" if settings.scale_target else "the features"
    return {
        "none": "scales nothing",
        "minmax": f"scales {columns} to run from 0 to 1",
        "standard": f"standardizes {columns} with n − 1 (as R and pandas do)",
        "standard_ddof0": f"standardizes {columns} with n (as NumPy and scikit-learn do)",
    }[settings.scaling]


def _steps(fit: Fit) -> str:
    chosen = fit.trial.program.chosen.steps
    taken = f"{'about ' * (not fit.steps_are_exact)}{fit.steps:,} step{'s' * (fit.steps != 1)}"
    if fit.steps == 0:
        return "Your program never leaves the start. Check that it keeps each update and prints the result."
    if abs(fit.steps - chosen) == 1:
        slip = "range(n + 1) or 0:n" if fit.steps > chosen else "range(1, n) or 2:n"
        return f"Your program takes {taken}, not {chosen:,}. Look for a loop that is off by one, like {slip}."
    return (
        f"Your numbers are those after {taken}, not {chosen:,}. Check when your loop stops, and also its "
        "learning rate, which can have much the same effect."
    )


def _ols(fit: Fit) -> str:
    program = fit.trial.program
    if program.causes:
        return "It has the exact OLS answer for that model."
    if program.chosen.path.converged_from is not None:
        return "Your code is right: its numbers are the exact OLS answer, which this run also reaches."
    return (
        "Your numbers are the exact OLS answer, so your program solves for it directly or descends all the "
        "way. This run does not get there: if yours is a descent, check the rate, steps and scaling set here."
    )


def cannot_tell_apart(fits: list[Fit]) -> str:
    names = list(dict.fromkeys(map(_name, fits)))
    return f"Too few digits. These fit {listed(names)} alike. {MORE_DIGITS}"


def _name(fit: Fit) -> str:
    if fit.trial.is_same_descent:
        return "a correct program"
    return " with ".join(NAMES[cause] for cause in fit.trial.causes)


def wrong_count(descent: Descent, pasted: Pasted, text: str) -> str:
    found, terms = len(pasted.values), len(descent.terms)
    advice = "Paste only the final coefficients, and choose the same features here as in your program."
    if found == terms * descent.design.rows or (found > terms and "..." in text):
        advice += " A whole table of them comes from subtracting arrays of shapes (n, 1) and (n,)."
    elif found == terms + 1 and not descent.settings.intercept:
        advice += " If your program has an intercept, turn it on here."
    return (
        f"The text holds {counted(found, 'number')} ({listed(list(map(exact, pasted.values)), 6)}), but this "
        f"model has {counted(terms, 'coefficient')}: {listed(list(map(quoted, descent.terms)), 8)}. {advice}"
    )


def not_tried(descent: Descent, skipped: list[Program]) -> str:
    """Empty for plain descent on all rows, where everything is tried."""
    if descent.method.is_plain:
        return ""
    first, last = kept_steps(descent)[[0, -1]]
    left_out = [NAMES["sequential_update"], NAMES["summed_intercept"]]
    left_out += [f"step counts outside {first:,} to {last:,}"]
    singles = [program.causes for program in skipped if len(program.causes) < 2]
    left_out += dict.fromkeys(NAMES[causes[0] if causes else "steps"] for causes in singles)
    left_out += ["some pairs of causes"] * (len(singles) < len(skipped))
    shuffles = " A program that shuffles its batches in its own way cannot be repeated either."
    return (
        f"This method has to take every step, so these were not tried in full: {listed(left_out, 12)}."
        + shuffles * bool(descent.method.batch_size)
    )

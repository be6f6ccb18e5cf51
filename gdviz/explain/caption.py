"""A run in one line, for wherever it is seen without its controls."""

from gdviz.core.objective import Objective
from gdviz.data.design import Design
from gdviz.descent import Descent
from gdviz.text import counted, exact, listed, number, shortened

_SCALED = {"standard": "standardized", "standard_ddof0": "standardized (n)", "minmax": "min-max scaled"}


def title(design: Design) -> str:
    features = [shortened(feature.name, 24) for feature in design.features]
    chosen = f" = {shortened(design.classes.positive, 24)}" if design.classes else ""
    return f"{shortened(design.target, 24)}{chosen} on {listed(features, 3)}"


def caption(descent: Descent) -> str:
    """The settings. It holds none of the user's text."""
    settings, method, objective = descent.settings, descent.method, descent.objective
    chosen, defaults = method.optimizer.parameters, type(method.optimizer)().parameters
    parts = [method.name, f"rate {exact(method.rate)}"]
    parts += [f"{name} {exact(value)}" for name, value in chosen.items() if value != defaults[name]]
    if (method.batch_size or settings.holdout) and method.seed:
        parts.append(f"seed {method.seed}")
    if method.decay:
        parts.append(f"decay {exact(method.decay)}")
    parts += [counted(descent.steps, "step"), objective.loss_function.label]
    parts += [f"{name} {exact(size)}" for name, size in vars(objective.penalty).items() if size]
    if settings.holdout:
        parts.append(f"{counted(objective.held_rows, 'row')} held out")
    if settings.scaling == "none":
        parts.append("nothing scaled")
    else:
        parts.append(
            f"{'features and target' if settings.scale_target else 'features'} {_SCALED[settings.scaling]}"
        )
    if descent.start.any():
        parts.append(f"starting at {listed([number(value, 3) for value in descent.start])}")
    if not settings.intercept:
        parts.append("no intercept")
    return ", ".join(parts)


def loss_name(objective: Objective) -> str:
    """Scaling the features leaves the loss of a line as it is, but scaling the target does not."""
    label = objective.loss_function.label + (" + penalty" if objective.penalty else "")
    return f"{label} (scaled)" if objective.units.has_scaled_target else label

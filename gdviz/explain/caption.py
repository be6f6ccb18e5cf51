"""A run in one line, for wherever it is seen without its controls."""

from gdviz.descent import Descent
from gdviz.text import counted, exact, listed, number, shortened

_SCALED = {"standard": "standardized", "standard_ddof0": "standardized (n)", "minmax": "min-max scaled"}


def title(descent: Descent) -> str:
    features = [shortened(name, 24) for name in descent.settings.features]
    chosen = f" = {shortened(descent.design.classes.positive, 24)}" if descent.design.classes else ""
    return f"{shortened(descent.design.target, 24)}{chosen} on {listed(features, 3)}"


def caption(descent: Descent) -> str:
    """The settings. It holds none of the user's text."""
    settings, method = descent.settings, descent.method
    chosen, defaults = method.optimizer.parameters, type(method.optimizer)().parameters
    parts = [method.name, f"rate {exact(method.rate)}"]
    parts += [f"{name} {exact(value)}" for name, value in chosen.items() if value != defaults[name]]
    if (method.batch_size or settings.holdout) and method.seed:
        parts.append(f"seed {method.seed}")
    if method.decay:
        parts.append(f"decay {exact(method.decay)}")
    parts += [counted(descent.steps, "step"), descent.objective.convention.label]
    parts += [f"{name} {exact(size)}" for name, size in vars(descent.objective.penalty).items() if size]
    if settings.holdout:
        parts.append(f"{counted(int(descent.design.is_held.sum()), 'row')} held out")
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


def loss_name(descent: Descent) -> str:
    """Scaling the features leaves the loss of a line as it is, but scaling the target does not."""
    label, settings = descent.objective.convention.label, descent.settings
    if descent.objective.penalty:
        label += " + penalty"
    return f"{label} (scaled)" if settings.scale_target and settings.scaling != "none" else label

"""What a file says about its run, since it travels without the page's controls."""

from gdviz.descent import Descent
from gdviz.text import counted, exact, listed, number, shortened

_SCALED = {"standard": "standardized", "standard_ddof0": "standardized (n)", "minmax": "min-max scaled"}


def title(descent: Descent) -> str:
    features = [shortened(name, 24) for name in descent.settings.features]
    return f"{shortened(descent.design.target, 24)} on {listed(features, 3)}"


def method(descent: Descent) -> str:
    """The settings in one line. It holds none of the user's text."""
    settings = descent.settings
    parts = [descent.method_name, f"rate {exact(descent.rate)}"]
    parts += [
        f"{name} {exact(value)}"
        for name, default in descent.optimizer.defaults.items()
        if (value := getattr(descent.knobs, name)) != default
    ]
    if descent.batch_size and settings.seed:
        parts.append(f"seed {settings.seed}")
    if settings.decay:
        parts.append(f"decay {exact(settings.decay)}")
    parts += [counted(descent.steps, "step"), descent.convention.label]
    if settings.scaling != "none":
        parts.append(f"features{' and target' * settings.scale_target} {_SCALED[settings.scaling]}")
    else:
        parts.append("nothing scaled")
    if descent.start.any():
        parts.append(f"starting at {listed([number(value, 3) for value in descent.start], 4)}")
    if not settings.intercept:
        parts.append("no intercept")
    return ", ".join(parts)

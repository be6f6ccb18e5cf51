"""The ways in which a program may have scaled the columns."""

from itertools import product
from typing import Any

from gdviz.core.scaling import SCALINGS
from gdviz.settings import Settings


def other_scalings(settings: Settings) -> list[dict[str, Any]]:
    """As changes to the settings. No scaling at all is the commonest, so it is first."""
    ours = {"scaling": settings.scaling, "scale_target": settings.scale_target}
    targets = [False] if settings.predicts_classes else [settings.scale_target, not settings.scale_target]
    every = [{"scaling": name, "scale_target": target} for target, name in product(targets, SCALINGS)]
    others = [scaling for scaling in every if scaling != ours and scaling["scaling"] != "none"]
    return others if settings.scaling == "none" else [{"scaling": "none"}, *others]

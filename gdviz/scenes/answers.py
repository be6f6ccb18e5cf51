"""The exact answers that a picture shows beside descent."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.scenes import styles
from gdviz.scenes.scene import Panel, Scene
from gdviz.scenes.styles import Style

EXACT_ANSWER = (styles.OLS_LINE, styles.OLS_POINT)  # the floor of the loss is not among these: it is the goal


@dataclass(frozen=True)
class Answer:
    label: str
    theta: Floats
    line: Style
    point: Style

    @property
    def short_label(self) -> str:
        """One that fits above a point near the edge of a panel."""
        return self.label if len(self.label) <= 11 else "exact"


def answers(descent: Descent) -> list[Answer]:
    """The one without the penalty, and then descent's own. Separable classes have none."""
    found = []
    if descent.objective.penalty and (plain := descent.unpenalized).has_answer:
        label = "OLS" if plain.is_ols else "no penalty"
        found.append(
            Answer(label, plain.exact(descent.start), styles.UNPENALIZED_LINE, styles.UNPENALIZED_POINT)
        )
    if descent.objective.has_answer:
        found.append(Answer(descent.objective.label, descent.path.exact, styles.OLS_LINE, styles.OLS_POINT))
    return found


def without(scene: Scene, hidden: Collection[Style]) -> Scene:
    """For a student who has yet to find what these marks show."""

    def stripped(panel: Panel) -> Panel:
        marks = [mark for mark in panel.marks if replace(mark.style, label_side="right") not in looks]
        legend = {name: style for name, style in panel.legend.items() if style not in hidden}
        return replace(panel, marks=marks, legend=legend)

    looks = [replace(style, label_side="right") for style in hidden]  # a label may be on any side
    return replace(scene, panels=list(map(stripped, scene.panels))) if hidden else scene

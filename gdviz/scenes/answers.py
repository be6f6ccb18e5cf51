"""The exact answers that a picture shows beside descent."""

from dataclasses import dataclass, replace

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.scenes import styles
from gdviz.scenes.scene import Panel, Scene
from gdviz.scenes.styles import Style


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
        point = replace(styles.OLS_POINT, label_side="below") if found else styles.OLS_POINT
        found.append(Answer(descent.objective.label, descent.path.exact, styles.OLS_LINE, point))
    return found


def without_answer(scene: Scene) -> Scene:
    """For a student who has yet to find it. The floor of the loss stays, as the goal."""

    def stripped(panel: Panel) -> Panel:
        marks = [mark for mark in panel.marks if not _is_answer(mark.style)]
        legend = {name: style for name, style in panel.legend.items() if not _is_answer(style)}
        return replace(panel, marks=marks, legend=legend)

    return replace(scene, panels=list(map(stripped, scene.panels)))


def _is_answer(style: Style) -> bool:
    return style.colour == styles.OLS_COLOUR and style != styles.OLS_LEVEL

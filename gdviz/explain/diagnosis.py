"""The diagnosis of a run: the measurement, its meaning, and the remedies."""

from copy import deepcopy

from gdviz.cache import cached_method, cached_property
from gdviz.data.design import Design
from gdviz.descent import Descent
from gdviz.explain.held_out import is_worse_ahead
from gdviz.explain.remedies import Remedy, find_remedies, why_none
from gdviz.explain.verdict import forecast, judge
from gdviz.explain.wording import explain, headline
from gdviz.settings import Settings
from gdviz.stopping import long_work


class Diagnosis:
    """A figure that does not exist for the run's method is None."""

    def __init__(self, descent: Descent) -> None:
        self._descent = descent
        self.verdict = judge(descent)
        self.condition_number = descent.objective.condition_number
        self.max_learning_rate = descent.max_rate
        self.safe_learning_rate = descent.safe_rate
        self.best_step = descent.path.best_step
        self.best_learning_rate = descent.best_rate
        self.steps_needed = forecast(descent)
        self.headline = headline(descent.path, self.verdict)
        self.explanation = explain(descent, self.verdict, self.steps_needed)

    def __repr__(self) -> str:
        return f"Diagnosis({self.message!r})"

    @property
    def message(self) -> str:
        return f"{self.headline} {self.explanation}"

    @cached_property
    def remedies(self) -> list[Remedy]:
        """Up to three. Finding them means running them, which takes a while if the method must loop."""
        return deepcopy(_remedies(self._descent.design, self._descent.settings))  # the caller may edit them

    @property
    def why_no_remedy(self) -> str | None:
        is_fine = self.verdict == "converged" or (
            self.verdict == "unfinished" and is_worse_ahead(self._descent.path)
        )
        return None if is_fine or self.remedies else why_none(self._descent)


@cached_method(16)
def _remedies(design: Design, settings: Settings) -> list[Remedy]:
    descent = Descent(design, settings)
    return long_work(find_remedies, descent, judge(descent))

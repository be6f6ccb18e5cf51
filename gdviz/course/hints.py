"""What a run does, in words that a beginner knows."""

from gdviz.core.path import Path
from gdviz.core.sampling import late_steps
from gdviz.descent import Descent
from gdviz.explain.verdict import Verdict

NEARLY = 0.002  # of the loss that was to be gained. With so little left, a picture looks finished
HINTS = {
    "arrives": "Descent reaches the best answer.",
    "zigzags": "The path still bounces across the valley.",
    "stops short": "Descent stops short of the bottom.",
    "overshoots": "Descent jumps past the bottom.",
    "blows up": "It overshoots too far to come to rest.",
    "nearly there": "Close, but descent is still creeping when the steps run out.",
    "jitters": "The line keeps jittering.",
    "overfits": "It fits the noise of the training rows.",
    "never ends": "The loss has no lowest point, so descent never ends.",
}
WORDS: dict[Verdict, str] = {
    "diverging": "blows up",
    "noisy": "jitters",
    "overfitting": "overfits",
    "separable": "never ends",
}
WISHES: dict[Verdict, str] = {  # where the aim is not the usual one, to arrive
    "unfinished": "But this task wants it to fall short.",
    "diverging": "But this task wants it to blow up.",
    "noisy": "But this task wants it to jitter for good.",
    "overfitting": "But this task wants it to overfit.",
    "separable": "But this task wants a loss with no lowest point.",
}


def word_for(descent: Descent, verdict: Verdict) -> str:
    """A key of HINTS."""
    if verdict in WORDS:
        return WORDS[verdict]
    path, rate = descent.path, descent.method.rate
    if verdict == "converged":
        is_crossing = descent.best_rate and rate * descent.objective.curvatures[0] > 1 + 1e-12
        return "zigzags" if is_crossing and descent.steps > 1 else "arrives"
    if descent.best_rate and rate > descent.best_rate:  # so most of what is left is across the valley
        return "zigzags" if descent.steps > 1 else "overshoots"
    if descent.method.batch_size and _is_mostly_jitter(path):
        return "jitters"
    at_start, left = path.excess_losses[[0, -1]]
    return "nearly there" if left < NEARLY * at_start else "stops short"


def _is_mostly_jitter(path: Path) -> bool:
    """The average of its late steps has far less loss left than those steps do."""
    late = path.at(late_steps(path.steps))
    return bool(2 * path.objective.excess_loss(late.mean(axis=0)) < path.objective.excess_loss(late).mean())


def hint_for(descent: Descent, verdict: Verdict, wanted: Verdict = "converged") -> str:
    return f"{HINTS[word_for(descent, verdict)]} {WISHES.get(wanted, '')}".strip()

"""What a run does, in words that a beginner knows."""

from gdviz.descent import Descent
from gdviz.explain.verdict import Verdict

HINTS = {
    "arrives": "Descent reaches the best answer.",
    "zigzags": "The path still bounces across the valley.",
    "stops short": "Descent stops short of the bottom.",
    "overshoots": "Descent jumps past the bottom.",
    "blows up": "It overshoots so far that the loss no longer falls.",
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
    "unfinished": "Make it run out of steps first.",
    "diverging": "Make the loss grow.",
    "noisy": "Make it jitter for good.",
    "overfitting": "Make it predict the held-out rows worse than it did on the way.",
    "separable": "Leave the loss with no lowest point.",
}


def word_for(descent: Descent, verdict: Verdict) -> str:
    """A key of HINTS."""
    if verdict in WORDS:
        return WORDS[verdict]
    is_crossing = descent.best_rate and descent.method.rate * descent.objective.curvatures[0] > 1 + 1e-12
    if is_crossing and (verdict == "unfinished" or descent.steps > 1):
        return "zigzags" if descent.steps > 1 else "overshoots"
    return "arrives" if verdict == "converged" else "stops short"


def hint_for(descent: Descent, verdict: Verdict, wanted: Verdict = "converged") -> str:
    return f"{HINTS[word_for(descent, verdict)]} {WISHES.get(wanted, '')}".strip()

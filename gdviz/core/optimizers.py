"""The update rule of gradient descent."""

from gdviz.core.arrays import Floats


def gradient(X: Floats, y: Floats, theta: Floats, factor: float) -> Floats:
    """The slope of the loss at theta: factor × X'(X theta − y)."""
    return factor * (X.T @ (X @ theta - y))


def plain(theta: Floats, gradient: Floats, rate: float) -> Floats:
    """θ ← θ − rate × g"""
    return theta - rate * gradient

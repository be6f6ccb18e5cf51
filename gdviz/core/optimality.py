"""The optimality conditions, which every exact answer must meet before it is shown.

At a minimum, nothing pulls on a coefficient: the gradient is zero, or l1 balances it. With terms that are
nearly collinear, a tiny pull can still lead a long way down. So a pull is judged by where it leads.
"""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Flags, Floats
from gdviz.core.penalty import soft_threshold

FLATTEST = 1e-17  # below the round-off of a column of length 1, so that no step divides by zero


@dataclass(frozen=True)
class Valley:
    """Near `theta`, a move d changes the loss by gradient · d + ½ |A d|², and by the change in Σ l1 |θ|."""

    theta: Floats
    gradient: Floats
    A: Floats
    l1: Floats  # for each term
    lengths: Floats  # of the columns of A, or of those whose round-off they carry
    noise: Floats  # how much of the gradient may be round-off

    @property
    def free(self) -> Flags:
        """The terms that l1 does not hold at zero."""
        return np.asarray((self.theta != 0) | (self.l1 == 0))

    def step(self, free: Flags, signs: Floats) -> Floats:
        """Newton's step for these terms, if they keep these signs. It ignores pulls that may be round-off."""
        lengths, step = self.lengths[free], np.zeros(len(free))
        _, sizes, directions = np.linalg.svd(self.A[:, free] / lengths)
        sizes = np.append(sizes, np.zeros(len(directions) - len(sizes))).clip(min=FLATTEST)
        pulls = directions @ ((self.gradient + self.l1 * signs)[free] / lengths)
        is_real = abs(pulls) > abs(directions) @ (self.noise[free] / lengths)
        step[free] = -(is_real * pulls / sizes**2) @ directions / lengths
        return step

    def gradient_after(self, step: Floats) -> Floats:
        return np.asarray(self.gradient + self.A @ step @ self.A)

    def unheld_pulls(self, step: Floats) -> Floats:
        """After the step: on each term that is at zero, the part of the gradient that l1 cannot balance."""
        return np.where(self.free, 0, soft_threshold(self.gradient_after(step), self.l1 + self.noise))

    def depth(self) -> float:
        """How far the loss can still fall from `theta`. It is zero just where the conditions hold."""
        signs = np.sign(self.theta)
        step = self.step(self.free, signs)
        if (unheld := self.unheld_pulls(step)).any():
            signs = signs - np.sign(unheld)
            step = self.step(self.free | (unheld != 0), signs)
        return float(abs((self.gradient + self.l1 * signs) @ step) / 2)

"""The sound ways to make steps of gradients. Each predicts a log's moves from a few free constants."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.loop import decayed
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.explain.check.log import Log
from gdviz.explain.check.mistakes import Mistake, Rows

STRIDES = (10, 100, 5, 20, 50, 1000, 2, 3, 4, 8, 15, 25, 30, 40, 200, 250, 500, 2000, 5000, 10_000)
BATCH_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 16, 20, 24, 25, 30, 32, 40, 50, 64, 100, 128, 256)


@dataclass(frozen=True)
class Method:
    name: str
    predict: Callable[..., Floats]  # of the log, the gradient's formula, the rate, and its own constants
    optimizer: str | None = None  # that of `descend` which takes the very same steps
    constants: dict[str, float] = field(default_factory=dict)  # first guesses, by their names in `Settings`
    stride: int = 1  # steps from one entry to the next
    batch_size: int | None = None
    skipped: int = 0  # moves at the start, of which it says nothing
    most: int = 10_000  # moves that it is held against


def _plain(log: Log, slope: Mistake, rate: float) -> Floats:
    return -rate * slope.formula(log.rows, log.thetas, log.gradients, rate)


def _momentum(looks_ahead: bool, log: Log, slope: Mistake, rate: float, momentum: float = 1) -> Floats:
    plain = _plain(log, slope, rate)
    return plain[1:] + momentum * (log.moves[:-1] + (np.diff(plain, axis=0) if looks_ahead else 0))


def _changing_rate(log: Log, slope: Mistake, rate: float) -> Floats:
    plain = _plain(log, slope, rate)
    shares = np.nan_to_num((log.moves * plain).sum(axis=1) / (plain**2).sum(axis=1))
    return np.asarray(shares.clip(0, 1e9)[:, None] * plain)


def _adaptive(name: str, is_late: bool, log: Log, slope: Mistake, rate: float, *constants: float) -> Floats:
    optimizer, zero = OPTIMIZERS[name](*constants), 0 * log.thetas[0]
    thetas, gradients = log.thetas, log.gradients
    if is_late:  # the start was not logged, but the first step depends only on the gradient's signs
        start = thetas[0] - optimizer.at_rest().update(zero, -_plain(log, slope, 1)[0], rate, 1)
        thetas, gradients = np.vstack([start, thetas]), np.vstack([log.rows.gradient(start), gradients])
    slopes = slope.formula(log.rows, thetas, gradients, 1)
    moves = [optimizer.update(zero, g, rate, step) for step, g in enumerate(slopes, 1)]
    return np.array(moves[1:] if is_late else moves)


def _strided(stride: int, log: Log, slope: Mistake, rate: float) -> Floats:
    """The first and the last entry are often out of step with the others."""
    return slope.jump(log.rows, log.thetas[1:-1], rate, stride) - log.thetas[1:-1]


def _batches(size: int, first: int, log: Log, slope: Mistake, rate: float) -> Floats:
    steps = enumerate(log.thetas, first)
    return np.array([slope.move(log.table.batch(step, size), theta, rate) for step, theta in steps])


def _passes(size: int, count: int, log: Log, slope: Mistake, rate: float) -> Floats:
    thetas = log.thetas
    for step in range(count):
        thetas = thetas + slope.move(log.table.batch(step, size), thetas, rate)
    return thetas - log.thetas


def _any_rows(log: Log, slope: Mistake, rate: float, decay: float = 0) -> Floats:
    """Each step is parallel to its row of X. Among the most nearly parallel, its length decides."""
    lengths, moves = np.linalg.norm(log.table.X, axis=1), []
    for step, (theta, move) in enumerate(zip(log.thetas, log.moves, strict=True), start=1):
        rows = np.argsort(aside := abs(move @ move - (log.table.X @ move / lengths) ** 2) ** 0.5)[:6]
        options = np.array(
            [slope.move(log.table.batch(row, 1), theta, decayed(rate, decay, step)) for row in rows]
        )
        moves.append(options[(abs(options - move).sum(axis=1) + 10 * aside[rows]).argmin()])
    return np.array(moves)


PLAIN = Method("plain descent", _plain, "gd")
STRIDED = [Method(PLAIN.name, partial(_strided, each), "gd", stride=each, skipped=1) for each in STRIDES]
NEVER_CLEARED = Method("a sum of all gradients", partial(_momentum, False), skipped=1)
CHANGING = Method("descent at a changing rate", _changing_rate)
WITH_MOMENTUM = [
    Method("descent with momentum", partial(_momentum, False), "momentum", {"momentum": 0.8}, skipped=1),
    Method("Nesterov's method", partial(_momentum, True), "nesterov", {"momentum": 0.8}, skipped=1),
]
_GUESSES = {"adam": {"momentum": 0.9, "smoothing": 0.999}, "rmsprop": {"smoothing": 0.95}, "adagrad": {}}
ADAPTIVE = [
    Method(OPTIMIZERS[name].label, partial(_adaptive, name, is_late), name, constants, most=200)
    for name, constants in _GUESSES.items()
    for is_late in (False, True)
]
ROW_BY_ROW = [
    Method("descent on single rows", partial(_batches, 1, at), batch_size=1, most=100) for at in (0, 1)
]


def by_batches(rows: int) -> list[Method]:
    found, any_rows = [], Method("descent on single rows", _any_rows, batch_size=1, most=40)
    for size in (size for size in BATCH_SIZES if size < rows):
        name, count = f"descent on batches of {size}, in order", -(-rows // size)
        found += [Method(name, partial(_batches, size, first), batch_size=size, most=100) for first in (0, 1)]
        if count <= 1000 and rows <= 20_000:
            found.append(Method(name, partial(_passes, size, count), stride=count, batch_size=size, most=100))
    return [*found, any_rows, replace(any_rows, constants={"decay": 0.01})] if rows <= 5000 else found


@dataclass(frozen=True)
class Penalty:
    names: tuple[str, ...] = ()  # of its strengths, in `Settings`
    first_term: int = 0  # 1 spares the intercept
    is_proximal: bool = False

    def added_to(self, slope: Mistake, l2: float = 0, l1: float = 0) -> Mistake:
        def formula(rows: Rows, theta: Floats, g: Floats, rate: float) -> Floats:
            counts = np.arange(theta.shape[-1]) >= self.first_term
            g = slope.formula(rows, theta, g, rate) + 2 * l2 * counts * theta
            pull = (theta / rate - g).clip(-abs(l1), abs(l1)) if self.is_proximal else l1 * np.sign(theta)
            return np.asarray(g + counts * pull)

        return replace(slope, formula=formula) if self.names else slope


NO_PENALTY = Penalty()

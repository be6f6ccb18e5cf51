"""Touch the rows once: shrink them to a small triangle that has the same sums of squares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats

BLOCK_ROWS = 2000  # a block stays in the processor's cache


@dataclass(frozen=True)
class Summary:
    """All that a fit needs to know about the rows. In each array the target comes last."""

    rows: int
    means: Floats
    lows: Floats
    highs: Floats
    triangle: Floats  # R in the QR decomposition of [1, columns - means]

    @property
    def spreads(self) -> Floats:
        """Each column's length once centred: the root of its sum of squared deviations."""
        return np.asarray(np.linalg.norm(self.triangle[1:, 1:], axis=0))

    @property
    def lengths(self) -> Floats:
        """Each column's length as it was given. Its rounding errors are relative to this."""
        return np.asarray(np.hypot(self.spreads, self.means * np.sqrt(self.rows)))

    @property
    @np.errstate(invalid="ignore")
    def correlations(self) -> Floats:
        """NaN for a constant column."""
        directions = self.triangle[1:, 1:] / self.spreads
        return np.asarray(directions.T @ directions)


def triangle_of(matrix: Floats) -> Floats:
    """R in the QR decomposition, for which |R v| = |matrix v| whatever v is."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def summarize(columns: Sequence[Floats]) -> Summary:
    means, lows, highs = np.array([(column.mean(), column.min(), column.max()) for column in columns]).T
    means = np.clip(means, lows, highs)  # so that a constant column centres to exactly zero
    rows, width = len(columns[0]), len(columns) + 1
    triangle = _by_products(columns, means) if rows > 4 * BLOCK_ROWS else None
    if triangle is None:
        triangle = np.zeros((width, width))
        for block in _blocks(columns, means):
            triangle = triangle_of(np.vstack([triangle_of(block), triangle]))
    return Summary(rows, means, lows, highs, triangle)


def _by_products(columns: Sequence[Floats], means: Floats) -> Floats | None:
    """The same triangle from X'X two to three times as quickly, or None if that could cost digits.

    X'X squares the condition number, which is harmless only when the columns are almost at right
    angles. So each column that earlier ones mostly explain is first replaced by what they leave
    unexplained, as judged on a sample of the rows.
    """
    stride = len(columns[0]) // BLOCK_ROWS
    guess = triangle_of(next(_blocks([column[::stride] for column in columns], means)))
    lengths = np.linalg.norm(guess, axis=0)
    if not lengths.all() or np.linalg.cond(guess / lengths) > 1e5:
        return None
    tangled = np.flatnonzero(abs(guess.diagonal()) < 0.6 * lengths)
    untangle = np.eye(len(guess))
    untangle[:, tangled] = np.linalg.inv(guess)[:, tangled]

    recipes, products = untangle[:, tangled].T, np.zeros_like(guess)
    for block in _blocks(columns, means, 4 * BLOCK_ROWS):
        block.T[tangled] = recipes @ block.T
        products += block.T @ block
    lengths = np.sqrt(products.diagonal())
    if np.linalg.cond(products / np.outer(lengths, lengths)) > 1e3:  # the sample was not typical
        return None
    return np.asarray(np.linalg.cholesky(products).T @ np.linalg.inv(untangle))


def _blocks(columns: Sequence[Floats], means: Floats, size: int = BLOCK_ROWS) -> Iterator[Floats]:
    """The rows of [1, columns - means], a block at a time."""
    rows = len(columns[0])
    for first in range(0, rows, size):
        block = np.empty((len(columns) + 1, min(size, rows - first)))
        block[0] = 1
        for centred, column, mean in zip(block[1:], columns, means, strict=True):
            np.subtract(column[first : first + size], mean, out=centred)
        yield block.T

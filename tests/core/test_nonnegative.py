import numpy as np
import pytest
from scipy.optimize import nnls

from gdviz.core.nonnegative import solve_nonnegative


def problem(seed, kind):
    random = np.random.default_rng(seed)
    rows, columns = random.integers(1, 40, 2)
    A, b = random.normal(size=(rows, columns)), random.normal(size=rows)
    if kind == "correlated":
        A = 1e-4 * A + random.normal(size=(rows, 1))
    if kind == "nearly of rank two":
        A = 1e-7 * A + random.normal(size=(rows, 2)) @ random.normal(size=(2, columns))
    if kind == "repeats":
        A = np.hstack([A, A[:, :3], -A[:, :2], np.zeros((rows, 1))])
    if kind == "whole numbers":
        A, b = A.round(), b.round()
    if kind == "scales":
        A = A * 10.0 ** random.integers(-8, 9, columns)
    if kind == "solvable":
        b = A @ random.normal(size=columns).clip(min=0)
    return A, b


@pytest.mark.parametrize(
    "kind", ["plain", "correlated", "nearly of rank two", "repeats", "whole numbers", "scales", "solvable"]
)
def test_it_leaves_as_little_as_scipy_does(kind):
    slack = 1e-6 if kind == "nearly of rank two" else 1e-12
    for seed in range(100):
        A, b = problem(seed, kind)
        x, theirs = solve_nonnegative(A, b), nnls(A, b, maxiter=10_000)[0]
        assert (x >= 0).all()
        assert np.linalg.norm(A @ x - b) <= np.linalg.norm(A @ theirs - b) + slack * np.linalg.norm(b)

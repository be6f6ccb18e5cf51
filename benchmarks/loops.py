"""The methods that take every step, against a plain NumPy loop, scikit-learn and PyTorch."""

import importlib.util
from functools import partial
from itertools import count

import numpy as np
from sklearn.linear_model import SGDRegressor

import gdviz
from benchmarks.tables import random_table
from benchmarks.timing import report, report_faster, side_by_side
from gdviz.examples import EXAMPLES
from tests.reference import matrices

DIAMONDS = EXAMPLES["diamonds"].settings

RATE = 0.001
SEEDS = count()


def our_steps(run: gdviz.Run, size: int, steps: int) -> object:
    """A new seed each time, as gdviz keeps the runs that it has made."""
    return run.vary(learning_rate=RATE, steps=steps, batch_size=size, seed=next(SEEDS)).coefficients()


def plain_loop(X: np.ndarray, y: np.ndarray, size: int, steps: int) -> object:
    """It keeps no path and judges no step, which gdviz does as well."""
    theta, rng, step = np.zeros(X.shape[1]), np.random.default_rng(0), 0
    while True:
        order = rng.permutation(len(y))
        for first in range(0, len(y), size):
            rows = order[first : first + size]
            batch = X[rows]
            theta = theta - RATE * 2 / len(rows) * (batch.T @ (batch @ theta - y[rows]))
            if (step := step + 1) == steps:
                return theta


def mini_batches(rows: int, features: int) -> None:
    """The steps alone: each side has its scaled rows already."""
    table = random_table(rows, features)
    run, (X, y) = gdviz.descend(table, "y", table.columns[:-1]), matrices(table, "y", table.columns[:-1])
    X = np.ascontiguousarray(X)
    for size, steps in [(1, 100_000), (8, 20_000), (32, 20_000), (1024, 1000)]:
        if size < rows:
            times = side_by_side(partial(our_steps, run, size, steps), partial(plain_loop, X, y, size, steps))
            what = f"{steps:,} batches of {size} from {rows:,} × {features} against a NumPy loop"
            report_faster(what, *times, at_least=1)
    model = SGDRegressor(penalty=None, learning_rate="constant", eta0=2 * RATE, max_iter=1, tol=None)
    if rows == 100_000:
        times = side_by_side(partial(our_steps, run, 1, rows), partial(model.fit, X, y))
        report_faster("  single rows against SGDRegressor", *times)


def adam() -> None:
    if not importlib.util.find_spec("torch"):
        return report("Adam against torch.optim.Adam", "not measured: run `pip install torch` first")
    import torch

    table = gdviz.load_dataset("diamonds")

    def in_gdviz() -> object:
        run = gdviz.descend(
            table, "price", DIAMONDS.features, learning_rate=0.01, steps=2000, optimizer="adam"
        )
        return run.coefficients(units="scaled")["gd"]

    def in_torch() -> object:
        X, y = map(torch.tensor, matrices(table, "price", DIAMONDS.features))
        theta = torch.zeros(X.shape[1], dtype=torch.float64, requires_grad=True)
        optimizer = torch.optim.Adam([theta], lr=0.01)
        for _ in range(2000):
            optimizer.zero_grad()
            torch.nn.functional.mse_loss(X @ theta, y).backward()
            optimizer.step()
        return theta.detach().numpy()

    np.testing.assert_allclose(in_gdviz(), in_torch(), rtol=1e-8)
    times = side_by_side(in_gdviz, in_torch, rounds=3)
    return report_faster("2,000 Adam steps on diamonds against torch.optim.Adam", *times, at_least=10)


def main() -> None:
    for shape in [(20, 1), (100_000, 20), (1_000_000, 20), (100_000, 200)]:
        mini_batches(*shape)
    adam()

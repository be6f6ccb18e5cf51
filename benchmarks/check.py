"""Seconds that `check` takes for 10,000 steps on 100,000 rows."""

from functools import partial
from statistics import median

import numpy as np

import gdviz
from benchmarks.timing import report, seconds

ROWS, STEPS, RATE = 100_000, 10_000, 0.001


def main() -> None:
    rng = np.random.default_rng(0)
    X = np.column_stack([np.ones(ROWS), rng.normal(1, 1, (ROWS, 5))])
    y = X @ rng.normal(size=6) + rng.normal(size=ROWS)
    hessian, pull = 2 * X.T @ X / ROWS, 2 * X.T @ y / ROWS

    def history(momentum: float = 0, noise: float = 0) -> np.ndarray:
        thetas, velocity = [rng.normal(size=6)], np.zeros(6)
        for _ in range(STEPS):
            velocity = momentum * velocity + hessian @ thetas[-1] - pull + noise * rng.normal(size=6)
            thetas.append(thetas[-1] - RATE * velocity)
        return np.array(thetas)

    logs = {"plain": history(), "momentum": history(0.9), "never cleared": history(1), "noisy": history(0, 1)}
    for name, log in logs.items():
        call = partial(gdviz.check, X, y, log)
        taken = median(seconds(call) for _ in range(3))
        report(f"{name} ({call().verdict})", f"{taken:.2f} s", "within 1 s", taken < 1)


if __name__ == "__main__":
    main()

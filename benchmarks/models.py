"""Ridge, lasso and logistic regression against scikit-learn, statsmodels and PyTorch."""

import importlib.util
from functools import partial
from itertools import count

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import Lasso, LogisticRegression, Ridge

import gdviz
from benchmarks.tables import random_table
from benchmarks.timing import report, report_faster, side_by_side
from gdviz.examples import EXAMPLES
from tests.reference import matrices

NUDGES = count(1)  # gdviz keeps the runs that it has made, so each timing asks for a new one


def nudged(value: float) -> float:
    return value * (1 + 1e-12 * next(NUDGES))


def exact_slopes(table: pd.DataFrame, **keywords: object) -> np.ndarray:
    """From the DataFrame, with nothing scaled."""
    run = gdviz.descend(table, "y", table.columns[:-1], scaling="none", **keywords)
    return run.coefficients()["exact"].to_numpy()[1:]


def standardized(rows: int) -> pd.DataFrame:
    """The rivals' iterative solvers need scaled columns, so both sides are given them."""
    table = random_table(rows, 20)
    return ((table - table.mean()) / table.std()).assign(y=table["y"])


def penalties() -> None:
    table = standardized(1_000_000)
    X, y = table.iloc[:, :-1], table["y"]
    for what, rival, keywords in [
        ("ridge and a million steps", Ridge(1e4), {"loss": "sse", "l2": 1e4, "steps": 10**6}),
        ("the lasso's answer", Lasso(0.1), {"loss": "half_mse", "l1": 0.1, "steps": 0}),
    ]:
        ours, theirs = partial(exact_slopes, table, **keywords), partial(rival.fit, X, y)
        np.testing.assert_allclose(ours(), theirs().coef_, atol=0.01)
        what += f" on 1,000,000 × 20 against {type(rival).__name__}.fit"
        report_faster(what, *side_by_side(ours, theirs), at_least=2)


def classes() -> pd.DataFrame:
    table = standardized(100_000)
    noise = np.random.default_rng(1).logistic(size=len(table))
    return table.assign(y=(table["y"] / 2 + noise > 0).astype(float))


def logistic_answer(table: pd.DataFrame) -> None:
    X, y = table.iloc[:, :-1], table["y"]
    ours, with_ones = partial(exact_slopes, table, loss="logistic", steps=0), sm.add_constant(X)

    def statsmodels() -> pd.Series:
        return sm.Logit(y, with_ones).fit(disp=0).params

    np.testing.assert_allclose(ours(), statsmodels().iloc[1:], rtol=1e-6)
    what = "the logistic answer on 100,000 × 20 against"
    report_faster(f"{what} statsmodels' Logit", *side_by_side(ours, statsmodels), at_least=2)
    for solver in ("lbfgs", "newton-cholesky", "newton-cg"):
        theirs = partial(LogisticRegression(C=np.inf, solver=solver).fit, X, y)
        error = abs(theirs().coef_[0] - ours()).max()
        report_faster(f"{what} scikit-learn's {solver}, off by {error:.0e}", *side_by_side(ours, theirs))


def logistic_steps(table: pd.DataFrame, target: str, features: list[str], steps: int) -> None:
    """The steps alone, in double precision: each side has its scaled rows already."""
    import torch

    run = gdviz.descend(table, target, features, loss="logistic", steps=steps)
    X, y = map(torch.tensor, matrices(table, target, features))

    def ours() -> object:
        return run.vary(learning_rate=nudged(run.rate)).coefficients(units="scaled")["gd"]

    def theirs() -> object:
        theta = torch.zeros(X.shape[1], dtype=torch.float64, requires_grad=True)
        optimizer = torch.optim.SGD([theta], lr=run.rate)
        for _ in range(steps):
            optimizer.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(X @ theta, y).backward()
            optimizer.step()
        return theta.detach()

    np.testing.assert_allclose(ours(), theirs(), rtol=1e-6)
    what = f"{steps:,} logistic steps on {len(y):,} × {len(features)} against torch"
    report_faster(what, *side_by_side(ours, theirs), at_least=2)


def a_new_penalty() -> None:
    settings = EXAMPLES["diamonds"].settings
    run = gdviz.descend(gdviz.load_dataset("diamonds"), settings.target, settings.features)
    [each] = side_by_side(lambda: [run.vary(l2=nudged(0.1)).loss() for _ in range(100)])
    report("a new ridge penalty on diamonds, up to its last step", f"{each / 100:.2f} ms")


def main() -> None:
    penalties()
    a_new_penalty()
    table = classes()
    logistic_answer(table)
    if not importlib.util.find_spec("torch"):
        report("logistic steps against torch", "not measured, as torch is not installed")
        return
    penguins = gdviz.load_dataset("penguins").dropna()
    logistic_steps(penguins.assign(y=penguins["sex"] == "male"), "y", ["bill_depth_mm", "body_mass_g"], 1000)
    logistic_steps(table, "y", list(table.columns[:-1]), 200)

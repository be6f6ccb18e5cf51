"""Descent written the obvious way, and random problems to try it on. Nothing here uses gdviz."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

LOSSES = ["mse", "half_mse", "sse", "half_sse"]
SCALINGS = ["none", "standard", "standard_ddof0", "minmax"]
AWKWARD_NAMES = ["<b>x</b>", "$p$", "![](a)", "=1+1", "a\"b'c", "价格", "%{y}", "</script>", "`a`\\"]


def gradient_factor(loss, rows):
    return {"mse": 2 / rows, "half_mse": 1 / rows, "sse": 2, "half_sse": 1}[loss]


def scale(values, scaling, shift=True):
    centre, size = {
        "none": (0, 1),
        "standard": (values.mean(0), values.std(0, ddof=1)),
        "standard_ddof0": (values.mean(0), values.std(0)),
        "minmax": (values.min(0), np.ptp(values, axis=0)),
    }[scaling]
    return (values - centre * shift) / size


def matrices(table, target, features, scaling="standard", scale_target=False, intercept=True):
    X = scale(table[list(features)].to_numpy(float), scaling, intercept)
    y = scale(table[target].to_numpy(float), scaling if scale_target else "none", intercept)
    return (np.c_[np.ones(len(X)), X] if intercept else X), y


def literal_loop(X, y, rate, steps, loss="mse", start=None):
    theta = np.zeros(X.shape[1]) if start is None else np.array(start, float)
    with np.errstate(all="ignore"):
        for _ in range(steps):
            theta = theta - rate * gradient_factor(loss, len(y)) * (X.T @ (X @ theta - y))
    return theta


@st.composite
def tables(draw, awkward=True):
    """Features x0, x1, ... and a target y. Awkward ones have wild scales, duplicates and exact fits."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    rows, width = draw(st.integers(12, 60)), draw(st.integers(1, 5))
    X = rng.normal(size=(rows, width)) + draw(st.sampled_from([0, 1, 10])) * rng.normal(size=(rows, 1))
    noise = draw(st.sampled_from([0, 0.01, 1])) if awkward else 1
    y = X @ rng.normal(size=width) + rng.normal() + noise * rng.normal(size=rows)
    X += draw(st.sampled_from([0, 3, 100]))
    if awkward:
        X *= 10.0 ** np.array(draw(st.lists(st.integers(-6, 9), min_size=width, max_size=width)))
        y *= 10.0 ** draw(st.integers(-6, 9))
        if draw(st.booleans()):
            X = np.c_[X, X[:, 0] * draw(st.sampled_from([1, 2.54, -1000]))]
    return pd.DataFrame(X).add_prefix("x").assign(y=y)


models = st.fixed_dictionaries(
    {"scaling": st.sampled_from(SCALINGS), "scale_target": st.booleans(), "intercept": st.booleans()}
)

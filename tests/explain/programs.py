"""Students' programs, written out literally on the rows. Nothing here uses gdviz."""

import numpy as np

from tests.reference import gradient_factor, matrices


def correct(X, y, theta, rate):
    return theta - rate * X.T @ (X @ theta - y)


def one_by_one(X, y, theta, rate):
    for j in range(len(theta)):
        theta[j] -= rate * X[:, j] @ (X @ theta - y)
    return theta


def slopes_then_intercept(X, y, theta, rate):
    theta[1:] -= rate * X[:, 1:].T @ (X @ theta - y)
    theta[0] -= rate * np.sum(X @ theta - y)
    return theta


def intercept_never_updated(X, y, theta, rate):
    theta[1:] -= rate * X[:, 1:].T @ (X @ theta - y)
    return theta


def uphill(X, y, theta, rate):
    return theta - rate * X.T @ (y - X @ theta)


def intercept_summed(X, y, theta, rate):
    errors = X @ theta - y
    return theta - rate * np.r_[len(y) * errors.sum(), X[:, 1:].T @ errors]


def broadcast(X, y, theta, rate):
    """What autograd makes of the mean of an n × n table of errors."""
    errors = (X @ theta)[:, None] - y
    return theta - rate * X.T @ errors.mean(axis=1)


def broadcast_summed(X, y, theta, rate):
    errors = (X @ theta)[:, None] - y
    return theta - rate * np.array([np.sum(errors * X[:, [j]]) for j in range(len(theta))])


def broadcast_across(X, y, theta, rate):
    errors = (X @ theta)[:, None] - y
    return theta - rate * np.array([np.mean(errors * X[:, j]) * len(y) for j in range(len(theta))])


def result(table, settings, update=correct, ones=1, dtype=float, convert=True, **changes):
    """The coefficients of a program that has so many columns of ones, and these changes to the settings."""
    own = {"loss": "mse", "scale_target": False, **settings, **changes}
    X, y = matrices(table, own["target"], own["features"], own["scaling"], own["scale_target"])
    X, y = np.c_[np.ones((len(y), ones)), X[:, 1:]].astype(dtype), y.astype(dtype)
    theta = np.zeros(X.shape[1], dtype)
    for _ in range(own["steps"]):
        theta = update(X, y, theta, own["learning_rate"] * gradient_factor(own["loss"], len(y)))
    if not convert or own["scaling"] == "none":
        return theta
    raw_X, raw_y = matrices(table, own["target"], own["features"], "none")
    predictions = np.polyval(np.polyfit(y, raw_y, 1), X @ theta)
    return np.linalg.lstsq(raw_X, predictions)[0]


def printed(theta, digits=8):
    return " ".join(f"{value:.{digits - 1}e}" for value in theta)

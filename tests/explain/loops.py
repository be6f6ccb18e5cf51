"""People's loops, right and wrong, written out on the rows. Nothing here uses gdviz.

Each is a generator of (b, w...) after every step, given X without ones, y, a start and a stable rate.
"""

from itertools import count, cycle, islice

import numpy as np


def data(kind, seed=0):
    rng = np.random.default_rng(seed)
    X = {
        "one raw": lambda: rng.uniform(0, 10, (50, 1)),
        "one standardized": lambda: rng.normal(size=(60, 1)),
        "three": lambda: rng.normal([1, -0.5, 0.3], [1, 0.6, 1.4], (96, 3)),
        "three standardized": lambda: rng.normal(size=(100, 3)) @ [[1, 0.6, 0], [0, 1, 0.5], [0, 0, 1]],
    }[kind]()
    if "standardized" in kind:
        X = (X - X.mean(axis=0)) / X.std(axis=0)
    return X, 4 + X @ [2.5, -1.5, 0.7][: X.shape[1]] + rng.normal(0, 0.7, len(X))


def run(program, X, y, steps=120, seed=0):
    A = np.c_[np.ones(len(X)), X]
    rate = float(f"{0.05 / np.linalg.eigvalsh(A.T @ A / len(A))[-1]:.1g}")
    start = np.random.default_rng(seed).normal(size=A.shape[1]) if seed else np.zeros(A.shape[1])
    with np.errstate(all="ignore"):
        return np.array([start, *islice(program(A, y, start, rate), steps)]), rate


def mse(A, y, theta):
    return 2 * A.T @ (A @ theta - y) / len(y)


def following(gradient):
    def program(A, y, theta, rate):
        while True:
            theta = theta - rate * gradient(A, y, theta)
            yield theta

    return program


def scheduled(share):
    def program(A, y, theta, rate):
        for step in count():
            theta = theta - rate * share(step) * mse(A, y, theta)
            yield theta

    return program


def heavy_ball(beta, ahead=0):
    def program(A, y, theta, rate):
        velocity = 0 * theta
        while True:
            velocity = beta * velocity - rate * mse(A, y, theta + ahead * beta * velocity)
            theta = theta + velocity
            yield theta

    return program


def adam(first=0.9, second=0.999, gradient=mse):
    def program(A, y, theta, rate):
        m = v = 0
        for step in count(1):
            g = gradient(A, y, theta)
            m, v = first * m + (1 - first) * g, second * v + (1 - second) * g**2
            theta = theta - 0.05 * m / (1 - first**step) / (np.sqrt(v / (1 - second**step)) + 1e-7)
            yield theta

    return program


def rmsprop(A, y, theta, rate):
    squares = 0
    while True:
        g = mse(A, y, theta)
        squares = 0.9 * squares + 0.1 * g**2
        theta = theta - 0.01 * g / np.sqrt(squares + 1e-8)
        yield theta


def in_batches(size, order, each_pass=False):
    def program(A, y, theta, rate):
        rng = np.random.default_rng(3)
        fixed = rng.permutation(len(y))
        while True:
            rows = {"in order": np.arange(len(y)), "once": fixed, "shuffled": rng.permutation(len(y))}[order]
            for first in range(0, len(y), size):
                batch = rows[first : first + size]
                theta = theta - rate / 10 * mse(A[batch], y[batch], theta)
                if not each_pass:
                    yield theta
            if each_pass:
                yield theta

    return program


def proximal(A, y, theta, rate):
    while True:
        theta = theta - rate * mse(A, y, theta)
        theta[1:] = np.sign(theta[1:]) * np.maximum(abs(theta[1:]) - rate * 0.5, 0)
        yield theta


def one_by_one(A, y, theta, rate):
    for term in cycle(range(len(theta))):
        theta = theta - rate * mse(A, y, theta) * (np.arange(len(theta)) == term)
        if term == len(theta) - 1:
            yield theta


def overwriting(A, y, theta, rate):
    while True:
        theta = -rate * mse(A, y, theta)
        yield theta


def stale(A, y, theta, rate):
    gradient = mse(A, y, theta)
    return (theta - step * rate * gradient for step in count(1))


def slopes(theta):
    return np.r_[0, theta[1:]]


SOUND = {
    "plain": following(mse),
    "too fast": following(lambda A, y, theta: 25 * mse(A, y, theta)),
    "inverse decay": scheduled(lambda step: 1 / (1 + 0.05 * step)),
    "halving": scheduled(lambda step: 0.5 ** (step // 15)),
    "momentum": heavy_ball(0.9),
    "nesterov": heavy_ball(0.7, ahead=1),
    "adam": adam(),
    "adam with other betas": adam(0.8, 0.99),
    "rmsprop": rmsprop,
    "ridge": following(lambda A, y, theta: mse(A, y, theta) + 0.4 * slopes(theta)),
    "weight decay": following(lambda A, y, theta: mse(A, y, theta) + 0.1 * theta),
    "lasso": following(lambda A, y, theta: mse(A, y, theta) + 0.3 * np.sign(slopes(theta))),
    "proximal lasso": proximal,
    "rows in order": in_batches(1, "in order"),
    "shuffled rows": in_batches(1, "shuffled"),
    "batches in order": in_batches(16, "in order"),
    "passes in order": in_batches(10, "in order", each_pass=True),
}
UNKNOWN = {  # sound, but no theory fits them
    "shuffled batches": in_batches(8, "shuffled"),
    "shuffled passes": in_batches(8, "shuffled", each_pass=True),
    "passes shuffled once": in_batches(1, "once", each_pass=True),
    "a faster intercept": following(lambda A, y, theta: mse(A, y, theta) * np.r_[5, np.ones(len(theta) - 1)]),
    "newton": following(lambda A, y, theta: np.linalg.solve(A.T @ A / len(y), mse(A, y, theta))),
    "clipped": following(lambda A, y, theta: mse(A, y, theta).clip(-3, 3)),
    "huber": following(lambda A, y, theta: A.T @ (A @ theta - y).clip(-1, 1) / len(y)),
    "a training split": following(lambda A, y, theta: mse(A[:40], y[:40], theta)),
}
WRONG = {
    "wrong_sign": following(lambda A, y, theta: -mse(A, y, theta)),
    "gradient_not_cleared": heavy_ball(1),
    "missing_x": following(lambda A, y, theta: np.full(len(theta), 2 * np.mean(A @ theta - y))),
    "overwritten": overwriting,
    "stale_gradient": stale,
    "broadcast": following(lambda A, y, theta: 2 * A.T @ ((A @ theta)[:, None] - y).mean(axis=1) / len(y)),
    "sequential_update": one_by_one,
    "no_intercept": following(lambda A, y, theta: slopes(mse(A, y, theta))),
    "double_intercept": following(lambda A, y, theta: 2 * mse(A, y, theta) - slopes(mse(A, y, theta))),
    "summed_intercept": following(
        lambda A, y, theta: mse(A, y, theta) * np.r_[1, [1 / len(y)] * (len(theta) - 1)]
    ),
}
UNNAMED = {
    "the bias is left out of the prediction": following(lambda A, y, theta: mse(A, y, slopes(theta))),
    "y is added": following(lambda A, y, theta: mse(A, -y, theta)),
    "the gradients are swapped": following(lambda A, y, theta: mse(A, y, theta)[::-1]),
    "the slopes climb": following(lambda A, y, theta: mse(A, y, theta) - 2 * slopes(mse(A, y, theta))),
    "a bracket is missing": following(lambda A, y, theta: 2 * (A.T @ A @ theta - y.sum()) / len(y)),
}

LOGGING = {
    "in full": lambda thetas: thetas,
    "from step 1, bias last": lambda thetas: np.roll(thetas[1:], -1, axis=1),
    "float32": lambda thetas: thetas.astype(np.float32),
    "four decimals": lambda thetas: thetas.round(4),
    "every tenth": lambda thetas: thetas[1::10],
    "every tenth, four decimals": lambda thetas: thetas[1::10].round(4),
}

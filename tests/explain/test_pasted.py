import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import gdviz
from gdviz.explain.check.pasted import read_numbers

THETA = np.array([-3.625, 1.25])
NAMES = ["intercept", "2019 sales"]


@pytest.mark.parametrize(
    "text",
    [
        str(THETA),
        repr(THETA[:, None]),
        repr(list(THETA)),
        repr(THETA.astype(np.float32)),
        str(dict(enumerate(THETA.tolist()))),
        str(pd.Series(THETA)),
        str(pd.Series(THETA, name=0, index=[7, 3])),
        str(pd.Series(THETA, index=["x0", "x 1"])),
        str(pd.DataFrame(THETA)),
        str(pd.DataFrame({"term": NAMES, "coef": THETA})),
        "tensor([[-3.6250],\n        [ 1.2500]], device='cuda:0', grad_fn=<SubBackward0>)",
        "Parameter containing:\ntensor([-3.6250,  1.2500], dtype=torch.float64, requires_grad=True)",
        "<tf.Variable 'Variable:0' shape=(2,) dtype=float32, numpy=array([-3.625, 1.25], dtype=float32)>",
        "[1] -3.625  1.250",
        "[1] -3.625\r\n[2]  1.250",
        "[[1]]\n[1] -3.625\n\n[[2]]\n[1] 1.25",
        "       [,1]\n[1,] -3.625\n[2,]  1.250",
        "(Intercept)      I(x1^2) \n     -3.625       1.250 ",
        "poly(x, 2, raw = TRUE)1   factor(cyl)6 \n     -3.625       1.250 ",
        "theta0 = −3.625, theta1 = 1.25",
        "theta[0]: -3.625; Theta 1: +1.25.",
        "Epoch 1500/1500, loss: 4.48e-01, b=-3.625, w=1.25",
        "y = -3.625x + 1.25",
        "y = - 3.625 + 1.25 * x, R^2: 0.93, J = 4.48",
        "After 1,500 iterations: -3625e-3 .125E+01",
    ],
)
def test_formats(text):
    assert_array_equal(read_numbers(text, NAMES).values, THETA)


@pytest.mark.parametrize(
    ("text", "half_units"),
    [
        ("-3.63 1.166 12", [5e-3, 5e-4, 0.5]),
        ("1.25e+03 4e-7", [5, 5e-8]),
        (str(np.array([2, 0.125])), [5e-4, 5e-4]),
        (str(np.array([1e-3, 1e5])), [5e-4, 5e4]),
    ],
)
def test_precision_is_half_a_unit_in_the_last_place(text, half_units):
    assert_allclose(read_numbers(text).half_units, half_units)


def test_blown_up_numbers():
    assert_array_equal(read_numbers("[nan -inf] NA 1e999 info").values, [np.nan, -np.inf, np.nan, np.inf])


def test_a_term_may_be_called_cost():
    assert_array_equal(read_numbers("intercept: 1.5, cost: 2.5", ["intercept", "cost"]).values, [1.5, 2.5])


@pytest.mark.parametrize(
    ("text", "says"), [("", "no numbers"), ("x1 x2", "no numbers"), ("1 " * 10_001, "limit"), ([1], "list")]
)
def test_refusals(text, says):
    with pytest.raises(gdviz.InputError, match=says):
        read_numbers(text)


def test_code_is_not_run(tmp_path):
    assert read_numbers(f"[open({str(tmp_path / 'made')!r}, 'w'), 1.5]").values[-1] == 1.5
    assert not list(tmp_path.iterdir())


@given(st.lists(st.floats() | st.sampled_from(["0e999", "1e-999", "0.", "[1]"]), min_size=1, max_size=2))
def test_extreme_numbers_get_an_answer_or_a_refusal(iris, parts):
    run = gdviz.descend(iris, "Petal.Length", ["Sepal.Length"], intercept=False)
    try:
        assert all(match.message for match in run.identify(" ".join(map(str, parts))))
    except gdviz.InputError as error:
        assert "number" in str(error)

import json
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import gdviz
from gdviz.checking import check_printed
from gdviz.core.loop import objective_gradient
from gdviz.explain.check.mistakes import Rows
from gdviz.explain.check.printed import read_log
from tests.descents import descend
from tests.explain.loops import LOGGING, SOUND, UNKNOWN, UNNAMED, WRONG, data, following, mse, run

LOGS = Path(__file__).with_name("logs")
TORCH = json.loads((LOGS / "torch.json").read_text())
X, Y = data("three", seed=1)
A = np.c_[np.ones(len(X)), X]
PLAIN, RATE = run(SOUND["plain"], X, Y, seed=1)


def check(program, kind="three", logging="in full", **keywords):
    features, target = data(kind, seed=1)
    history = LOGGING[logging](run(program, features, target, seed=1)[0])
    return gdviz.check(features, target, history=history, **keywords)


@pytest.mark.parametrize("name", SOUND)
@pytest.mark.parametrize("logging", ["in full", "from step 1, bias last"])
def test_sound_methods_are_cleared(name, logging):
    assert check(SOUND[name], logging=logging).verdict == "correct"


@pytest.mark.parametrize("logging", LOGGING)
def test_the_rate_is_read_however_the_steps_are_logged(logging):
    report = check(SOUND["plain"], logging=logging)
    assert (report.verdict, report.learning_rate) == ("correct", pytest.approx(RATE, rel=0.01))


@pytest.mark.parametrize("name", UNKNOWN)
def test_sound_methods_that_are_not_known_are_not_blamed(name):
    assert check(UNKNOWN[name]).verdict == "unclear"


@pytest.mark.parametrize("cause", WRONG)
@pytest.mark.parametrize("logging", ["in full", "four decimals"])
def test_bugs_are_named(cause, logging):
    report = check(WRONG[cause], logging=logging)
    assert report.verdict == "bug" and cause in report.causes and "Write:" in report.message


@pytest.mark.parametrize("name", UNNAMED)
def test_other_bugs_are_found(name):
    assert check(UNNAMED[name]).verdict == "bug"


@pytest.mark.parametrize(
    ("program", "kind", "logging", "never"),
    [
        (WRONG["broadcast"], "one standardized", "in full", "correct"),  # it looks like a lasso
        (UNNAMED["a bracket is missing"], "one raw", "in full", "correct"),  # and so does this
        (WRONG["double_intercept"], "one standardized", "every tenth", "correct"),  # like momentum
        (WRONG["wrong_sign"], "one standardized", "every tenth", "correct"),  # like a rate that is too high
        (SOUND["too fast"], "one standardized", "every tenth, four decimals", "bug"),
        (UNKNOWN["newton"], "one raw", "in full", "bug"),  # its steps are all parallel
        (UNKNOWN["newton"], "three standardized", "in full", "bug"),
        (UNKNOWN["huber"], "one raw", "in full", "bug"),  # and these all the same
        (SOUND["rmsprop"], "one raw", "every tenth, four decimals", "bug"),
        (UNKNOWN["passes shuffled once"], "one standardized", "four decimals", "bug"),
    ],
)
def test_programs_that_look_alike(program, kind, logging, never):
    assert check(program, kind, logging).verdict != never


def test_one_row_again_and_again_is_not_descent_on_single_rows():
    assert check(following(lambda A, y, theta: mse(A[-1:], y[-1:], theta))).verdict != "correct"


@pytest.mark.parametrize("name", ["plain", "inverse decay"])
def test_a_correct_loop_on_other_data_is_neither_blamed_nor_cleared(name):
    features, target = data("one standardized")
    history = run(SOUND[name], features, target, steps=30)[0].round(7)
    assert gdviz.check(5 + features, target, history=history).verdict == "unclear"


def test_a_bug_that_changes_no_digit_is_no_bug():
    assert check(WRONG["sequential_update"], "one standardized").verdict == "correct"


def test_a_departure_is_located_in_the_users_order():
    report = check(WRONG["no_intercept"], logging="from step 1, bias last")
    assert (report.wrong_terms, report.first_wrong_step) == ((3,), 1)


def test_a_fault_late_in_the_log_is_not_cleared():
    assert gdviz.check(X, Y, history=np.vstack([PLAIN, PLAIN[-1] + 0.1])).verdict != "correct"


def test_a_correct_loop_gets_the_verdict_and_remedies():
    report = check(SOUND["too fast"], "three standardized")
    assert report.diagnosis.verdict == "diverging" and report.diagnosis.remedies
    assert report.message.startswith("Your code is right.") and report.diagnosis.message in report.message


def test_converged_and_overflowed_tails():
    for name in ("plain", "too fast"):
        history = run(SOUND[name], X, Y, steps=3000)[0].astype(float)
        assert gdviz.check(X, Y, history=history).verdict == "correct"


def test_penalties_and_the_logistic_loss_are_named():
    assert "ridge penalty l2 0.2." in check(SOUND["ridge"]).message
    assert "l2 0.05 (on the intercept too)" in check(SOUND["weight decay"]).message
    classes, history = (np.median(Y) < Y) * 1.0, [np.zeros(4)]
    for _ in range(30):
        errors = 1 / (1 + np.exp(-A @ history[-1])) - classes
        history.append(history[-1] - 0.3 * (A.T @ errors / len(A) + 0.02 * np.r_[0, history[-1][1:]]))
    report = gdviz.check(X, classes, history=history)
    assert report.verdict == "correct" and "logistic loss, with rate 0.3 and ridge" in report.message
    assert report.diagnosis and report.figure().frames
    assert "sigmoid" in gdviz.check(X, classes, history=run(SOUND["plain"], X, classes)[0]).message


@pytest.mark.parametrize("loss", ["mse", "logistic"])
def test_the_gradient_of_a_stack_is_that_of_the_objective(loss):
    classes = (np.median(Y) < Y) * 1.0
    objective = descend(
        pd.DataFrame(X).assign(y=classes), "y", [0, 1, 2], loss=loss, scaling="none"
    ).objective
    expected = [objective_gradient(objective, theta, objective.all_rows) for theta in PLAIN[:3]]
    assert_allclose(Rows(A, classes, A[:, 0], len(A), objective.loss_function).gradient(PLAIN[:3]), expected)


@pytest.mark.parametrize(
    ("factor", "verdict", "causes"),
    [
        (48, "correct", ()),
        (1 / 96, "bug", ("averaged_twice",)),
        (24, "bug", ("divided_by_columns",)),
        (7, "unclear", ()),
    ],
)
def test_a_stated_rate(factor, verdict, causes):
    report = gdviz.check(X, Y, history=PLAIN, learning_rate=RATE / factor)
    assert (report.verdict, report.causes) == (verdict, causes)


def test_a_missing_intercept_may_be_meant():
    def verdict(target):
        history = [np.zeros(3)]
        for _ in range(20):
            history.append(history[-1] - 0.01 * mse(X, target, history[-1]))
        return gdviz.check(X, target, history=history).verdict

    assert (verdict(Y - 4), verdict(Y)) == ("correct", "unclear")


def test_what_people_have():
    pairs = [(theta[1:, None], theta[0]) for theta in PLAIN]
    for features, target, history in [
        (pd.DataFrame(X, columns=["y", "a", "b"]), pd.Series(Y), pd.DataFrame(PLAIN)),
        (A.tolist(), Y[:, None], PLAIN[..., None]),
        (X, Y.tolist(), pairs),
    ]:
        assert gdviz.check(features, target, history=history).verdict == "correct"


def test_a_gradient_function():
    def verdict(gradient, target=Y):
        return gdviz.check(X, target, gradient=gradient).verdict

    def by_differences(theta):
        return [np.mean((A @ (theta + h) - Y) ** 2 - (A @ theta - Y) ** 2) / 1e-6 for h in 1e-6 * np.eye(4)]

    assert verdict(lambda theta: mse(A, Y[:, None], theta), Y[:, None]) == "correct"
    assert verdict(by_differences) == "correct"
    assert verdict(lambda theta: -mse(A, Y, theta)) == verdict(lambda theta: mse(A, -Y, theta)) == "bug"
    with pytest.raises(gdviz.InputError, match="ZeroDivisionError"):
        verdict(lambda theta: 1 / 0)


def test_losses():
    def report(program, decimals):
        losses = ((run(program, X, Y, 40, seed=1)[0] @ A.T - Y) ** 2).mean(axis=1) / 2
        return gdviz.check(X, Y, losses=losses.round(decimals), learning_rate=RATE)

    assert report(SOUND["plain"], 14).verdict == "correct"
    assert report(WRONG["wrong_sign"], 4).causes == ("wrong_sign",)
    for program, decimals in [(SOUND["plain"], 2), (WRONG["sequential_update"], 14), (SOUND["too fast"], 2)]:
        assert report(program, decimals).verdict != ("bug" if program in SOUND.values() else "correct")


@pytest.mark.parametrize(
    ("keywords", "says"),
    [
        ({"history": [[1, 2], [3]]}, "one length"),
        ({"history": [[1, 2, 3, 4], [3], [1] * 7, [1] * 4]}, "one length"),
        ({"history": "abc"}, "numbers"),
        ({"history": np.ones((5, 9))}, "9 numbers"),
        ({"y": Y[1:], "history": PLAIN}, "96 rows"),
        ({"y": np.r_[np.nan, Y[1:]], "history": PLAIN}, "missing"),
        ({"history": PLAIN, "learning_rate": -1}, "above zero"),
        ({}, "Give"),
    ],
)
def test_bad_input(keywords, says):
    with pytest.raises(gdviz.InputError, match=says):
        gdviz.check(**{"X": X, "y": Y} | keywords)


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.floats(), st.sampled_from([0.0, 1.0, 1e-300]) | st.floats()), min_size=1, max_size=8
    )
)
def test_any_numbers_get_an_answer(history):
    report = gdviz.check(X[:12, :1], Y[:12], history=history)
    assert report.verdict != "correct" and report.message


def test_the_report_in_a_notebook():
    report = gdviz.check(
        pd.DataFrame(X, columns=["<i>", "b", "c"]), Y, history=run(WRONG["missing_x"], X, Y)[0]
    )
    assert "<b>Bug.</b>" in report._repr_html_() and "&lt;i&gt;" in report._repr_html_()
    yours = [mark for mark in report.scene().panels[0].marks if mark.name == "yours"]
    assert len(yours) == 1 and yours[0].moves and report.figure().frames


@pytest.mark.parametrize(
    "line",
    [
        "{b} {w}",
        "{i},{b},{w}",
        "Epoch [{i}/500], Loss: {loss}, b = {b}, w = {w}, lr=0.01",
        "step {i}: theta=[{b} {w}] cost {loss}",
        "After {i} iterations: [np.float64({b}), np.float64({w})]",
        "[[{b}]\n [{w}]]",
        "[1] {b} {w}",
        "tensor([{b}, {w}], requires_grad=True)",
        "iter {i}\nJ = {loss}\ntheta0: {b} theta1: {w}\r",
    ],
)
def test_printed_logs(line):
    thetas = PLAIN[:8, :2].round(5)
    text = "\n".join(line.format(i=10 * i, b=b, w=w, loss=9.5 / (i + 1)) for i, (b, w) in enumerate(thetas))
    numbers, losses = read_log(f"Training on 96 rows\n{text}\nDone in 0.2 s")
    assert_allclose(numbers, thetas)
    assert losses.shape[1] == ("{loss}" in line)


def test_a_header_names_the_loss():
    text = pd.DataFrame({"loss": [9.5, 4.25, 2.5, 1.5], "w": PLAIN[:4, 1]}).to_csv()
    numbers, losses = read_log(text)
    assert_allclose(np.c_[losses, numbers], np.c_[[9.5, 4.25, 2.5, 1.5], PLAIN[:4, 1]])


@pytest.mark.parametrize("name", [*TORCH["right"], *TORCH["wrong"]])
def test_what_pytorch_printed(name):
    program = (TORCH["right"] | TORCH["wrong"])[name]
    page = descend(pd.DataFrame(TORCH["X"]).assign(y=program["y"]), "y", [0, 1])
    found = check_printed(page, program["log"])
    assert (found.verdict, found.causes) == (("correct", ()) if name in TORCH["right"] else ("bug", (name,)))


@pytest.mark.parametrize("name", ["raw", "scaled", "sequential_update", "missing_x"])
def test_what_r_prints(iris, rscript, name):
    text = subprocess.run(
        [rscript, LOGS / "loops.R", name], capture_output=True, text=True, check=True
    ).stdout
    found = check_printed(descend(iris, "Petal.Length", ["Sepal.Length"], scaling="minmax"), text)
    assert (found.verdict, found.causes) == (("bug", (name,)) if name in WRONG else ("correct", ()))
    assert name in WRONG or found.descent.settings.scaling == ("standard" if name == "scaled" else "none")


def test_a_logistic_loop_gets_advice_that_keeps_its_sigmoid():
    classes = (np.median(Y) < Y) * 1.0
    history = -0.1 * np.outer(range(20), (0.5 - classes) @ A / len(A))
    assert "Write: error = sigmoid(X @ theta) - y" in gdviz.check(X, classes, history).message
    assert "a rate that is too high" in gdviz.check(X, classes, losses=[0.7, 0.8, 0.9]).message

"""The calls of other libraries, run exactly as they are printed."""

import os
import subprocess

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

from gdviz.explain.equivalents import equivalents, note
from tests.descents import descend

THREE = ["Sepal.Length", "Sepal.Width", "Petal.Width"]
LINEAR = {"target": "Petal.Length", "features": THREE}
LOGISTIC = {"target": "Species", "features": THREE, "loss": "logistic", "positive": "virginica"}
MODELS = [
    LINEAR,
    {**LINEAR, "l2": 0.2},
    {**LINEAR, "l2": 9, "loss": "sse", "intercept": False},
    {**LINEAR, "l1": 0.05, "loss": "half_mse", "scale_target": True},
    {**LINEAR, "l1": 4, "l2": 7, "loss": "half_sse", "scaling": "minmax"},
    {**LINEAR, "l1": 0.001, "features": ["Sepal.Length"], "degree": 3},
    {**LINEAR, "l1": 0.1, "l2": 0.1, "features": ["Sepal.Length"]},
    LOGISTIC,
    {**LOGISTIC, "l2": 0.01, "scaling": "none"},
    {**LOGISTIC, "l2": 0.01, "l1": 0.03, "intercept": False},
    {**LOGISTIC, "l1": 0.01, "scaling": "none"},
    {**LOGISTIC, "l1": 0.01, "features": ["Sepal.Length"], "holdout": 0.3},
]


def slopes_and_rows(descent):
    X, y = descent.design.observations.scaled(descent.objective.units)
    return X[:, descent.objective.is_slope], y


def with_intercept(descent):
    return descent.path.answer if descent.settings.intercept else np.append(0, descent.path.answer)


@pytest.mark.filterwarnings("ignore:'penalty' was deprecated", "error::UserWarning")
@pytest.mark.parametrize("model", [*MODELS, {**LINEAR, "features": ["Sepal.Length"], "degree": 6}], ids=str)
def test_scikit_learn(iris, model):
    descent = descend(iris, **model)
    printed = str(equivalents(descent.objective)["scikit-learn"])
    theirs = eval(printed, dict(vars(linear_model))).fit(*slopes_and_rows(descent))
    assert_allclose(np.append(theirs.intercept_, theirs.coef_), with_intercept(descent), 1e-7, 1e-12)


def test_glmnet(iris, rscript, tmp_path):
    descents = [descend(iris, **model) for model in MODELS]
    program = ['if (!require("glmnet", quietly = TRUE)) quit(status = 77)']
    for number, descent in enumerate(descents):
        np.savetxt(tmp_path / str(number), np.column_stack(slopes_and_rows(descent)))
        program += [
            f'data <- as.matrix(read.table("{number}")); X <- data[, -ncol(data)]; y <- data[, ncol(data)]',
            f'cat(format(as.numeric(coef({equivalents(descent.objective)["glmnet"]})), digits = 15), "\\n")',
        ]
    (tmp_path / "calls.R").write_text("\n".join(program))
    done = subprocess.run([rscript, "calls.R"], cwd=tmp_path, capture_output=True, text=True)
    if done.returncode == 77:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs R's glmnet.")
    for descent, line in zip(descents, done.stdout.splitlines(), strict=True):
        ours = with_intercept(descent)
        assert_allclose(np.array(line.split(), float)[: len(ours)], ours, 1e-7, 1e-12)


@pytest.mark.parametrize(
    ("model", "says"),
    [
        ({**LOGISTIC, "positive": "setosa"}, "no exact answer"),
        ({**LINEAR, "features": ["Sepal.Length", "twin"], "l1": 0.1}, "another of the many"),
        ({**LOGISTIC, "degree": 3, "scaling": "none", "l1": 0.01}, "may stop short"),
    ],
)
def test_the_note_says_when_the_numbers_may_differ(iris, model, says):
    assert says in note(descend(iris.assign(twin=iris["Sepal.Length"]), **model).objective)
    assert says not in note(descend(iris, **LOGISTIC).objective)

"""Both scripts are really run, and must print gdviz's numbers."""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import gdviz

START = [0.3, -0.2, 0.1, 0.5, -1]
SETTINGS = [
    {},
    {"steps": 0, "start": START},
    {"loss": "half_mse", "scaling": "standard_ddof0", "scale_target": True},
    {"loss": "sse", "scaling": "minmax", "scale_target": True, "start": START},
    {"loss": "half_sse", "scaling": "none", "scale_target": True, "degree": 4},
    {"intercept": False, "scale_target": True, "degree": 2},
    {"intercept": False, "scaling": "minmax", "decay": 0.1},
    {"optimizer": "momentum", "momentum": 0.5, "decay": 0.02},
    {"optimizer": "nesterov", "batch_size": 100, "loss": "sse", "seed": 2**31 - 1},
    {"optimizer": "adagrad", "epsilon": 0.1, "batch_size": 171, "loss": "half_mse"},
    {"optimizer": "rmsprop", "smoothing": 0.8},
    {"optimizer": "adam", "momentum": 0.7, "smoothing": 0.95, "batch_size": 32, "decay": 0.01},
    {"batch_size": 1, "steps": 800, "seed": 7},
    {"batch_size": 5000},
    {"learning_rate": 2},
]


@pytest.fixture(params=["python", "r"])
def language(request):
    if request.param == "r":
        request.getfixturevalue("rscript")
    return request.param


@pytest.fixture
def check(language, tmp_path, monkeypatch, capsys):
    """Run the script beside its data.csv, and compare the table that it prints."""
    monkeypatch.chdir(tmp_path)

    def check(run, units="original", data=None, locale="C.UTF-8", round_off=1e-12):
        (tmp_path / "data.csv").write_bytes(data or run.data_csv())
        code = run.code(language, units)
        if language == "python":
            exec(code, {})
            printed = capsys.readouterr().out
        else:
            (tmp_path / "descent.R").write_text(code, encoding="ascii")
            command = ["Rscript", "--default-packages=utils,stats", "descent.R"]
            done = subprocess.run(command, capture_output=True, env={**os.environ, "LC_ALL": locale})
            assert (done.returncode, done.stderr) == (0, b"")
            printed = done.stdout.decode()

        descent = run._descent
        objective, both = descent.objective, [descent.path.answer, descent.path.end]
        measures = [
            [objective.loss(line), *objective.measures(line, objective.units_named(units)).values()]
            for line in both
        ]
        if descent.settings.holdout:
            measures = np.column_stack([measures, objective.holdout_loss(np.array(both))])
        if not objective.has_answer:
            measures[0] = np.full(len(measures[0]), np.nan)
        expected = [*run.coefficients(units=units).to_numpy()[:, :2], *np.transpose(measures)]
        found = np.array([line.split()[-3:-1] for line in printed.splitlines()[2:]], dtype=float)
        assert_allclose(found, expected, rtol=2e-6, atol=round_off)
        return printed

    return check


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_every_setting(check, penguins, settings):
    features = ["bill_length_mm", "species", "bill_depth_mm"]
    check(gdviz.descend(penguins, "body_mass_g", features, **{"steps": 40, **settings}))


def test_the_example_prints_the_digits_of_the_screen(check):
    printed = check(gdviz.example("iris"), "scaled")
    assert "0.8717538" in printed and "Sepal.Length" in printed and "scaled units" in printed


@pytest.mark.parametrize("scaling", ["none", "standard"])
def test_collinear_columns_give_the_answer_nearest_the_start(check, iris, scaling):
    table = iris.assign(inches=iris["Sepal.Length"] / 2.54)
    check(gdviz.descend(table, "Petal.Length", ["Sepal.Length", "inches"], scaling=scaling, start=[1, 2, -3]))


def test_collinear_columns_among_wild_scales(check, iris):
    length, width = iris["Sepal.Length"], iris["Sepal.Width"]
    table = iris.assign(a=length * 200, tiny=width * 1e-9, huge=iris["Petal.Width"] * 1e9, b=length + 1)
    check(gdviz.descend(table, "Petal.Length", ["Sepal.Length", "a", "tiny", "huge", "b"], scaling="none"))
    check(gdviz.descend(table, "Petal.Length", ["Sepal.Length", "a"], intercept=False, start=[1, 0]))


def test_a_constant_column_flags_and_large_whole_numbers(check, iris):
    table = iris.assign(tenth=0.1, wide=iris["Sepal.Width"] > 3, big=(np.arange(150) - 70) * 25_000_000)
    check(gdviz.descend(table, "Petal.Length", ["tenth", "wide", "big"], intercept=False, steps=30))
    check(gdviz.descend(table, "Petal.Length", ["big"], scaling="minmax", degree=3, steps=30))


def test_a_single_term_in_batches_of_one(check, iris):
    check(gdviz.descend(iris, "Petal.Length", ["Sepal.Length"], intercept=False, batch_size=1, steps=200))


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_names_and_levels_stay_text(check, awkward, locale):
    check(gdviz.descend(awkward, "+y", awkward.columns[:-1], steps=20), locale=locale)


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_the_first_column_may_be_guarded_text_after_the_utf8_mark(check, iris, locale):
    table = iris.assign(**{"=größe": pd.Categorical(["7", "007", "1e3"] * 50, ["7", "1e3", "007"])})
    check(gdviz.descend(table, "Petal.Length", ["=größe"], steps=20), locale=locale)


def test_the_whole_original_table_serves_as_well(check, penguins):
    table = penguins.rename(columns={"sex": "=sex"})
    run = gdviz.descend(table, "body_mass_g", ["=sex", "bill_length_mm"], steps=20)
    check(run, data=table.to_csv(index=False).encode())


def test_the_python_script_needs_no_gdviz(iris, tmp_path):
    run = gdviz.example("iris")
    (tmp_path / "data.csv").write_bytes(run.data_csv())
    code = run.code() + "import sys; assert 'gdviz' not in sys.modules"
    assert b"1.858433" in subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)


@pytest.mark.parametrize("name", ["python", "R"])
def test_a_script_holds_only_what_its_run_needs_and_warns_if_slow(name):
    run = gdviz.example("iris").vary(scaling="none")
    code = run.code(name)
    assert len(code.splitlines()) < 60
    assert not any(word in code for word in ["spread", "momentum", "batch", "decay", "svd", "roughly"])
    assert "1 billion steps one by one" in run.vary(steps=10**9).code(name)


@pytest.mark.parametrize(("arguments", "says"), [(["julia"], "“julia”"), (["r", "metric"], "“metric”")])
def test_unknown_choices_are_named(arguments, says):
    with pytest.raises(gdviz.InputError, match=says):
        gdviz.example("iris").code(*arguments)


@pytest.mark.parametrize(
    "older",
    [
        lambda table: table.iloc[:-1],
        lambda table: table.drop(columns="Sepal.Length"),
        lambda table: table.assign(**{"Sepal.Length": table["Sepal.Length"] * 10}),
        lambda table: table.replace({"Petal.Length": {6.9: 6.901}}),
    ],
    ids=["a row fewer", "a column missing", "other units", "one cell"],
)
def test_a_script_stops_beside_another_data_file(language, iris, tmp_path, older):
    older(iris).to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "script").write_text(gdviz.example("iris").code(language))
    command = [sys.executable if language == "python" else "Rscript", "script"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode and not done.stdout and "Export both again" in done.stderr


def test_chinese_names_print_on_a_western_console(iris, tmp_path):
    run = gdviz.descend(iris.rename(columns={"Sepal.Length": "长度"}), "Petal.Length", ["长度"])
    (tmp_path / "data.csv").write_bytes(run.data_csv())
    (tmp_path / "descent.py").write_text(run.code(), encoding="utf-8")
    western = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert b"1.858433" in subprocess.check_output([sys.executable, "descent.py"], cwd=tmp_path, env=western)


MASS = {"target": "body_mass_g", "features": ["bill_depth_mm", "flipper_length_mm", "species"]}
SEX = {"target": "sex", "features": ["bill_depth_mm", "body_mass_g", "island"], "loss": "logistic"}
TWINS = ["bill_depth_mm", "twin", "flipper_length_mm"]
MODELS = [
    {**MASS, "holdout": 0.3, "seed": 5, "scale_target": True, "loss": "half_sse", "batch_size": 50},
    {**MASS, "l2": 40, "loss": "sse", "batch_size": 100, "optimizer": "momentum", "holdout": 0.2},
    {**MASS, "l2": 0.5, "loss": "half_mse", "intercept": False, "scaling": "minmax", "degree": 2},
    {**MASS, "l1": 60, "optimizer": "nesterov", "decay": 0.01},
    {**MASS, "l1": 9000, "l2": 30, "loss": "half_sse", "optimizer": "adam", "batch_size": 64},
    {**MASS, "l1": 1e9, "intercept": False},
    {**MASS, "features": TWINS, "l1": 10, "optimizer": "adagrad"},
    {**MASS, "features": ["rare", "bill_depth_mm"], "holdout": 0.9},
    {**MASS, "features": ["bill_depth_mm", "flipper_length_mm"], "degree": 3, "holdout": 0.985},
    SEX,
    {**SEX, "scaling": "none", "positive": "female", "holdout": 0.25},
    {**SEX, "l2": 0.01, "l1": 0.02, "batch_size": 32, "optimizer": "rmsprop"},
    {**SEX, "features": TWINS, "start": [0.1, 0.2, -0.3, 0]},
    {**SEX, "target": "is_heavy", "features": ["bill_depth_mm"], "l2": 0.1, "intercept": False},
    {**SEX, "target": "species", "positive": "Gentoo", "holdout": 0.2},
]


@pytest.mark.parametrize("model", MODELS)
def test_other_models(check, model):
    table = gdviz.load_dataset("penguins")
    rare = [f"kind {row % 40:02}" if row < 40 else "kind 50" for row in range(len(table))]
    table = table.assign(twin=2 * table["bill_depth_mm"], is_heavy=table["body_mass_g"] > 4000, rare=rare)
    check(gdviz.descend(table, **model, steps=60), round_off=1e-9)


@pytest.mark.parametrize(
    "model",
    [
        {"features": ["Petal.Width"], "positive": "virginica", "degree": 4},
        {"features": ["Sepal.Length"], "positive": "versicolor", "degree": 8, "scaling": "none"},
        {"features": ["Sepal.Length"], "positive": "versicolor", "degree": 10, "l1": 1e-4},
    ],
    ids=str,
)
def test_logistic_polynomials(check, iris, model):
    check(gdviz.descend(iris, "Species", loss="logistic", steps=5, **model))


def test_powers_that_are_collinear_within_round_off(check):
    years = np.arange(1950.0, 2020)
    check(gdviz.descend(years, np.sin(years / 9), degree=7, steps=5), "scaled", round_off=1e-5)


@pytest.mark.parametrize("model", [SEX, {**SEX, "l1": 0.05}, {**MASS, "l1": 60}], ids=str)
def test_a_script_stops_unless_the_answer_that_it_carries_is_the_minimum(language, penguins, model, tmp_path):
    run = gdviz.descend(penguins, **model, steps=0)
    slope = float(run.coefficients(units="scaled")["exact"].iloc[2])
    (tmp_path / "data.csv").write_bytes(run.data_csv())
    (tmp_path / "script").write_text(run.code(language).replace(repr(slope), repr(slope * 1.000001)))
    command = [sys.executable if language == "python" else "Rscript", "script"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode and not done.stdout and "not the minimum" in done.stderr

import codecs
import csv
import io

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal

import gdviz


def read(content):
    return pd.read_csv(io.BytesIO(content), engine="pyarrow")  # which reads every digit


def cells(content):
    """Quoted cells as text, and the others as numbers."""
    text = io.StringIO(content.decode("utf-8-sig"), newline="")
    return [cell for row in csv.reader(text, quoting=csv.QUOTE_NONNUMERIC) for cell in row]


def test_coefficients_keep_every_digit():
    run = gdviz.example("diamonds")
    found = read(run.coefficients_csv(100, "scaled")).set_index("term")
    pd.testing.assert_frame_equal(found, run.coefficients(100, "scaled"), check_exact=True)


def test_a_short_path_has_every_step():
    run = gdviz.example("iris").vary(optimizer="adam", batch_size=16)
    path = read(run.path_csv()).set_index("step")
    assert path.index.tolist() == list(range(1001))
    assert_allclose(path.loc[777], [run.loss(777), *run.coefficients(777)["gd"]], rtol=1e-12)


def test_a_billion_steps_make_a_small_file_that_ends_on_the_last():
    run = gdviz.example("diamonds").vary(steps=10**9)
    path = read(run.path_csv("scaled")).set_index("step")
    assert len(path) < 10_400 and path.index.is_monotonic_increasing and path.index.is_unique
    assert_allclose(path.loc[10**9].iloc[1:], run._theta())


def test_overflow_is_an_empty_cell():
    run = gdviz.example("iris").vary(learning_rate=50)
    assert run.path_csv().endswith(b"\n1000,,,\n") and b"inf" not in run.path_csv()


def test_data_holds_the_chosen_columns_and_the_rows_used(penguins):
    table = penguins.assign(third=penguins["bill_depth_mm"].astype(np.float32) / 3)
    found = read(gdviz.descend(table, "body_mass_g", ["sex", "third"]).data_csv())
    expected = table[["sex", "third", "body_mass_g"]].dropna()
    assert found.columns.tolist() == expected.columns.tolist()
    assert_array_equal(found, expected.astype({"third": float}))


def test_no_text_is_a_formula_and_negative_numbers_stay_numbers(awkward):
    run = gdviz.descend(awkward, "+y", awkward.columns[:-1], steps=3)
    for content in (run.data_csv(), run.coefficients_csv(), run.path_csv()):
        assert content.startswith(codecs.BOM_UTF8)
        texts = [cell for cell in cells(content) if isinstance(cell, str)]
        assert {"'=1+1", "''+a", "'tis", "价格"} <= set(texts)
        assert not any(text.startswith(tuple("=+-@\t\r")) for text in texts)
        assert any(isinstance(cell, float) and cell < 0 for cell in cells(content))


def test_a_logistic_path_on_many_rows_lists_fewer_steps(iris, monkeypatch):
    run = gdviz.descend(iris, "Species", ["Sepal.Length"], loss="logistic", positive="virginica", steps=3000)
    whole = pd.read_csv(io.BytesIO(run.path_csv()), index_col="step")
    monkeypatch.setattr("gdviz.export.tables.MOST_WORK", 100 * 150 * 22)
    fewer = pd.read_csv(io.BytesIO(run.path_csv()), index_col="step")
    assert len(whole) == 3001 and len(fewer) < 400
    assert list(fewer.index[:101]) == list(range(101)) and fewer.index[-1] == 3000
    pd.testing.assert_frame_equal(fewer, whole.loc[fewer.index], rtol=1e-12)

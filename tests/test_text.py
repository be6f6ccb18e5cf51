import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdviz import text


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.87175377, "0.8718"),
        (-10686.3, "-10,686"),
        (2.2147e-5, "2.215e-5"),
        (1.5e12, "1.5e12"),
        (-0.0, "0"),
        (float("nan"), "overflow"),
    ],
)
def test_number(value, shown):
    assert text.number(value) == shown


@given(st.floats(1e-200, 1e200))
def test_numbers_read_back(value):
    assert float(text.exact(value)) == value
    assert float(text.number(value).replace(",", "")) == pytest.approx(value, rel=1e-3, abs=0)
    assert 0.98 * value < float(text.number_below(value).replace(",", "")) <= value * (1 + 1e-10)


def test_lists_and_counts():
    assert [text.listed(list(items)) for items in ("a", "ab", "abcdef")] == [
        "a",
        "a and b",
        "a, b, c and 3 more",
    ]
    assert [text.counted(n, "step") for n in (1, 2000, 1_200_000)] == [
        "1 step",
        "2,000 steps",
        "1.2 million steps",
    ]


def test_a_number_of_any_size_can_be_quoted():
    assert text.quoted(-(10**8000)) == "“-1.00e+8000”"

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gdviz
from gdviz.explain.check.mistakes import ADVICE
from gdviz.explain.identify.programs import correct_programs
from gdviz.explain.identify.search import identify
from tests.explain import programs
from tests.explain.programs import printed, result
from tests.reference import literal_loop, matrices, models, tables

IRIS = {"target": "Petal.Length", "features": ["Sepal.Length"], "scaling": "none"}
IRIS |= {"learning_rate": 0.01, "steps": 300}
PENGUINS = {"target": "body_mass_g", "features": ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]}
PENGUINS |= {"scaling": "minmax", "learning_rate": 0.05, "steps": 80}


@pytest.fixture(params=["iris", "penguins"])
def case(request):
    settings = {"iris": IRIS, "penguins": PENGUINS}[request.param]
    return request.getfixturevalue(request.param).dropna()[::2], settings


def best(table, settings, text, **changes):
    return gdviz.descend(table, **settings | changes).identify(text)[0]


def test_the_same_run_is_right_and_gets_the_verdict(case):
    run = gdviz.descend(case[0], **case[1])
    [match] = run.identify(printed(result(*case)))
    assert (match.causes, match.changes) == ((), {})
    assert match.message == f"Your code is right. {run.diagnosis.message}"


@pytest.mark.parametrize(
    ("program", "causes"),
    [
        ({"loss": "half_mse"}, {"loss"}),
        ({"steps": 7}, {"steps"}),
        ({"steps": 1234}, {"steps"}),
        ({"scaling": "standard"}, {"scaling"}),
        ({"scaling": "standard_ddof0", "convert": False}, {"scaling"}),
        ({"scaling": "minmax", "scale_target": True, "convert": False}, {"scaling"}),
        ({"loss": "half_mse", "scaling": "standard", "convert": False}, {"loss", "scaling"}),
        ({"steps": 55, "scaling": "standard", "scale_target": True}, {"steps", "scaling"}),
    ],
)
def test_other_settings_are_named_and_can_be_applied(case, program, causes):
    match = best(*case, printed(result(*case, **program)))
    assert set(match.causes) == causes
    assert program.items() - {("convert", False)} <= match.changes.items()


@pytest.mark.parametrize(
    ("program", "causes"),
    [
        ({"update": programs.one_by_one}, {"sequential_update"}),
        ({"update": programs.slopes_then_intercept}, {"sequential_update"}),
        ({"update": programs.intercept_never_updated}, {"no_intercept"}),
        ({"update": programs.broadcast}, {"broadcast"}),
        ({"update": programs.broadcast_across}, {"broadcast"}),
        ({"update": programs.one_by_one, "loss": "half_mse"}, {"sequential_update", "loss"}),
        ({"update": programs.broadcast, "loss": "half_mse"}, {"broadcast", "loss"}),
    ],
)
def test_bugs(case, program, causes):
    assert set(best(*case, printed(result(*case, **program))).causes) == causes


@pytest.mark.parametrize(
    ("update", "cause"),
    [
        (programs.broadcast_summed, "broadcast"),
        (programs.uphill, "wrong_sign"),
        (programs.intercept_summed, "summed_intercept"),
    ],
)
def test_bugs_that_would_blow_up_at_a_higher_rate(case, update, cause):
    table, settings = case[0], case[1] | {"learning_rate": 1e-4}
    match = best(table, settings, printed(result(table, settings, update)))
    assert (match.causes, match.changes) == ((cause,), {})


def test_numbers_need_not_be_printed_first(case):
    run, theta = gdviz.descend(case[0], **case[1]), result(*case, loss="half_mse")
    for numbers in (theta, theta.tolist(), theta[:, None], pd.Series(theta)):
        assert run.identify(numbers)[0].causes == ("loss",)


@pytest.mark.parametrize(
    ("ones", "shown", "cause"),
    [
        (0, lambda theta: theta, "no_intercept"),
        (2, lambda theta: theta, "double_intercept"),
        (2, lambda theta: np.roll(theta, -1), "double_intercept"),
        (2, lambda theta: theta[1:], "double_intercept"),
        (2, lambda theta: [theta[0] + theta[1], *theta[2:]], "double_intercept"),
        (1, lambda theta: np.roll(theta, -1), "intercept_last"),
    ],
)
def test_intercepts(case, ones, shown, cause):
    match = best(*case, printed(shown(result(*case, ones=ones, convert=False))))
    assert set(match.causes) - {"scaling"} == {cause}


@pytest.mark.parametrize("slip", [-1, 1])
def test_off_by_one(case, slip):
    steps = case[1]["steps"] + slip
    match = best(*case, printed(result(*case, steps=steps)))
    assert match.changes == {"steps": steps} and "off by one" in match.message


def test_a_bug_may_also_print_the_intercept_last(case):
    theta = result(*case, programs.slopes_then_intercept, loss="half_mse")
    causes = best(*case, printed(np.roll(theta, -1))).causes
    assert set(causes) == {"sequential_update", "loss", "intercept_last"}


def test_numbers_left_in_scaled_units(penguins):
    table = penguins.dropna()
    match = best(table, PENGUINS, printed(result(table, PENGUINS, convert=False)))
    assert (match.causes, match.changes) == (("scaling",), {})
    assert match.message.startswith("Your code is right. Its numbers are still in scaled units.")


def test_ols_is_one_answer_and_not_every_way_to_reach_it(case):
    table, settings = case
    ols = np.linalg.lstsq(*matrices(table, settings["target"], settings["features"], "none"))[0]
    assert [match.causes for match in gdviz.descend(table, **settings).identify(printed(ols))] == [("ols",)]


@pytest.mark.parametrize("digits", [3, 5, 8, 17])
@pytest.mark.parametrize("program", [{}, {"update": programs.one_by_one}, {"loss": "half_mse"}])
def test_a_converged_program_is_right_however_it_got_there(case, program, digits):
    table, settings = case[0], case[1] | {"scaling": "standard", "learning_rate": 0.2, "steps": 600}
    text = printed(result(table, settings, **program), digits)
    [match] = gdviz.descend(table, **settings).identify(text)
    assert match.causes == () and match.message.startswith("Your code is right. Converged.")


@pytest.mark.parametrize(("changes", "decimals"), [({"start": None}, 12), ({"loss": "half_mse"}, 4)])
def test_the_last_digits_of_a_converged_program_are_not_blamed_on_a_bug(changes, decimals):
    run = gdviz.example("iris")
    [match] = identify(
        run._descent, " ".join(f"{value:.{decimals}f}" for value in run.vary(**changes)._theta())
    )
    assert "ols" in match.causes and match.message.startswith("Your code is right")


def test_an_exact_fit_has_no_more_digits_to_give():
    run = gdviz.descend(pd.DataFrame({"x": [0, 1, 2, 4], "y": [1, 3, 5, 9]}), "y", ["x"])
    assert run.identify("[1. 2.]")[0].causes == ()


@pytest.mark.parametrize("show", [str, repr, lambda theta: str(theta.tolist())])
@pytest.mark.parametrize(
    ("update", "causes"), [(programs.correct, set()), (programs.one_by_one, {"sequential_update"})]
)
def test_float32_programs(case, show, update, causes):
    theta = result(*case, update, dtype=np.float32, convert=False)
    assert theta.dtype == np.float32
    assert set(best(*case, show(theta)).causes) - {"scaling"} == causes


@given(tables(), models, st.sampled_from([{}, {"optimizer": "adam"}, {"batch_size": 5}, {"steps": 0}]))
def test_a_run_knows_its_own_numbers_on_awkward_data(table, model, method):
    run = gdviz.descend(table, "y", table.columns[:-1], **{"steps": 30} | model | method)
    assert run.identify(str(run.coefficients()["gd"].tolist()))[0].causes == ()


def test_the_last_digit_counts(iris):
    run = gdviz.descend(iris, **IRIS)
    intercept, slope = result(iris, IRIS)
    assert run.identify(f"{intercept:.4f} {slope:.4f}")[0].causes == ()
    assert run.identify(f"{intercept:.4f} {slope + 2e-4:.4f}") == []


def test_digits_that_fit_two_causes_get_a_request_for_more(iris):
    settings = IRIS | {"learning_rate": 1e-4, "steps": 3000}
    theta = result(iris, settings, programs.one_by_one)
    match = best(iris, settings, printed(theta, 2))
    assert match.causes == ("too_few_digits",) and "a correct program and sequential" in match.message
    assert best(iris, settings, printed(theta)).causes == ("sequential_update",)


def test_one_digit_could_be_chance(iris):
    assert "chance" in best(iris, IRIS, printed(result(iris, IRIS), 1)).message


@pytest.mark.parametrize("digits", [2, 4, 6, 8])
def test_random_numbers_match_nothing(case, digits):
    run, rng = gdviz.descend(case[0], **case[1]), np.random.default_rng(digits)
    for theta in result(*case) * rng.uniform(0, 2, (5, len(run.terms))):
        found = [match.causes for match in run.identify(printed(theta, digits))]
        assert found == [] or (digits < 6 and found == [("too_few_digits",)])


@pytest.mark.parametrize("steps", [3, 77_777, 12_345_678])
@pytest.mark.parametrize("rate", [1e-9, 1.5e-4])  # the second zigzags
def test_any_step_count_is_found(diamonds, rate, steps):
    run = gdviz.descend(diamonds, "price", ["carat", "depth", "x"], scaling="none")
    run = run.vary(learning_rate=rate, steps=10**6)
    theirs = run.vary(steps=steps)
    match = run.identify(printed(theirs._theta(), 12))[0]
    assert match.causes == ("steps",)
    assert match.changes["steps"] == steps


def test_a_diverging_program_is_checked_like_any_other(iris):
    settings = IRIS | {"learning_rate": 0.05, "steps": 40}
    assert "Your code is right. Diverging." in best(iris, settings, printed(result(iris, settings))).message
    assert best(iris, settings, printed(result(iris, settings, steps=23))).changes == {"steps": 23}


def test_overflow(iris):
    expected = best(iris, IRIS, "[nan nan]", learning_rate=1)
    assert expected.causes == () and "so does a correct one" in expected.message
    surprising = best(iris, IRIS, "[1] -Inf NaN")
    assert surprising.causes == ("overflow",) and "summed over the rows" in surprising.message


def test_a_chosen_start_and_no_intercept(iris):
    X, y = matrices(iris, "Petal.Length", ["Sepal.Length"], "none", intercept=False)
    text = printed(literal_loop(X, y, 0.001, 20, start=[2]))
    match = best(iris, IRIS, text, learning_rate=0.001, steps=20, start=[1, 2])
    assert match.changes == {"intercept": False, "start": (2,)}
    assert best(iris, IRIS, text, learning_rate=0.001, steps=20, **match.changes).causes == ()


@pytest.mark.parametrize("text", ["1.234567", "1.234567 2.345678 3.456789", "1 2 3 4 5"])
def test_a_wrong_count_is_explained(iris, text):
    with pytest.raises(gdviz.InputError, match="has 2 coefficients: “intercept” and “Sepal"):
        best(iris, IRIS, text)


def test_a_table_of_coefficients_points_to_broadcasting(iris):
    with pytest.raises(gdviz.InputError, match=r"\(n, 1\) and \(n,\)"):
        best(iris, IRIS, repr(np.full((2, len(iris)), 0.5)))


def with_momentum(gradient):
    velocity = 0

    def update(X, y, theta, rate):
        nonlocal velocity
        velocity = 0.9 * velocity + theta - gradient(X, y, theta.copy(), rate)
        return theta - velocity

    return update


@pytest.mark.parametrize(
    ("gradient", "program", "causes"),
    [
        (programs.correct, {}, set()),
        (programs.correct, {"loss": "half_mse"}, {"loss"}),
        (programs.correct, {"steps": 31}, {"steps"}),
    ],
)
def test_methods_that_loop(case, gradient, program, causes):
    table, settings = case[0], case[1] | {"steps": 50, "optimizer": "momentum"}
    theta = result(table, settings, with_momentum(gradient), convert=False, **program)
    assert set(best(table, settings, printed(theta)).causes) - {"scaling"} == causes


def test_a_bug_beside_another_method_or_step_count_is_left_to_check(case):
    table, settings = case[0], case[1] | {"steps": 50, "optimizer": "momentum"}
    theta = result(table, settings, with_momentum(programs.broadcast))
    assert gdviz.descend(table, **settings).identify(printed(theta)) == []
    theta = result(*case, programs.one_by_one, steps=500)
    assert gdviz.descend(table, **case[1]).identify(printed(theta)) == []


def test_a_match_carries_its_verdict(case):
    texts = [printed(result(*case, **program)) for program in [{"steps": 7}, {"update": programs.broadcast}]]
    assert [best(*case, text).verdict for text in [*texts, "nan nan"]] == ["correct", "bug", "unclear"]


def test_long_loops_try_only_the_simplest_programs(iris, monkeypatch):
    monkeypatch.setattr("gdviz.explain.identify.programs.LOOP_SECONDS", 0.01)
    programs = correct_programs(gdviz.descend(iris, **IRIS, optimizer="adam")._descent)
    assert [len(program.causes) for program in programs] == [0, 1, 1, 1]


@pytest.mark.parametrize(
    ("update", "cause"),
    [
        (programs.correct, "loss"),
        (programs.one_by_one, "sequential_update"),
        (programs.broadcast, "broadcast"),
    ],
)
def test_a_raw_loop_from_zero_is_found_whatever_the_page_is_set_to(iris, update, cause):
    text = printed(result(iris, IRIS, update, loss="half_mse"))
    match = best(iris, IRIS, text, scaling="standard", start=[-1, 2])
    assert cause in match.causes and ("Your code is right" in match.message) == (cause == "loss")


@pytest.mark.parametrize("decimals", [3, 4, 6])
def test_a_correct_loop_from_a_random_start_is_never_blamed(iris, decimals):
    run = gdviz.descend(iris, **IRIS)
    for start in np.random.default_rng(decimals).normal(size=(4, 2)):
        matches = run.identify(" ".join(f"{value:.{decimals}f}" for value in run.vary(start=start)._theta()))
        assert not any(ADVICE.keys() & match.causes for match in matches)


def test_overflow_picks_no_cause(iris):
    message = best(iris, IRIS, "[nan nan]", scaling="minmax", learning_rate=0.001).message
    assert "a summed gradient on unscaled features" in message
    assert best(iris, IRIS, "-inf " * 10).causes == ("overflow",)


def test_the_rows_are_never_read_again(iris):
    run = gdviz.descend(iris, **IRIS)
    run._descent.design.columns = run._descent.design.y = None
    assert run.identify("1.234567 7.654321") == []


def test_few_digits_convict_nobody_and_one_step_off_comes_before_another_scaling(iris):
    run = gdviz.descend(iris, "Petal.Length", ["Sepal.Length"], learning_rate=0.001, steps=100)
    assert run.vary(scaling="none").identify("0.16 0.64")[0].verdict == "unclear"  # from another start
    assert run.identify("-1.29 0.34")[0].changes == {"steps": 101}


def test_a_bug_and_a_correct_program_with_the_very_same_numbers(iris):
    settings = IRIS | {"scaling": "standard", "learning_rate": 0.001, "steps": 100}
    match = best(iris, settings, printed(result(iris, settings, programs.intercept_summed), 12))
    assert match.verdict == "unclear" and "summed intercept" in match.message

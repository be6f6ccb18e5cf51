"""The equations behind the explanations, in TeX, with a run's numbers in them and none of its names."""

from gdviz.descent import Descent
from gdviz.text import number, rounded_down


def tex(value: float) -> str:
    mantissa, _, exponent = number(value).replace(",", "{,}").partition("e")
    if not mantissa[-1].isdigit():
        return r"\infty"
    return mantissa + (rf" \times 10^{{{exponent}}}" if exponent else "")


def _factor(descent: Descent, numerator: int, rows: int) -> str:
    """The loss's own constant, times 1 for the loss itself or 2 for its gradient."""
    above, below = descent.objective.convention.fraction(numerator, tex(rows))
    if below:
        return rf"\frac{{{above}}}{{" + r" \cdot ".join(below) + "}"
    return "" if above == 1 else str(above)


def loss(descent: Descent) -> list[str]:
    objective, penalty = descent.objective, descent.objective.penalty
    formula = rf"{_factor(descent, 1, descent.design.rows)} \lVert X\theta - y \rVert^2"
    if descent.design.classes:
        formula = rf"-{_factor(descent, 2, descent.design.rows)} \sum [y \log p + (1 - y) \log(1 - p)]"
    if penalty.l2:
        formula += rf" + {tex(penalty.l2)} \sum w^2"
    if penalty.l1:
        formula += rf" + {tex(penalty.l1)} \sum \lvert w \rvert"
    equations = [rf"L(\theta) = {formula}"]
    if descent.design.classes:
        equations.append(r"p = \sigma(X\theta) = 1 / (1 + e^{-X\theta})")
    if penalty:
        equations.append(r"w = \theta \text{ with 0 for any intercept}")
    least = (
        rf"L(\theta_\text{{{'OLS' if objective.is_ols else 'exact'}}})" if objective.has_answer else r"\inf L"
    )
    ours = tex(float(objective.loss(descent.path.end)))
    return [
        *equations,
        rf"L(\theta_{{{descent.steps}}}) = {ours} \qquad {least} = {tex(objective.least_loss)}",
    ]


def gradient(descent: Descent) -> str:
    size, penalty = descent.method.batch_size, descent.objective.penalty
    X, y = ("X_b", "y_b") if size else ("X", "y")
    predictions = rf"{X} \theta" if size else r"X\theta"
    if descent.design.classes:
        predictions = rf"\sigma({predictions})"
    formula = rf"{_factor(descent, 2, size or descent.design.rows)} {X}^\top ({predictions} - {y})"
    if penalty.l2:
        formula += rf" + {tex(2 * penalty.l2 * descent.objective.batch_share(size))} \, w"
    if size:
        return rf"g = {formula} \quad \text{{on the rows of a full batch }} b"
    if penalty.l1:
        return rf"g = {formula} \quad \text{{without the l1 penalty, which has its own step}}"
    return rf"g = \nabla L(\theta) = {formula}"


def valley(descent: Descent) -> list[str]:
    steepest, flattest = descent.objective.curvatures[[0, -1]]
    weights = r"\operatorname{diag}(p(1 - p)) " if descent.design.classes else ""
    hessian = rf"{_factor(descent, 2, descent.design.rows)} X^\top {weights}X"
    if descent.settings.l2:
        hessian += rf" + {tex(2 * descent.settings.l2)} \, I_w"
    if descent.design.classes:
        hessian += r" \text{ at the answer}" if descent.objective.has_answer else r" \text{ at zero}"
    equations = [
        rf"\text{{curvatures }} \lambda = \text{{eigenvalues of }} {hessian}",
        rf"\kappa = \frac{{\lambda_{{\max}}}}{{\lambda_{{\min}}}}"
        rf" = \frac{{{tex(steepest)}}}{{{tex(flattest)}}} = {tex(steepest / flattest)}",
    ]
    if descent.max_rate:
        bound = rf"\frac{{{descent.method.optimizer.limit_tex}}}{{\lambda_{{\max}}}}"
        equations.append(rf"\text{{stable if rate }} \eta < {bound} = {tex(rounded_down(descent.max_rate))}")
    elif descent.safe_rate:
        bound = rf"\frac{{2}}{{{tex(descent.objective.steepest_anywhere)}}}"
        equations.append(
            rf"\text{{every step descends if }} \eta < {bound} = {tex(rounded_down(descent.safe_rate))}"
        )
    if descent.method.is_plain and descent.objective.is_quadratic:
        rate, closed = descent.method.rate, 1 - descent.path.shares_left()[-1]
        equations += [
            r"\text{share closed after } k \text{ steps} = 1 - (1 - \eta\lambda)^k",
            rf"1 - (1 - {tex(rate)} \cdot {tex(flattest)})^{{{descent.steps}}} = {tex(closed)}",
        ]
    return equations

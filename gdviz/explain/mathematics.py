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
    ours, least = descent.objective.loss(descent.path.end), descent.objective.loss(descent.path.exact)
    return [
        rf"L(\theta) = {_factor(descent, 1, descent.design.rows)} \lVert X\theta - y \rVert^2",
        rf"L(\theta_{{{descent.steps}}}) = {tex(float(ours))} \qquad "
        rf"L(\theta_\text{{OLS}}) = {tex(float(least))}",
    ]


def gradient(descent: Descent) -> str:
    if descent.method.batch_size:
        factor = _factor(descent, 2, descent.method.batch_size)
        return rf"g = {factor} X_b^\top (X_b \theta - y_b) \quad \text{{on the rows of a full batch }} b"
    return rf"g = \nabla L(\theta) = {_factor(descent, 2, descent.design.rows)} X^\top (X\theta - y)"


def valley(descent: Descent) -> list[str]:
    steepest, flattest = descent.objective.curvatures[[0, -1]]
    hessian = rf"{_factor(descent, 2, descent.design.rows)} X^\top X"
    equations = [
        rf"\text{{curvatures }} \lambda = \text{{eigenvalues of }} {hessian}",
        rf"\kappa = \frac{{\lambda_{{\max}}}}{{\lambda_{{\min}}}}"
        rf" = \frac{{{tex(steepest)}}}{{{tex(flattest)}}} = {tex(steepest / flattest)}",
    ]
    if descent.max_rate:
        bound = rf"\frac{{{descent.method.optimizer.limit_tex}}}{{\lambda_{{\max}}}}"
        equations.append(rf"\text{{stable if rate }} \eta < {bound} = {tex(rounded_down(descent.max_rate))}")
    if descent.method.is_plain:
        rate, closed = descent.method.rate, 1 - descent.path.shares_left()[-1]
        equations += [
            r"\text{share closed after } k \text{ steps} = 1 - (1 - \eta\lambda)^k",
            rf"1 - (1 - {tex(rate)} \cdot {tex(flattest)})^{{{descent.steps}}} = {tex(closed)}",
        ]
    return equations

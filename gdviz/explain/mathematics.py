"""The equations behind the explanations, in TeX, with a run's numbers in them and none of its names."""

from gdviz.core import rates
from gdviz.core.objective import Objective
from gdviz.core.path import Path
from gdviz.text import number, rounded_down


def tex(value: float) -> str:
    mantissa, _, exponent = number(value).replace(",", "{,}").partition("e")
    if not mantissa[-1].isdigit():
        return r"\infty"
    return mantissa + (rf" \times 10^{{{exponent}}}" if exponent else "")


def loss(path: Path) -> list[str]:
    objective = path.objective
    function, penalty = objective.loss_function, objective.penalty
    formula = function.value_tex(tex(objective.rows))
    if penalty.l2:
        formula += rf" + {tex(penalty.l2)} \sum w^2"
    if penalty.l1:
        formula += rf" + {tex(penalty.l1)} \sum \lvert w \rvert"
    equations = [rf"L(\theta) = {formula}", *function.definitions_tex]
    if penalty:
        equations.append(r"w = \theta \text{ with 0 for any intercept}")
    least = (
        rf"L(\theta_\text{{{'OLS' if objective.is_ols else 'exact'}}})" if objective.has_answer else r"\inf L"
    )
    ours = tex(float(objective.loss(path.end)))
    return [
        *equations,
        rf"L(\theta_{{{path.steps}}}) = {ours} \qquad {least} = {tex(objective.least_loss)}",
    ]


def gradient(objective: Objective, batch_size: int | None) -> str:
    function, penalty = objective.loss_function, objective.penalty
    X, scores, y = ("X_b", r"X_b \theta", "y_b") if batch_size else ("X", r"X\theta", "y")
    factor = function.factor.tex(tex(batch_size or objective.rows))
    formula = rf"{factor} {X}^\top {function.derivative_tex(scores, y)}"
    if penalty.l2:
        formula += rf" + {tex(2 * penalty.l2 * objective.batch_share(batch_size))} \, w"
    if batch_size:
        return rf"g = {formula} \quad \text{{on the rows of a full batch }} b"
    if penalty.l1:
        return rf"g = {formula} \quad \text{{without the l1 penalty, which has its own step}}"
    return rf"g = \nabla L(\theta) = {formula}"


def valley(path: Path) -> list[str]:
    objective, method = path.objective, path.method
    steepest, flattest = objective.curvatures[[0, -1]]
    equations = [
        rf"\text{{curvatures }} \lambda = \text{{eigenvalues of }} {_hessian(objective)}",
        rf"\kappa = \frac{{\lambda_{{\max}}}}{{\lambda_{{\min}}}}"
        rf" = \frac{{{tex(steepest)}}}{{{tex(flattest)}}} = {tex(steepest / flattest)}",
    ]
    if limit := rates.stable_limit(objective, method):
        bound = rf"\frac{{{method.optimizer.limit_tex}}}{{\lambda_{{\max}}}}"
        equations.append(rf"\text{{stable if rate }} \eta < {bound} = {tex(rounded_down(limit))}")
    elif limit := rates.safe_limit(objective, method):
        bound = rf"\frac{{2}}{{{tex(objective.steepest_anywhere)}}}"
        equations.append(rf"\text{{every step descends if }} \eta < {bound} = {tex(rounded_down(limit))}")
    if method.is_plain and objective.is_quadratic:
        closed = 1 - path.shares_left()[-1]
        equations += [
            r"\text{share closed after } k \text{ steps} = 1 - (1 - \eta\lambda)^k",
            rf"1 - (1 - {tex(method.rate)} \cdot {tex(flattest)})^{{{path.steps}}} = {tex(closed)}",
        ]
    return equations


def _hessian(objective: Objective) -> str:
    function = objective.loss_function
    hessian = rf"{function.factor.tex(tex(objective.rows))} X^\top {function.curvature_tex}X"
    if objective.penalty.l2:
        hessian += rf" + {tex(2 * objective.penalty.l2)} \, I_w"
    if not function.is_quadratic:
        hessian += r" \text{ at the answer}" if objective.has_answer else r" \text{ at zero}"
    return hessian

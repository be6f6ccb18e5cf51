"""The losses. A class here is all that gdviz knows of one, and `core/loss.py` says what it must hold."""

from gdviz.core.factor import Factor
from gdviz.core.loss import Loss
from gdviz.losses.logistic import Logistic
from gdviz.losses.squared_error import SquaredError

MSE = SquaredError("mse", "MSE", Factor(2))
LOGISTIC = Logistic("logistic", "log loss", Factor(1))

LOSSES: dict[str, Loss] = {
    loss.name: loss
    for loss in [
        MSE,
        SquaredError("half_mse", "half MSE", Factor(1)),
        SquaredError("sse", "SSE", Factor(2, is_averaged=False)),
        SquaredError("half_sse", "half SSE", Factor(1, is_averaged=False)),
        LOGISTIC,
    ]
}

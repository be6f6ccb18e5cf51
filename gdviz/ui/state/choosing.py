"""Choosing a dataset, a target or a loss. Each may call for other changes, which are announced."""

from dataclasses import replace

from gdviz.course.experiment import UPLOAD
from gdviz.losses import LOSSES
from gdviz.text import quoted
from gdviz.ui.state.class_targets import classes_of, suited_to_target
from gdviz.ui.state.session import Session


def choose_dataset(session: Session, name: str) -> None:
    board, own_work = session.board, session.own_data.work
    if name == UPLOAD and own_work.latest:
        session.open(own_work.latest)
        return
    if board.experiment.settings.start and not session.course.is_showpiece(
        board.experiment
    ):  # see `carried_over`
        board.notices.append("The start was for other data, so it is now all zeros.")
    board.experiment = replace(board.experiment, dataset=name, reading={}, content="", example=None)
    dataset = session.course.datasets[name]
    board.change(target=dataset.target, features=dataset.features, start=None)
    _suit_target(session)


def choose_target(session: Session, target: str) -> None:
    """A feature that becomes the target swaps places with it."""
    settings = session.experiment.settings
    swapped = (settings.target if feature == target else feature for feature in settings.features)
    session.board.change(target=target, features=tuple(swapped))
    _suit_target(session)


def choose_loss(session: Session, loss: str) -> None:
    """A loss that the target cannot have stays as chosen, and the page says why there is no run."""
    board, settings = session.board, session.experiment.settings
    is_for_classes = LOSSES[loss].predicts_classes
    if not is_for_classes and settings.positive is not None:
        board.notices.append(
            f"Only the logistic loss has a positive class, so {quoted(settings.positive)} is cleared."
        )
        board.change(positive=None)
    board.change(loss=loss)
    if is_for_classes and classes_of(session.source, settings.target):
        _suit_target(session)


def _suit_target(session: Session) -> None:
    settings, notices = suited_to_target(session.experiment.settings, session.source)
    session.board.experiment = replace(session.experiment, settings=settings)
    session.notices += notices

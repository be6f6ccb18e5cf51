"""Choosing a dataset, a target or a loss. Each may call for other changes, which are announced."""

from dataclasses import replace
from typing import Protocol

from gdviz import limits
from gdviz.board.board import Board
from gdviz.losses import LOGISTIC, LOSSES, MSE
from gdviz.settings import Settings
from gdviz.text import quoted


class Table(Protocol):
    columns: list[str]
    numeric_columns: list[str]

    def classes_of(self, name: str, /) -> tuple[str, ...]:
        """In sorted order. Empty, if the column has one value or many."""


def possible_targets(table: Table) -> list[str]:
    numeric = set(table.numeric_columns)
    return [name for name in table.columns if name in numeric or table.classes_of(name)]


def choose_dataset(board: Board, table: Table, name: str) -> None:
    """`table` is the new one."""
    if board.experiment.settings.start and not board.course.is_showpiece(
        board.experiment
    ):  # see `carried_over`
        board.notices.append("The start was for other data, so it is now all zeros.")
    board.experiment = replace(board.experiment, dataset=name, reading={}, content="", example=None)
    dataset = board.course.datasets[name]
    board.change(target=dataset.target, features=dataset.features, start=None)
    _suit_target(board, table)


def choose_target(board: Board, table: Table, target: str) -> None:
    """A feature that becomes the target swaps places with it."""
    settings = board.experiment.settings
    swapped = (settings.target if feature == target else feature for feature in settings.features)
    board.change(target=target, features=tuple(swapped))
    _suit_target(board, table)


def choose_loss(board: Board, table: Table, loss: str) -> None:
    """A loss that the target cannot have stays as chosen, and the run then says why there is none."""
    settings, is_for_classes = board.experiment.settings, LOSSES[loss].predicts_classes
    if not is_for_classes and settings.positive is not None:
        board.notices.append(
            f"Only the logistic loss has a positive class, so {quoted(settings.positive)} is cleared."
        )
        board.change(positive=None)
    board.change(loss=loss)
    if is_for_classes and table.classes_of(settings.target):
        _suit_target(board, table)


def _suit_target(board: Board, table: Table) -> None:
    settings, notices = suited_to_target(board.experiment.settings, table)
    board.experiment = replace(board.experiment, settings=settings)
    board.notices += notices


def suited_to_target(settings: Settings, table: Table) -> tuple[Settings, list[str]]:
    """With a loss and a positive class that its target can have, and a notice for each that changed."""
    classes, target, notices = table.classes_of(settings.target), quoted(settings.target), []
    if settings.predicts_classes and not classes:
        notice = f"{target} does not have 2 to {limits.MOST_CLASSES} classes, so the loss is now MSE."
        return replace(settings, loss=MSE.name, positive=None), [notice]
    if not settings.predicts_classes and classes and settings.target not in table.numeric_columns:
        settings = replace(settings, loss=LOGISTIC.name)
        notices.append(f"{target} holds classes, so this is now logistic regression.")
    if settings.predicts_classes and settings.positive not in classes:
        positive = classes[0] if len(classes) > 2 else None
        if positive != settings.positive:
            notices.append(
                f"The positive class is {quoted(positive or classes[1])}. Choose another under Model."
            )
        settings = replace(settings, positive=positive)
    return settings, notices

"""Reading a log that a program printed. The text is only ever searched, never run."""

import re
from collections import defaultdict

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.explain.check.pasted import DECORATION, LOSS_WORDS, OTHER_WORDS, tidied

NUMBER = r"[-+]?(?:(?:\d++\.?+\d*+|\.\d++)(?:e[-+]?\d++)?+|nan\b|inf\b)"
TOKEN = re.compile(rf"(?<![\w.])({NUMBER})(?! *[:=])|(\w[\w^]*+)", re.I)  # a number, or else a label
LOSS, OTHER = (re.compile(rf"(?:\w+_)?(?:{'|'.join(words)})s?", re.I) for words in (LOSS_WORDS, OTHER_WORDS))


def read_log(text: str) -> tuple[Floats, Floats]:
    """The columns that may be coefficients, and those that are called a loss. Counters are left out."""
    text = re.sub(r"\b(?:np\.float\d+|tensor|array)\b", " ", DECORATION.sub(" ", tidied(text)))
    if len(re.findall(r"(?m)^(?=\S).*\[", text)) > 2:  # an array may go on over several lines
        text = re.sub(r"\n +", " ", text)
    kinds: defaultdict[tuple[str, ...], list[list[float]]] = defaultdict(list)  # lines, by their labels
    header: list[str] = []
    for tokens in map(TOKEN.findall, text.splitlines()):
        words = ["", *("" if word.isdigit() else word for _, word in tokens)]
        if labelled := [(words[at], float(number)) for at, (number, _) in enumerate(tokens) if number]:
            kinds[tuple(label for label, _ in labelled)].append([number for _, number in labelled])
        elif tokens and not kinds:
            header = words
    most = max([4, *map(len, kinds.values())])
    usual = {labels: rows for labels, rows in kinds.items() if len(rows) >= most - 1}
    coefficients, losses, count = [], [], min(map(len, usual.values()), default=0)
    for labels, rows in usual.items():
        names = labels if any(labels) else [*labels, *header][-len(labels) :]
        for name, column in zip(names, np.transpose(rows[-count:]), strict=True):
            is_counter = 0 < column.max() < 1e9 and (column == np.sort(column.round())).all()
            if LOSS.fullmatch(name):
                losses.append(column)
            elif not is_counter and not OTHER.fullmatch(name):
                coefficients.append(column)
    return np.reshape(coefficients, (len(coefficients), count)).T, np.reshape(losses, (len(losses), count)).T

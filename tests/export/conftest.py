import numpy as np
import pandas as pd
import pytest

from tests.reference import AWKWARD_NAMES

NAMES = [
    *AWKWARD_NAMES,
    "two\nlines",
    "cr\r\nlf",
    "\ttab",
    "-1",
    "'+a",
    "'tis",
    "{0}",
    " pad ",
    "NA",
    "😀",
    "",
]
LEVELS = [*NAMES, "007", "7", "b", "B", "@x", "a,b", "# no", 'back\\"', "nan", "TRUE"]


@pytest.fixture(scope="session")
def awkward():
    """Numeric columns with awkward names, a text column "@kind" with awkward levels, and a target "+y"."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(4 * len(LEVELS), len(NAMES))), columns=NAMES)
    return table.assign(**{"@kind": LEVELS * 4, "+y": table.sum(axis=1) + rng.normal(size=len(table))})

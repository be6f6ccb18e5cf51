"""Random tables of any size."""

import numpy as np
import pandas as pd

SHAPES = [(20, 1), (100_000, 20), (100_000, 200), (1_000_000, 1), (1_000_000, 20)]  # rows, features


def random_table(rows: int, features: int, seed: int = 0) -> pd.DataFrame:
    """Correlated features x0, x1, ... on assorted scales, and a noisy target y."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, features)) + 0.7 * rng.normal(size=(rows, 1))
    y = X @ rng.normal(size=features) + rng.normal(size=rows)
    X = (X + rng.uniform(0, 10, features)) * 10 ** rng.uniform(-1, 3, features)
    return pd.DataFrame(X).add_prefix("x").assign(y=y)


def csv_bytes(table: pd.DataFrame) -> bytes:
    return table.to_csv(index=False, float_format="%.6g").encode()

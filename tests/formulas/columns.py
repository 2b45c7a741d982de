"""A small table, and the two ways to compute a formula over one."""

import warnings

import numpy as np
import pandas as pd

from pgm_explorer.formulas import PANDAS_HELPERS, Values, parse

NAN = np.nan
TABLE = {
    "x": Values(np.array([1, 2, NAN, 5])),
    "y": Values(np.array([0, -3, 4, NAN])),
    "Passenger Id": Values(np.array([1, 2, 3, 4])),
    "Sepal.Length": Values(np.array([0.5, 1.5, 2.5, -0.25])),
    "blood-pressure": Values(np.array([80, 0, np.inf, 70])),
    "µ": Values(np.array([3_000_000_000, 4_000_000_000, 0, 1])),
    "port": Values(np.array([0, 1, 2, NAN]), ("Cobh", "Southampton", "", "Cherbourg")),
    "class": Values(np.array([1, 1, 0, 0]), ("Southampton", "Cobh")),
    "empty": Values(np.full(4, NAN)),
}
HELPERS = {"np": np, "pd": pd}
exec(PANDAS_HELPERS, HELPERS)


def plain(values):
    """Return a column as a list of numbers or text, with None for a missing value."""
    numbers, levels = values
    return [None if np.isnan(n) else levels[int(n)] if levels else n for n in numbers.tolist()]


def evaluated(text, table=TABLE, training=None):
    formula, n_rows = parse(text), len(next(iter(table.values())).numbers)
    summaries = formula.summaries((training or table).get, table)
    return plain(formula.evaluate(table.get, n_rows, summaries, table))


def frame_of(table):
    columns = {name: plain(v) if v.levels else v.numbers for name, v in table.items()}
    return pd.DataFrame(columns).rename(index=lambda row: 10 - row)


FRAME = frame_of(TABLE)


def through_pandas(text, frame=FRAME, training=FRAME):
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        code = parse(text).as_pandas("data", "train")
        series = eval(code, HELPERS | {"data": frame, "train": training})
    assert series.index.equals(frame.index)
    return [None if pd.isna(value) else value for value in series]

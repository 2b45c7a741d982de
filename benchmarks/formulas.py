"""Print the median seconds that formulas take over a million rows, summaries included."""

import json
import statistics
import timeit

import numpy as np

from pgm_explorer.formulas import Values, parse

ROWS = 1_000_000
FORMULAS = (
    "x > median(x)",
    "sqrt(x) / y^2",
    "port == 'S' and not id % 3 == 0",
    "where(ln(x) > mean(y) + sd(y), 'high', 'low')",
)


def seconds(text: str, table: dict[str, Values]) -> float:
    def compute() -> None:
        formula = parse(text)
        formula.evaluate(table.get, ROWS, formula.summaries(table.get))

    return statistics.median(timeit.repeat(compute, number=1, repeat=7))


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    table = {
        "x": Values(np.where(rng.random(ROWS) < 0.1, np.nan, rng.lognormal(size=ROWS))),
        "y": Values(rng.normal(size=ROWS)),
        "id": Values(np.arange(ROWS, dtype=float)),
        "port": Values(rng.integers(4, size=ROWS).astype(float), ("C", "Q", "S", "")),
    }
    print(json.dumps({text: seconds(text, table) for text in FORMULAS}))

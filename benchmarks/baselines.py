"""What today's tools take for the same work."""

import io
import json
import sys
import time
from typing import Any

import numpy as np
from data import overlapping_classes


def models() -> list[Any]:
    from sklearn.discriminant_analysis import (
        LinearDiscriminantAnalysis,
        QuadraticDiscriminantAnalysis,
    )
    from sklearn.naive_bayes import GaussianNB

    return [LinearDiscriminantAnalysis(), QuadraticDiscriminantAnalysis(), GaussianNB()]


def redraw() -> dict[str, float]:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from sklearn.inspection import DecisionBoundaryDisplay

    values, labels = overlapping_classes(300, 3)
    canvas = FigureCanvasAgg(Figure((13.5, 4.5), dpi=100))
    panes = list(zip(models(), canvas.figure.subplots(1, 3), strict=True))
    wall, cpu = [], []
    for _ in range(15):
        values[0] -= 0.02
        start, used = time.perf_counter(), time.process_time()
        for model, axes in panes:
            axes.clear()
            DecisionBoundaryDisplay.from_estimator(
                model.fit(values, labels),
                values,
                response_method="predict_proba",
                plot_method="pcolormesh",
                ax=axes,
            )
            axes.scatter(*values.T, c=labels)
        canvas.draw()
        wall.append(time.perf_counter() - start)
        time.sleep(0.035)
        cpu.append(time.process_time() - used)
    return {"median": 1000 * float(np.median(wall[3:])), "cpu": 1000 * float(np.mean(cpu[3:]))}


def write(path: str, rows: str, columns: str) -> None:
    import pandas as pd

    values, labels = overlapping_classes(int(rows), 3)
    kinds = np.array(["ash", "elm", "oak"])[labels]
    noise = np.random.default_rng(0).normal(size=(int(columns) - 2, int(rows)))
    others = {f"x{j}": column for j, column in enumerate(noise)}
    frame = pd.DataFrame({"width": values[:, 0], "height": values[:, 1], **others, "kind": kinds})
    frame.to_csv(path, index=False, float_format="%.6f")


def fit(path: str) -> list[float]:
    import pandas as pd

    frame = pd.read_csv(path)
    # Classes as integers, which is scikit-learn's fast case.
    values, labels = frame[["width", "height"]].to_numpy(), pd.factorize(frame["kind"])[0]
    return [model.fit(values, labels).score(values, labels) for model in models()]


def write_debtors(path: str) -> None:
    """Write a table with the size, classes and ranges of Default.csv from the textbook ISLR."""
    import pandas as pd

    rng = np.random.default_rng(0)
    defaults, students = np.arange(10_000) % 30 == 0, rng.random(10_000) < 0.3
    columns = {
        "default": np.where(defaults, "Yes", "No"),
        "student": np.where(students, "Yes", "No"),
        "balance": np.where(defaults, rng.normal(1750, 340, 10_000), rng.normal(800, 460, 10_000)),
        "income": np.where(students, rng.normal(18, 4.5, 10_000), rng.normal(40, 10, 10_000))
        * 1000,
    }
    pd.DataFrame(columns).assign(balance=columns["balance"].clip(0)).to_csv(path, index=False)


def svg_size(path: str) -> int:
    """Return the bytes in an SVG of three scatter plots of the debtors, with nothing else."""
    import pandas as pd
    from matplotlib.figure import Figure

    figure, stream = Figure((13.5, 4.5)), io.BytesIO()
    for axes in figure.subplots(1, 3):
        for _, rows in pd.read_csv(path).groupby("default"):
            axes.scatter(rows["balance"], rows["income"])
    figure.savefig(stream, format="svg")
    return stream.tell()


if __name__ == "__main__":
    jobs: dict[str, Any] = {
        job.__name__: job for job in (redraw, write, fit, write_debtors, svg_size)
    }
    print(json.dumps(jobs[sys.argv[1]](*sys.argv[2:])))

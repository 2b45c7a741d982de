"""What today's tools take for the same work."""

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


if __name__ == "__main__":
    jobs: dict[str, Any] = {"redraw": redraw, "write": write, "fit": fit}
    print(json.dumps(jobs[sys.argv[1]](*sys.argv[2:])))

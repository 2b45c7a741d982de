"""The benchmark. docs/performance.md describes the method and holds the figures.

    python benchmarks/run.py [SECTION ...]

Without a section it runs `summary`, which takes about five minutes.
It needs a display of at least 3200 × 1800, and the `test` extra for the baselines.
Every measurement runs in a process of its own.
"""

import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from words import report

HERE = Path(__file__).resolve().parent
SIZES = (100_000, 1_000_000, 5_000_000)
KINDS = ("one-feature", "bands", "cells", "surface", "projection", "whitened")
# The window's commands that open each of the tabs' views.
TABS = (
    *("equations-estimates", "equations-boundary", "view-rule", "view-slice"),
    *("view-confusion", "view-roc", "experiment-sample", "experiment-truth", "experiment-variance"),
)
# The points, classes, gesture and screen of each drag on the web page.
WEB_DRAGS = (
    *((300, 3, "point", screen) for screen in ("desktop", "dense", "phone")),
    *((300, 3, "mean", "desktop"), (300, 10, "point", "desktop"), (300, 32, "point", "desktop")),
    *((10_000, 3, "point", "desktop"), (1_000_000, 3, "mean", "desktop")),
)


def measure(script: str, *arguments: object, ratio: int = 1) -> Any:
    command = [sys.executable, HERE / script, *map(str, arguments)]
    return json.loads(
        subprocess.check_output(command, env=os.environ | {"QT_SCALE_FACTOR": str(ratio)})
    )


def frames(
    name: str, gesture: str, points: int, classes: int = 3, command: str = "", rounds: int = 1
) -> None:
    """Measure a gesture, and the baseline beside each run, since a machine's speed drifts."""
    runs = []
    for _ in range(rounds):
        baseline = measure("baselines.py", "redraw")
        result = measure("frames.py", gesture, points, classes, command)
        runs.append((baseline["median"] / result["median"], baseline, result))
    runs.sort(key=lambda run: run[0])
    ratio, baseline, result = runs[rounds // 2]
    print(
        f"{name:40}{result['median']:6.1f} ms median {result['p99']:6.1f} ms p99 "
        f"{result['cpu']:6.1f} ms CPU {result['peak']:4.0f} MB | baseline "
        f"{baseline['median']:4.0f} ms, {baseline['cpu']:4.0f} ms CPU, {ratio:4.1f} times slower "
        f"({runs[0][0]:.1f} to {runs[-1][0]:.1f})",
        flush=True,
    )


def drags() -> None:
    for classes, rounds in ((3, 7), (10, 1), (32, 7)):
        frames(f"point drag, 300 points in {classes} classes", "point", 300, classes, "", rounds)
    for points in SIZES:
        frames(f"point drag, {points:,} points", "point", points)


def against_plain(
    name: str, gesture: str, kind: str = "", ratio: int = 1, points: int = 300
) -> None:
    """Three runs, each between two of the same gesture in the plain window at pixel ratio 1."""
    usual = "point" if gesture == "turn" else gesture
    plain, runs = [measure("frames.py", usual, 300, 3, "")["median"]], []
    for _ in range(3):
        median = measure("frames.py", gesture, points, 3, kind, ratio=ratio)["median"]
        plain.append(measure("frames.py", usual, 300, 3, "")["median"])
        runs.append((median / statistics.mean(plain[-2:]), median))
    (least, _), (times, median), (most, _) = sorted(runs)
    print(f"{name:40}{median:6.1f} ms, {times:4.2f} times ({least:.2f} to {most:.2f})", flush=True)


def views() -> None:
    against_plain("point drag, pixel ratio 2", "point", ratio=2)
    against_plain("point drag, 1,000,000 points", "point", points=1_000_000)
    against_plain("point drag, Data tab", "point", "tab-data")
    for kind in KINDS:
        against_plain(f"prior slider, {kind}", "slider", kind)
    against_plain("turning the surface", "turn", "surface")


def flexible() -> None:
    """LDA, neighbours and a mixture, and then the EM experiment."""
    against_plain("point drag, flexible models", "point", "flexible")
    against_plain("point drag, flexible, 100,000 points", "point", "flexible", points=100_000)
    against_plain("point drag, EM", "point", "experiment-em")


def gestures() -> None:
    for gesture in ("pan", "zoom", "slider", "class"):
        frames(f"{gesture}, 1,000,000 points", gesture, 1_000_000)


def tabs() -> None:
    """With two classes, for which the tabs have most to show."""
    for command in TABS:
        for points in (300, 1_000_000):
            frames(f"{command}, {points:,} points", "point", points, 2, command)


def words() -> None:
    report()


def memory() -> None:
    result = measure("frames.py", "endurance", 1_000_000, 3, "")
    print(f"growth over 10,000 drag frames at 1,000,000 points: {result['growth']:.1f} MB")
    print(f"memory for each of 100 undo steps: {result['step']:.2f} MB")
    print(f"CPU in 5 idle seconds: {result['idle']:.1f} ms")
    peak_memory("pixel ratio 2", ratio=2)
    for kind in ("tab-data", *KINDS):
        peak_memory(kind, kind)


def peak_memory(name: str, kind: str = "", ratio: int = 1) -> None:
    peak = measure("frames.py", "slider", 1_000_000, 3, kind, ratio=ratio)["peak"]
    print(f"peak at 1,000,000 points, {name}: {peak:.0f} MB", flush=True)


def whole_process(*commands: list[object], repeats: int) -> list[float]:
    """Median seconds for each command. They take turns, so that noise falls on all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(repeats):
        for seconds, command in zip(times, commands, strict=True):
            start = time.perf_counter()
            subprocess.run([sys.executable, *map(str, command)], check=True, capture_output=True)
            seconds.append(time.perf_counter() - start)
    return [statistics.median(seconds) for seconds in times]


def fit_table(rows: int, columns: int, repeats: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.csv"
        measure("baselines.py", "write", table, rows, columns)
        ours, theirs = whole_process(
            ["-m", "pgm_explorer", "fit", table],
            [HERE / "baselines.py", "fit", table],
            repeats=repeats,
        )
    print(
        f"fit, {rows:,} rows × {columns:,}: {ours:.2f} s; "
        f"pandas and scikit-learn {theirs:.2f} s; {ours / theirs:.2f} times",
        flush=True,
    )


def fit() -> None:
    for rows, columns in [*((rows, 2) for rows in sorted([*SIZES, 3_000_000])), (6000, 1500)]:
        fit_table(rows, columns, repeats=7)


def logistic() -> None:
    """From classes that overlap to ones that a plane separates. Those in between take longest."""
    with tempfile.TemporaryDirectory() as folder:
        table, labels = Path(folder) / "table.csv", np.arange(3200) % 32
        for apart in (0.1, 0.3, 0.45, 0.5, 1):
            rng = np.random.default_rng(0)
            values = rng.normal(size=(3200, 50)) + apart * rng.normal(size=(32, 50))[labels]
            np.savetxt(table, np.column_stack([values, labels]), "%.7g", ",")
            command = [
                "-m",
                "pgm_explorer",
                "fit",
                table,
                "--features",
                "all",
                "--models",
                "logistic",
            ]
            (seconds,) = whole_process(command, repeats=1)
            print(f"logistic regression, means spread by {apart}: {seconds:.1f} s", flush=True)


def formulas() -> None:
    for text, seconds in measure("formulas.py").items():
        print(f"formula, 1,000,000 rows, {text}: {seconds:.3f} s")


def web() -> None:
    for points, classes, gesture, screen in WEB_DRAGS:
        result = measure("web.py", "frames", points, classes, gesture, screen)
        print(
            f"web page, {gesture} drag, {points:,} points in {classes} classes, {screen}: "
            f"{result['rate']:.1f} frames a second, {result['p99']:.1f} ms p99, "
            f"{result['cpu']:.1f} ms CPU, {result['bytes'] / 1000:,.0f} kB",
            flush=True,
        )
    result = measure("web.py", "lecture")
    print(f"web page, the lecture: {result['bytes'] / 1000:,.0f} kB in {result['seconds']:.1f} s")


def start() -> None:
    ours, bare = whole_process([HERE / "start.py", "app"], [HERE / "start.py", "bare"], repeats=15)
    print(
        f"start to first frame: {ours:.3f} s; bare pyqtgraph {bare:.3f} s; {ours / bare:.2f} times"
    )


def lecture_memory(slides: int) -> None:
    exports = ((slides, "pdf"), (slides, "pptx"), (slides // 10, "pdf"))
    with ThreadPoolExecutor(2) as pool:  # nothing is timed here, so they can run side by side
        pdf, pptx, short_pdf = pool.map(lambda export: measure("lecture.py", *export), exports)
    print(
        f"PDF of {slides} slides: {pdf:.0f} MB; of {slides // 10} slides {short_pdf:.0f} MB; "
        f"PowerPoint of {slides} slides {pptx:.0f} MB",
        flush=True,
    )


def errors_memory(points: int) -> None:
    opened, closed = (
        measure("frames.py", "point", points, 2, command)["peak"]
        for command in ("view-confusion", "")
    )
    print(f"Errors tab, {points:,} points: {opened:.0f} MB; closed {closed:.0f} MB", flush=True)


def svg_size() -> None:
    with tempfile.TemporaryDirectory() as folder:
        table, picture = Path(folder) / "debtors.csv", Path(folder) / "debtors.svg"
        measure("baselines.py", "write_debtors", table)
        whole_process(["-m", "pgm_explorer", "export", table, "-o", picture], repeats=1)
        ours, theirs = picture.stat().st_size, measure("baselines.py", "svg_size", table)
    print(
        f"SVG of a table like Default.csv: {ours / 1e6:.2f} MB; "
        f"matplotlib's scatter plots {theirs / 1e6:.2f} MB"
    )


def summary() -> None:
    """Measure the headline figures, in about five minutes."""
    for rows in (1_000_000, 3_000_000, 5_000_000):
        fit_table(rows, 2, repeats=3)
    start()
    frames("point drag, 300 points in 3 classes", "point", 300, rounds=3)
    lecture_memory(200)
    errors_memory(1_000_000)
    svg_size()


SECTIONS: dict[str, Callable[[], None]] = {
    section.__name__: section
    for section in (
        *(summary, drags, views, flexible, gestures, tabs, memory),
        *(fit, logistic, formulas, start, words, web),
    )
}

if __name__ == "__main__":
    names = sys.argv[1:] or ["summary"]
    if unknown := [name for name in names if name not in SECTIONS]:
        sys.exit(f"There is no section {unknown[0]}. The sections are {', '.join(SECTIONS)}.")
    compileall.compile_dir(HERE.parent / "pgm_explorer", quiet=1)  # as installing does
    for name in names:
        SECTIONS[name]()

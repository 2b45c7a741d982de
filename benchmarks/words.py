"""The figures for Words, on 20,000 documents of 200 words.

    python benchmarks/words.py

It needs a display of at least 1600 × 900, and the `test` extra for the baseline.
Every measurement runs in a process of its own.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

DOCUMENTS, LENGTH, VOCABULARY, CLASSES = 20_000, 200, 50_000, 4
REPEATS, EVENTS, SECONDS_APART = 5, 60, 0.06


def write(path: str) -> None:
    """Made-up words with Zipf's frequencies, which each class bends in its own way."""
    rng = np.random.default_rng(0)
    letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
    words = np.array(["".join(rng.choice(letters, n)) for n in rng.integers(3, 10, VOCABULARY)])
    with Path(path).open("w") as file:
        for label in range(CLASSES):
            weights = rng.lognormal(0, 0.3, VOCABULARY) / np.arange(1, VOCABULARY + 1)
            size = (DOCUMENTS // CLASSES, LENGTH)
            for drawn in rng.choice(VOCABULARY, size, p=weights / weights.sum()):
                file.write(f"class {label}\t{' '.join(words[drawn]).capitalize()}.\n")


def peak_megabytes() -> float:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def timed(load_and_fit: Callable[[], int]) -> dict[str, float]:
    """Time the work without the imports, since scikit-learn's slow import would flatter us."""
    start, used = time.perf_counter(), time.process_time()
    size = load_and_fit()
    wall, cpu = time.perf_counter() - start, time.process_time() - used
    return {"wall": wall, "cpu": cpu, "peak": peak_megabytes(), "vocabulary": size}


def ours(path: str) -> dict[str, float]:
    import scipy.sparse  # noqa: F401

    from pgm_explorer.scene.analysis import Analysis
    from pgm_explorer.scene.edits.words import scene_of_documents
    from pgm_explorer.scene.words.model import word_model
    from pgm_explorer.tables.documents.reading import read_documents

    def load_and_fit() -> int:
        model = word_model(Analysis(scene_of_documents(read_documents(Path(path)).texts)))
        return model.fit.log_theta().shape[1]

    return timed(load_and_fit)


def baseline(path: str) -> dict[str, float]:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.naive_bayes import MultinomialNB

    def load_and_fit() -> int:
        with Path(path).open() as file:
            labels, texts = zip(*(line.split("\t") for line in file), strict=True)
        return MultinomialNB().fit(CountVectorizer().fit_transform(texts), labels).n_features_in_

    return timed(load_and_fit)


def window(path: str) -> dict[str, Any]:
    """Real key events in the real window, each timed until the waterfall has repainted."""
    from frames import Bench, wait
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QWidget

    from pgm_explorer.gui.features.words import TABS
    from pgm_explorer.gui.features.words.actions import open_documents
    from pgm_explorer.scene.edits.words import set_words

    bench = Bench(30, 2, "")
    session = bench.session
    open_documents(bench.window, Path(path))
    bench.settle()

    def control(name: str) -> QWidget:
        widgets = bench.window.findChildren(QWidget)
        return next(w for w in widgets if w.accessibleName() == name and w.isVisible())

    def paced(widget: QWidget, keys: list[Any]) -> dict[str, float]:
        wall, used = [], time.process_time()
        widget.setFocus()
        for key in keys:
            wall.append(bench.frame(lambda key=key: QTest.keyClick(widget, key)))
            wait(SECONDS_APART - wall[-1])
        cpu = (time.process_time() - used) / len(keys)
        bench.settle()
        median, p95 = np.percentile(wall, [50, 95])
        return {"median": 1000 * median, "p95": 1000 * p95, "cpu": 1000 * cpu}

    control("Waterfall").viewport().installEventFilter(bench)
    text = session.scene.classes[0].documents[0]
    there_and_back = [Qt.Key.Key_Left] * 15 + [Qt.Key.Key_Right] * 15
    results = {}
    for view, (title, _) in TABS.items():
        session.edit("Type", lambda scene, text=text: set_words(scene, message=text[:200]))
        session.set_tab(words=view, document=(0, 1))
        bench.settle()
        results[f"keystroke, {title}"] = paced(control("Message"), list(text[200 : 200 + EVENTS]))
        results[f"λ step, {title}"] = paced(control("Smoothing"), there_and_back * (EVENTS // 30))
    session.set_tab(words="documents")
    bench.settle()
    control("Document").viewport().installEventFilter(bench)
    results["keystroke in a document"] = paced(control("Document"), list(text[:EVENTS]))
    session.close()
    return {"events": results, "peak": peak_megabytes()}


def measure(step: Callable[[str], object], path: Path) -> Any:
    homes = {"PGM_EXPLORER_TEST_HOME": str(path.parent)}
    command = [sys.executable, __file__, step.__name__, str(path)]
    return json.loads(subprocess.check_output(command, env=os.environ | homes))


def report() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "documents.tsv"
        measure(write, path)
        # They take turns, so that noise falls on both alike.
        runs = [(measure(ours, path), measure(baseline, path)) for _ in range(REPEATS)]
        own, other = (
            {key: statistics.median(run[key] for run in side) for key in side[0]}
            for side in zip(*runs, strict=True)
        )
        assert own["vocabulary"] == other["vocabulary"]
        print(f"{DOCUMENTS:,} documents of {LENGTH} words, {own['vocabulary']:,} different")
        for name, result in (("load and fit", own), ("CountVectorizer and MultinomialNB", other)):
            print(
                f"{name:44}{result['wall']:7.2f} s {result['cpu']:7.2f} s CPU "
                f"{result['peak']:6.0f} MB"
            )
        print(f"  {own['wall'] / other['wall']:.2f} times the baseline", flush=True)
        shown = measure(window, path)
    for name, result in shown["events"].items():
        print(
            f"{name:44}{result['median']:7.1f} ms median {result['p95']:7.1f} ms p95 "
            f"{result['cpu']:7.1f} ms CPU"
        )
    print(f"peak memory of the window: {shown['peak']:.0f} MB")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        steps = {step.__name__: step for step in (write, ours, baseline, window)}
        print(json.dumps(steps[sys.argv[1]](sys.argv[2])))
    else:
        report()

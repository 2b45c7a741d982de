import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from pypdf import PdfReader

import pgm_explorer
from pgm_explorer.scene.io.arrays import scene_of_arrays
from tests.scenes import blobs

SCRIPT = """
import pyqtgraph as pg, pgm_explorer
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

def look():
    (window,) = [w for w in app.topLevelWidgets() if w.isVisible()]
    (left, right), _ = window.findChild(pg.ViewBox, "pane-qda").viewRange()
    print(left < 100 and right > 103)
    window.close()

app = QApplication([])
for _ in range(2):
    QTimer.singleShot(50, look)
    pgm_explorer.show([[100, 1], [101, 2], [102, 0], [103, 5]], list("aabb"))
print("returned")
"""


def test_show_reuses_the_application_and_waits_for_the_window():
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stdout.split()) == (0, ["True", "True", "returned"]), done.stderr


def test_save_figure_takes_a_data_frame(tmp_path):
    values, labels = blobs()
    frame = pd.DataFrame({"note": "-", "mass": values[:, 0], "span": values[:, 1]})
    pgm_explorer.save_figure(
        frame, np.array(["elm", "oak", "yew"])[labels], str(tmp_path / "a.pdf")
    )
    text = PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    assert all(word in text for word in ("mass", "span", "yew"))


def test_a_frames_missing_values_and_labels_are_kept_as_missing():
    frame = pd.DataFrame(
        {"kind": [10, 2, None], "a": pd.array([1, None, 3], "Int64"), "b": [4, 5, 6]}
    )
    scene = scene_of_arrays(frame, "kind")
    assert (scene.class_names, scene.plane.names, scene.dataset.class_column) == (
        ("2", "10"),
        ("a", "b"),
        "kind",
    )
    assert scene.points.rows().labels.tolist() == [1, 0, -1]
    np.testing.assert_array_equal(scene.points.rows().values, [[1, 4], [np.nan, 5], [3, 6]])


def test_a_categorical_keeps_the_order_of_its_levels():
    values, labels = blobs(n=12)
    frame = pd.DataFrame(values, columns=["mass", "span"])
    frame["tree"] = pd.Categorical(["elm", "yew", None] * 4, ["yew", "oak", "elm"])
    scene = scene_of_arrays(frame, labels)
    assert scene.plane.names == ("mass", "span")
    assert scene.points.rows().values[:3, 2].tolist() == [1, 0, 2]
    for figure in (
        pgm_explorer.plot(frame, labels, features=["tree", "mass"]),
        pgm_explorer.plot(frame, labels, features="tree"),
        pgm_explorer.plot(frame[["tree"]], labels),
    ):
        texts = [text.get_text() for text in figure.findobj(lambda a: hasattr(a, "get_text"))]
        assert texts.index("yew") < texts.index("elm") and "oak" not in texts


def test_labels_from_another_frame_take_no_column_away():
    values, labels = blobs()
    assert scene_of_arrays(pd.DataFrame(values), pd.DataFrame(labels)[0]).plane.names == ("0", "1")


def test_a_frames_identifiers_are_not_drawn():
    values, labels = blobs()
    frame = pd.DataFrame(values, columns=["mass", "span"]).reset_index()
    assert scene_of_arrays(frame, labels).plane.names == ("mass", "span")


def test_labels_are_read_as_in_a_table():
    scene = scene_of_arrays(np.eye(4), ["10", 9, "9", ""])
    assert (scene.class_names, scene.points.rows().labels.tolist()) == (("9", "10"), [1, 0, 0, -1])


def test_the_scene_does_not_follow_later_changes_to_the_array():
    values, labels = blobs()
    scene = scene_of_arrays(values, labels)
    values[:] = 0
    assert scene.points.rows().values.all()


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[], []], [0, 1], "shape"),
        ([[1, 2]], [0, 1], "one label for each"),
        ([["a", "b"]], [0], "real numbers"),
        (np.ones((40, 2)), range(40), "32 classes"),
        ([[1, np.nan]], [0], "No row"),
        ([[1, 2]], "kind", "no column kind"),
    ],
)
def test_bad_input_names_its_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        pgm_explorer.show(X, y)


def boundary_of(ax):
    (patch,) = (
        artist
        for artist in ax.get_children()
        if artist.get_gid() == "boundary" and hasattr(artist, "get_path")
    )
    return (patch.get_transform() - ax.transData).transform(patch.get_path().vertices)


@pytest.mark.parametrize(
    "kind", [pgm_explorer.QDA, pgm_explorer.RDA, pgm_explorer.LogisticRegression]
)
@pytest.mark.parametrize("d", [1, 2])
def test_plot_draws_a_models_own_boundary_in_the_callers_coordinates(kind, d):
    from matplotlib.figure import Figure

    X, y = blobs(n=80, n_classes=2, spread=1.5)
    X = X[:, :d] * 10 + 100
    model = kind().fit(X[:30], y[:30])
    for data in [(X, y)] + [()] * (kind is not pgm_explorer.LogisticRegression):
        ax = Figure().add_subplot()
        assert pgm_explorer.plot(model, *data, ax=ax) is ax.figure
        assert model.predict_proba(boundary_of(ax)[:, :d])[:, 0] == pytest.approx(0.5, abs=1e-3)


def test_plot_gives_a_figure_that_shows_inline():
    X, y = blobs(d=3)
    figure = pgm_explorer.plot(
        X, y, models=("lda", "nearest"), features=(2, 0), title="$5", theme="dark"
    )
    assert figure._repr_png_().startswith(b"\x89PNG") and len(figure.axes) == 2
    low, high = figure.axes[0].get_xlim()
    assert low < X[:, 2].min() and X[:, 2].max() < high


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (blobs(), {"models": ("svm",)}, "no model 'svm'"),
        (blobs(), {"features": ("glu",)}, "no column"),
        (blobs(), {"theme": "blue"}, "no theme"),
        (blobs()[:1], {}, "Give X and y"),
        ((pgm_explorer.LDA(),), {}, "not fitted"),
        ((pgm_explorer.LDA().fit(*blobs(d=3)),), {}, "has 3"),
        ((pgm_explorer.LogisticRegression().fit(*blobs()),), {}, "give X and y too"),
    ],
)
def test_plot_names_what_is_wrong(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        pgm_explorer.plot(*arguments, **options)


def test_the_manuals_notebook_runs(tmp_path, monkeypatch):
    text = (Path(__file__).parents[1] / "docs/share/plot-from-python.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    cells = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    exec("\n".join(cells), {})
    assert len(cells) > 2 and (tmp_path / "slide.pdf").stat().st_size


def test_a_models_features_cannot_be_swapped_and_an_array_takes_their_names():
    X, y = blobs()
    model = pgm_explorer.LDA().fit(frame := pd.DataFrame(X, columns=["a", "b"]), y)
    with pytest.raises(ValueError, match="a and b, in that order"):
        pgm_explorer.plot(model, frame, y, features=("b", "a"))
    ax = Figure().add_subplot()
    pgm_explorer.plot(model, X, y, ax=ax)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("a", "b")


def test_with_one_feature_the_axes_are_in_units_of_weighted_density():
    ax = Figure().add_subplot()
    pgm_explorer.plot(pgm_explorer.LDA.from_parameters([[0], [3]], [[1]]), ax=ax)
    heights = [
        (artist.get_transform() - ax.transData).transform(artist.get_path().vertices)[:, 1].max()
        for artist in ax.get_children()
        if artist.get_gid() == "density"
    ]
    assert max(heights) == pytest.approx(0.5 / np.sqrt(2 * np.pi), rel=0.01)


def test_the_legend_takes_the_corner_without_points():
    X = np.random.default_rng(0).random((400, 2))
    X = X[X[:, 1] < X[:, 0] + 0.2]
    ax = Figure().add_subplot()
    pgm_explorer.plot(X, X[:, 0] > 0.6, ax=ax)
    (x, y), _ = ax.transAxes.inverted().transform(ax.get_legend().get_window_extent())
    assert x < 0.5 < y

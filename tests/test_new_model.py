"""A model is one class and one row. A toy one goes through the panes, the tabs and the exports."""

import json
from dataclasses import dataclass, replace

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel

from pgm_explorer.cli import main
from pgm_explorer.export.files import export_scene
from pgm_explorer.export.formats.script import python_script
from pgm_explorer.export.pages import compose
from pgm_explorer.export.settings import FORMATS, available_charts
from pgm_explorer.gui.window.figure_view import FigureView
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fit import Fit, effective_priors, log_of
from pgm_explorer.models.model import Count, Model, ParameterCounts
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.experiments import configure
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.io.points_csv import write_points
from pgm_explorer.scene.scenefile import read_scene
from pgm_explorer.scene.settings import Slide


@dataclass(frozen=True, eq=False)
class BullseyeFit(Fit):
    """The nearest mean wins, by distances that each class scales by its own radius."""

    priors: np.ndarray
    centres: np.ndarray
    radii: np.ndarray
    notes: tuple = ()

    def scores(self, points):
        distances = ((points[:, None] - self.centres) ** 2).sum(axis=2)
        return log_of(self.priors) - distances / self.radii**2


class Bullseye(Model):
    def fit_numbers(self, training, options, progress):
        statistics = training.statistics
        spread = np.linalg.norm(statistics.roots, axis=(1, 2)) / np.sqrt(
            np.maximum(statistics.counts, 1)
        )
        priors = effective_priors(statistics.counts, options.priors)
        return BullseyeFit(priors, statistics.means, spread + 0.1)

    def counts(self, n_classes, d, options):
        return ParameterCounts(Count(n_classes * (d + 1), "K(d+1)"))


@pytest.fixture
def scene(monkeypatch):
    monkeypatch.setitem(MODELS, "toy", Bullseye("toy", "Bullseye", "rings", "A toy."))
    scene = set_models(example("islr-4-9-right"), ["lda", "toy"]).with_view(selected="toy")
    return configure(scene, repeats=2, largest_size=30)


def said(figure):
    return " ".join(text.text for text in figure.texts)


def test_it_has_a_pane_and_a_place_in_every_tab(scene, open_window):
    app = open_window(set_models(scene, ["lda"]))
    app.tick("Bullseye")
    app.run("next-model")
    app.settle()
    assert app.marks("heatmap", "toy") and app.marks("boundary", "toy")[0].paths
    assert not app.marks("ellipse", "toy")
    assert any("6 parameters" in caption for caption in app.captions())

    pages = ("tab-", "view-", "equations-", "experiment-", "heatmap-")
    seen = {}
    for key, action in app.window.commands.actions.items():
        if key.startswith(pages) and action.isEnabled():
            app.run(key)
            app.settle()
            views = [view for view in app.window.tabs.findChildren(FigureView) if view.isVisible()]
            labels = [label for label in app.window.tabs.findChildren(QLabel) if label.isVisible()]
            seen[key] = " ".join([*(said(v.figure) for v in views), *(w.text() for w in labels)])
    assert "logistic" not in " ".join(seen.values()).lower()
    assert "K(d+1)" in seen["tab-parameters"]
    assert "the boundary is a conic" in seen["equations-boundary"]
    assert "Bullseye has no likelihoods" in seen["view-rule"]
    assert "Bullseye has nothing to sample from" in seen["experiment-sample"]
    for key in (
        "equations-softmax",
        "view-slice",
        "view-confusion",
        "view-roc",
        "experiment-variance",
        "experiment-curves",
    ):
        assert "Bullseye" in seen[key], key


def test_every_chart_of_a_slide_shows_it(scene):
    charts = tuple(
        key for key in available_charts(scene) if key not in ("columns", "pooling", "projection")
    )
    document = compose(replace(scene, slide=Slide(charts, equations=True)), "pdf")
    assert [page.chart for page in document.pages if "Bullseye" in said(page.draw())] == [*charts]


@pytest.mark.parametrize("kind", FORMATS)
def test_it_exports_in_every_format(scene, tmp_path, kind):
    path = tmp_path / f"toy.{kind}"
    export_scene(replace(scene, slide=Slide(width=480, height=270)), path)
    assert path.stat().st_size > 1000
    if kind == "pgmscene":
        assert read_scene(path).models == ("lda", "toy")


def test_the_script_the_table_and_the_command_know_it(scene, tmp_path, capsys):
    script = python_script(scene)
    exec(script, {})
    assert "Bullseye has no class in Python" in script and "lda: " in capsys.readouterr().out
    write_points(scene, tmp_path / "points.csv")
    assert "Bullseye predicted" in (tmp_path / "points.csv").read_text("utf-8")
    assert main(["fit", "--example", "iris", "--models", "toy", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["models"]["toy"]["parameters"] == 9


@pytest.mark.parametrize("key", MODELS)
def test_a_row_is_generative_exactly_if_its_fits_offer_samples(key):
    fit = Analysis(example("iris")).fit(key)
    assert (fit.sampler is not None) == MODELS[key].generative

"""A model is one class and one row. Two toy ones go through the panes, tabs and exports.

Neither has quadratic scores. Diamonds offers nothing but its scores, and Twins also has densities,
with two components for each class.
"""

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
from pgm_explorer.figures.panes.layers.raster import centres
from pgm_explorer.figures.panes.layers.shading import SHADINGS
from pgm_explorer.figures.theme import channels
from pgm_explorer.figures.views.relief import Camera
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fit import Components, Fit, log_of
from pgm_explorer.models.model import Count, Model, ParameterCounts
from pgm_explorer.models.training import effective_priors
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.errors import set_reject, set_threshold
from pgm_explorer.scene.edits.experiments import configure, start_truth
from pgm_explorer.scene.edits.view import set_models, set_one_feature, set_perspective
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.experiments.truth import model_errors
from pgm_explorer.scene.experiments.variance import refits
from pgm_explorer.scene.io.points_csv import write_points
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.readouts.perspectives import PooledGaussians
from pgm_explorer.scene.scenefile import read_scene
from pgm_explorer.scene.settings import Slide
from tests.figures.charts import HARD, SLIDE, figure_of, marks
from tests.scenes import WEATHER, mixed_table, opened_text


@dataclass(frozen=True, eq=False)
class DiamondsFit(Fit):
    """The nearest mean wins, by city-block distances that each class scales by its own radius."""

    priors: np.ndarray
    centres: np.ndarray
    radii: np.ndarray
    notes: tuple = ()

    def scores(self, points):
        distances = np.abs(points[:, None] - self.centres).sum(axis=2)
        return log_of(self.priors) - 2 * (distances / self.radii + np.log(self.radii))


@dataclass(frozen=True, eq=False)
class TwinsFit(DiamondsFit):
    """Each class is two round Gaussians, one on either side of its mean."""

    @property
    def components(self):
        labels, (n_classes, d) = np.arange(len(self.priors)).repeat(2), self.centres.shape
        shifts = np.outer(np.tile([-1, 1], n_classes) * self.radii[labels] / 2, np.eye(d)[0])
        factors = self.radii[labels, None, None] / 3 * np.eye(d)
        weights = np.tile([0.7, 0.3], n_classes)
        return Components(labels, weights, self.centres[labels] + shifts, factors, labels < 0)

    @property
    def densities(self):
        return self

    @property
    def modes(self):
        return self.components.means[::2]

    def log_likelihood(self, points):
        components = self.components
        deviations = components.factors[:, 0, 0]
        offsets = ((points[:, None] - components.means) / deviations[:, None]).clip(-1e100, 1e100)
        logs = np.log(components.weights / (2 * np.pi * deviations**2)) - (offsets**2).sum(2) / 2
        return np.logaddexp(logs[:, ::2], logs[:, 1::2])

    def scores(self, points):
        return self.log_likelihood(points) + log_of(self.priors)


class Diamonds(Model):
    fit_class = DiamondsFit

    def fit_numbers(self, training, options, progress):
        statistics = training.statistics
        spread = np.linalg.norm(statistics.roots, axis=(1, 2))
        radii = spread / np.sqrt(np.maximum(statistics.counts, 1)) + 0.1
        priors = effective_priors(statistics.counts, options.priors)
        return self.fit_class(priors, statistics.means, radii)

    def counts(self, n_classes, d, options):
        return ParameterCounts(Count(n_classes * (d + 1), "K(d+1)"))


class Twins(Diamonds):
    fit_class = TwinsFit


TOYS = {
    "toy": Diamonds("toy", "Diamonds", "city blocks", "A toy."),
    "twins": Twins("twins", "Twins", "two Gaussians each", "Another toy."),
}
either_toy = pytest.mark.parametrize("key", TOYS)


@pytest.fixture(autouse=True)
def catalogue_rows(monkeypatch):
    for key, model in TOYS.items():
        monkeypatch.setitem(MODELS, key, model)


@pytest.fixture
def scene():
    return configure(showing(example("islr-4-9-right"), "lda", "toy"), repeats=2, largest_size=30)


def showing(scene, *keys, **layers):
    scene = set_models(scene, keys).with_view(selected=keys[-1])
    return replace(scene, layers=replace(scene.layers, **layers))


def said(figure):
    return " ".join(text.text for text in figure.texts)


def drawn_paths(scene, role="boundary", chart="panes"):
    """Return the last plot's viewport, and the paths of its last curves with this role."""
    plot = figure_of(scene, chart, SLIDE).plots[-1]
    return plot.viewport, [plot.viewport.to_data(path) for path in marks(plot, role)[-1].paths]


def assert_ties(fit, points, bias=0.0):
    second, best = np.sort(fit.scores(points) + bias, axis=1)[:, -2:].T
    assert len(points) and (best - second).max() < 0.02


@either_toy
@pytest.mark.parametrize("compared", [False, True])
@pytest.mark.parametrize("name", ["three-classes", "islr-4-9-right"])
def test_the_boundary_in_the_plane_lies_where_the_scores_tie(key, compared, name):
    scene = showing(set_threshold(example(name), 0.3), "lda", key, compared=compared)
    analysis, points = Analysis(scene), np.concatenate(drawn_paths(scene)[1])
    assert len(points) > 5
    assert_ties(analysis.fit(key), points, analysis.bias)


@either_toy
def test_the_regions_are_shaded_as_the_rule_decides(key):
    scene = showing(set_threshold(example("islr-4-9-right"), 0.3), key, heatmap_mode="regions")
    analysis, plot = Analysis(scene), figure_of(scene, "panes", SLIDE).plots[0]
    pixels, bounds = marks(plot, "heatmap")[0].pixels, plot.viewport.bounds
    places = np.dstack(np.meshgrid(centres(pixels.shape[1]), -centres(len(pixels))))
    points = places.reshape(-1, 2) * bounds.radius + bounds.centre
    tints = np.array([list(channels(tint)) for tint in SLIDE.theme.tints(scene.classes)])
    chosen = analysis.rule.decide(analysis.fit(key), points)
    np.testing.assert_array_equal(pixels[..., :3].reshape(-1, 3), tints[chosen])


@either_toy
def test_one_feature_has_a_threshold_wherever_the_class_changes(key):
    scene = showing(set_one_feature(example("three-classes"), True), key)
    fit, (viewport, paths) = Analysis(scene).fit(key), drawn_paths(scene)
    x = np.linspace(*viewport.bounds[:2], 20_001)
    changes = x[1:][np.diff(fit.predict(np.outer(x, (1, 0)))) != 0]
    np.testing.assert_allclose([path[0, 0] for path in paths], changes, atol=x[1] - x[0])
    assert len(changes) >= 2


@either_toy
def test_each_band_has_its_boundary_where_the_scores_tie(key):
    scene = showing(opened_text(mixed_table(), features=("minutes", "route")), key)
    points = np.concatenate(drawn_paths(scene)[1])
    points[:, 1] = points[:, 1].round()
    assert set(points[:, 1]) == {0, 1, 2}
    assert_ties(Analysis(scene).fit(key), points)


@either_toy
def test_the_lines_between_cells_part_different_classes(key):
    scene = showing(opened_text(WEATHER, features=("sky", "air")), key)
    fit, paths = Analysis(scene).fit(key), drawn_paths(scene)[1]
    assert paths
    for start, end in paths:
        cells = (start + end) / 2 + np.outer([-0.5, 0.5], (end - start)[::-1])
        assert len(set(fit.predict(cells.round()))) == 2


@either_toy
def test_the_floor_of_the_surface_has_the_boundary(key):
    scene = set_perspective(showing(example("three-classes"), key), heights="posterior")
    floor, bounds = Camera(scene.perspective.turn, scene.perspective.tilt).floor, scene.view.bounds
    places = np.concatenate(drawn_paths(scene, chart="surface")[1]) @ np.linalg.inv(floor)
    assert_ties(Analysis(scene).fit(key), places * bounds.radius + bounds.centre)


@either_toy
def test_the_whitened_plane_has_the_boundary(key):
    scene = set_perspective(showing(example("whitened"), key), whitening=1.0)
    analysis, places = Analysis(scene), np.concatenate(drawn_paths(scene, chart="whitened")[1])
    pooled = PooledGaussians(analysis)
    assert_ties(analysis.fit(key), places @ pooled.power(0.5) * pooled.units + pooled.centre)


def test_the_fan_has_the_boundary_of_every_refit(scene):
    scene = scene.with_view(experiment="variance")
    points, fits = np.concatenate(drawn_paths(scene, "fan")[1]), refits(Analysis(scene), "toy").fits
    ties = np.array([np.abs(fit.scores(points) @ (1, -1)) < 0.01 for fit in fits])
    assert ties.any(axis=0).all() and ties.any(axis=1).all()


@either_toy
@pytest.mark.parametrize("one_feature", [False, True])
def test_the_true_error_is_that_of_a_large_sample(key, one_feature):
    scene = showing(example("one-feature" if one_feature else "islr-4-9-right"), key)
    scene = scene if true_model(scene.study) else start_truth(scene)
    analysis, truth = Analysis(scene), true_model(scene.study)
    points, labels = truth.sample(200_000, np.random.default_rng(0))
    wrong = (analysis.fit(key).predict(points) != labels).mean()
    assert model_errors(analysis, truth)[key] == pytest.approx(wrong, abs=0.004)


def test_each_component_has_an_ellipse_whose_line_shows_its_weight():
    scene = showing(example("three-classes"), "twins")
    plot = figure_of(scene, "panes", SLIDE).plots[0]
    ellipses = marks(plot, "ellipse")
    middles = [plot.viewport.to_data(mark.paths[0][:-1]).mean(axis=0) for mark in ellipses]
    np.testing.assert_allclose(middles, Analysis(scene).fit("twins").components.means, atol=1e-9)
    assert ellipses[0].width > ellipses[1].width


@either_toy
@pytest.mark.parametrize("mode", SHADINGS)
def test_every_heatmap_shades_it(key, mode):
    scene = showing(set_reject(example("three-classes"), 0.6), "lda", key, heatmap_mode=mode)
    (image,) = marks(figure_of(scene, "panes").plots[-1], "heatmap")
    assert np.ptp(image.pixels[..., 0]) > 0


@pytest.mark.parametrize("name", HARD)
def test_hard_scenes_draw(name):
    for chart in ("panes", "slice", "surface", "whitened"):
        assert figure_of(showing(HARD[name], "toy"), chart).plots


def test_it_has_a_pane_and_a_place_in_every_tab(scene, open_window):
    app = open_window(set_models(scene, ["lda"]))
    app.run("model-toy")
    app.run("next-model")
    app.settle()
    assert app.marks("heatmap", "toy") and app.marks("boundary", "toy")[0].paths
    assert not app.marks("ellipse", "toy")
    assert "6 parameters" in said(app.window.panes.figure)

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
    assert "Diamonds has no closed-form boundary" in seen["equations-boundary"]
    assert "Diamonds has no likelihoods" in seen["view-rule"]
    assert "Diamonds has nothing to sample from" in seen["experiment-sample"]
    for key in (
        "equations-softmax",
        "view-slice",
        "view-confusion",
        "view-roc",
        "experiment-variance",
        "experiment-curves",
    ):
        assert "Diamonds" in seen[key], key


@either_toy
def test_every_chart_of_a_slide_shows_it(scene, key):
    scene = showing(scene, "lda", key)
    # These are about other models, and a page that has no equations is left out.
    others = ("columns", "pooling", "extremes", "em", "projection", "equations-")
    charts = tuple(chart for chart in available_charts(scene) if not chart.startswith(others))
    pages = compose(replace(scene, slide=Slide(charts, equations=True)), "pdf").pages
    assert tuple(page.chart for page in pages if TOYS[key].name in said(page.draw())) == charts


def test_the_projection_does_not_depend_on_the_model(scene):
    assert said(figure_of(scene, "projection")) == said(
        figure_of(showing(scene, "lda"), "projection")
    )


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
    assert "Diamonds has no class in Python" in script and "lda: " in capsys.readouterr().out
    write_points(scene, tmp_path / "points.csv")
    assert "Diamonds predicted" in (tmp_path / "points.csv").read_text("utf-8")
    assert main(["fit", "--example", "iris", "--models", "toy", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["models"]["toy"]["parameters"] == 9


@pytest.mark.parametrize("key", MODELS)
def test_a_row_is_generative_exactly_if_its_fits_offer_samples(key):
    fit = Analysis(example("iris")).fit(key)
    assert (fit.sampler is not None) == MODELS[key].generative

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.panes.chart import model_panes
from pgm_explorer.figures.panes.layers.shading import SHADINGS
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.figures.theme import LIGHT, channels
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.settings import Layers
from tests.scenes import blobs, hard_scenes, scene_of

SCREEN, SMALL = Canvas(1060, 430), Canvas(420, 240)
HARD = {**hard_scenes(), "a prior of 0": set_priors(scene_of(*blobs()), [0, 1, 1])}


class Pane:
    """One pane's heatmap, sampled at some of its pixels."""

    def __init__(self, scene, key="lda", **layers):
        self.analysis = Analysis(replace(scene, layers=Layers(**layers)))
        self.chart = model_panes(self.analysis, SCREEN)
        self.plot = lay_out(self.chart, SCREEN).plots[scene.models.index(key)]
        at = np.random.default_rng(0).integers(0, self.plot.box[2:], (400, 2))
        self.places, self.fit = self.plot.viewport.to_data(at + 0.5), self.analysis.fit(key)
        self.colours = self.marks("heatmap")[0].pixels[at[:, 1], at[:, 0], :3]

    def marks(self, role):
        return [mark for mark in self.plot.marks if mark.role == role]

    def on_the_bar(self, shares):
        low, high = (np.array(list(channels(self.chart.legend[-1].ramp[end]))) for end in (0, -1))
        return low + np.outer(shares, high - low)


def test_one_posterior_matches_its_colour_bar_and_its_contours():
    pane = Pane(scene_of(*blobs(spread=1)), "qda", heatmap_mode="posterior", heatmap_class=1)
    assert pane.chart.legend[-1].label == "P(c1 | x)"
    expected = pane.on_the_bar(pane.fit.posterior(pane.places)[:, 1])
    np.testing.assert_allclose(pane.colours, expected, atol=1.1)

    def posterior(pixels):
        return pane.fit.posterior(pane.plot.viewport.to_data(np.array(pixels)))[:, 1]

    levels = np.array([0.01, 0.1, 0.5, 0.9, 0.99])
    on_lines = posterior(np.concatenate(pane.marks("contour")[0].paths))
    assert np.abs(on_lines[:, None] - levels).min(axis=1).max() < 0.01
    labels = [mark for mark in pane.marks("contour label") if isinstance(mark, Text)]
    assert len(labels) >= 3
    posteriors = posterior([(label.x, label.y) for label in labels])
    assert posteriors == pytest.approx([float(label.text) for label in labels], abs=0.02)


@pytest.mark.parametrize("key", ["lda", "qda"])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_density_is_the_mixture_on_the_scale_of_its_bar(key, offset):
    values, labels = blobs()
    pane = Pane(scene_of(values + offset, labels), key, heatmap_mode="density")
    parts = zip(pane.fit.priors, pane.fit.means, pane.fit.covariances, strict=True)
    density = sum(p * multivariate_normal(mean, sigma).pdf(pane.places) for p, mean, sigma in parts)
    shares = density / float(pane.chart.legend[-1].ends[1])
    assert shares.max() > 0.3
    np.testing.assert_allclose(pane.colours, pane.on_the_bar(shares), atol=1.3)


def test_logistic_regression_says_that_it_has_no_density():
    pane = Pane(scene_of(*blobs(), models=("logistic",)), "logistic", heatmap_mode="density")
    assert "No density" in pane.marks("label")[1].text


def test_regions_and_the_boundary_follow_the_threshold():
    scene = scene_of(*blobs(n_classes=2, spread=1)).with_decision(threshold=0.2)
    pane = Pane(scene, heatmap_mode="regions")
    tints = np.array([list(channels(tint)) for tint in LIGHT.tints(scene.classes)])
    assert (
        pane.colours == tints[np.where(pane.fit.posterior(pane.places)[:, 0] < 0.2, 1, 0)]
    ).all()
    boundary = pane.plot.viewport.to_data(pane.marks("boundary")[0].paths[0])
    assert pane.fit.posterior(boundary)[:, 0] == pytest.approx(0.2)


def test_disagreement_is_shaded_exactly_where_the_models_differ():
    pane = Pane(scene_of(*blobs()), heatmap_mode="disagreement")
    choices = [pane.analysis.fit(key).predict(pane.places) for key in ("lda", "qda", "nb")]
    differ = np.ptp(choices, axis=0) > 0
    assert 0 < differ.mean() < 1
    assert ((pane.colours < 255).any(axis=1) == differ).all()


def test_each_mass_gets_an_ellipse_and_impossible_ones_none():
    pane = Pane(scene_of(*blobs()), masses=(0.5, 0.95, 1.0, -3.0))
    inner, outer = (np.ptp(path[:, 0]) for path in pane.marks("ellipse")[0].paths)
    assert (outer / inner) ** 2 == pytest.approx(np.log(0.05) / np.log(0.5), rel=0.02)


@pytest.mark.parametrize("mode", SHADINGS)
def test_every_mode_draws_hard_scenes_and_keeps_the_plots_in_place(mode):
    for name, scene in HARD.items():
        layers = Layers(heatmap_mode=mode, heatmap_class=99, boundary=False)
        scene = replace(scene, layers=layers).with_study(models=tuple(MODELS))
        off = replace(scene, layers=replace(layers, heatmap=False))
        shown, hidden = (lay_out(model_panes(Analysis(s), SMALL), SMALL) for s in (scene, off))
        assert [plot.box for plot in shown.plots] == [plot.box for plot in hidden.plots]
        assert name == "no points" or all(p.marks[0].role == "heatmap" for p in shown.plots)

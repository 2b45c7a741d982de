"""Lessons on mixtures, EM and nearest neighbours."""

from dataclasses import replace

import numpy as np

from pgm_explorer.scene.data.dataset import Dataset, Variable
from pgm_explorer.scene.data.points import UNLABELLED, Points
from pgm_explorer.scene.edits.view import framed, set_models
from pgm_explorer.scene.examples import pitfalls
from pgm_explorer.scene.examples.synthetic import Cloud, sampled, staged
from pgm_explorer.scene.settings import EmSettings, Layers, Slide
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds, Tabs, View

_EM_OPEN = View(experiment="em", tabs=Tabs(equations="em"))


def mixture() -> Scene:
    scene = set_models(pitfalls.two_clusters(), ("qda", "knn", "mixture"))
    return replace(
        scene.with_view(selected="mixture"),
        story="A mixture gives each class two Gaussians, so it finds both of A's clusters. The "
        "neighbours assume no shape at all. Both get every point right, and QDA cannot.",
        exercise="Click the Mixture heading and set M to 1, and then to 6. Which one is QDA?",
    )


def em() -> Scene:
    rng = np.random.default_rng(3)
    clouds = Cloud(95, (2.05, 54.5), (0.27, 5.8), 0.3), Cloud(175, (4.3, 80.0), (0.41, 6.0), 0.4)
    values = np.vstack([cloud.placed(rng.standard_normal((cloud.count, 2))) for cloud in clouds])
    dataset = Dataset(
        Points.of(rng.permutation(values).round(2), np.full(len(values), UNLABELLED)),
        variables=(Variable("eruption (min)"), Variable("wait (min)")),
        is_canvas=False,
    )
    scene = Scene.of(
        dataset,
        view=_EM_OPEN,
        slide=Slide(animation="em"),
        story="These eruptions of a geyser have no classes, so EM guesses two Gaussians. "
        "The E step shares each point between them, and the M step refits them to those shares. "
        "The log-likelihood never falls.",
        exercise="Press Play. Then drag a ring to another start, or make the clusters classes.",
        credit="Simulated eruptions, made to resemble those of Old Faithful.",
    )
    return framed(scene).with_view(bounds=Bounds(0.2, 6.3, 32, 105))


def local_optimum() -> Scene:
    scene = staged(
        Cloud(30, (-2.6, 0.8), (0.8, 0.5)),
        Cloud(30, (-2.6, -0.8), (0.8, 0.5)),
        Cloud(35, (2.6, 2.0), (0.7, 0.5)),
        Cloud(35, (2.6, -2.0), (0.7, 0.5)),
        labels=(0, 0, 0, 0),
        view=_EM_OPEN,
        slide=Slide(animation="em"),
        em=EmSettings(start=((-3.8, 2.6), (-3.8, -2.6), (0.6, 0.0)), step=1000),
        story="EM has converged, but to a poor answer. Two components began in the left cluster "
        "and split it, so the third must cover both clusters on the right. EM only climbs, and "
        "this is a local maximum.",
        exercise="Drag one of the left rings to the right, and watch the log-likelihood jump.",
    )
    return scene.with_options(components=3)


def neighbours() -> Scene:
    scene = sampled(
        1,
        Cloud(100, (-0.8, 0.5), (0.85, 1.0), 0.3),
        Cloud(100, (1.0, -0.5), (1.6, 1.7), 0.3),
        models=("knn",),
        slide=Slide(charts=("extremes",)),
        layers=Layers(heatmap_mode="regions", rings=False),
        view=View(Bounds(-4, 5, -4.4, 4.4), selected="knn", tabs=Tabs(errors="pooling")),
        story="With k = 1 the boundary wraps round every stray point, and strays far from the "
        "dashed Bayes boundary. With k = 100 it is too stiff to follow the curve. The best k "
        "lies between them.",
        exercise="Click the heading and try k = 100, and then 10. The Errors tab compares them.",
    )
    return scene.with_options(neighbours=1)

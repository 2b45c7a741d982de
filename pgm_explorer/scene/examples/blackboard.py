"""Scenes for the blackboard: one feature, given parameters, other views, and work by hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.classes import Truth
from pgm_explorer.scene.data.dataset import Dataset
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.edits.probe import pin_probe
from pgm_explorer.scene.edits.view import framed
from pgm_explorer.scene.examples.synthetic import Cloud, staged
from pgm_explorer.scene.pipeline.study import Study
from pgm_explorer.scene.settings import EquationSettings, Layers, Perspective, Slide
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds


def one_feature() -> Scene:
    scene = staged(
        Cloud(60, (-1.0, 0), (0.8, 1)),
        Cloud(40, (1.6, 0), (1.4, 1)),
        models=("lda", "qda"),
        layers=Layers(rings=False, error_areas=True),
        story="Each curve is a class's density times its prior, and the higher curve wins. The "
        "shaded areas are the errors, and their sum is least where the curves cross.",
        exercise="Under Priors, raise B's prior, and watch the boundary and the two areas move.",
    )
    scene = scene.with_study(dataset=scene.dataset.renamed("x₁", "x"), axes=Axes(one_feature=True))
    return scene.with_view(bounds=Bounds(-5.5, 6, -1, 1))


def given() -> Scene:
    truths = Truth((-1, 1), (2, 1, 1), 1 / 3), Truth((2, -1), (1, 0, 2), 2 / 3)
    pairs = zip(Dataset.classes, truths, strict=True)
    return framed(
        Scene.of(
            Dataset(classes=tuple(replace(info, truth=truth) for info, truth in pairs)),
            story="There are no points: each class is given by μ, Σ and π. QDA uses them as they "
            "are, so its error is the Bayes error. The other two simplify Σ, and make more errors.",
            exercise="Type another Σ for A, or drag its handles. Then draw a sample.",
        )
    )


def nearest_mean() -> Scene:
    return _tilted(
        models=("lda", "nearest"),
        story="Nearest mean takes every class to be round, so its boundary is the perpendicular "
        "bisector of the means. LDA turns the line to follow the classes' shape.",
        exercise="Drag B's mean along the ellipses' long axis, until the two lines agree.",
    )


def surface() -> Scene:
    scene = staged(
        Cloud(70, (-1.6, -0.8), (1.1, 1.3), 0.3),
        Cloud(70, (1.7, 1.0), (1.3, 1.0), -0.3),
        models=("lda", "qda"),
        perspective=Perspective("surface"),
        story="Each hill is a class's density times its prior. The boundary on the floor lies "
        "under the valley where the hills meet.",
        exercise="Drag to turn the hills. Under This view, show the posterior instead.",
    )
    return scene.with_view(bounds=Bounds(-5.5, 5.5, -5, 5))


def projection() -> Scene:
    return _tilted(
        models=("lda",),
        perspective=Perspective("projection"),
        story="Projected on the line through the means, the classes overlap. Along Fisher's "
        "direction the means are closer, but each class is much narrower, so they overlap less.",
        exercise="Drag the background to turn the direction, and find the largest J.",
    )


def whitened() -> Scene:
    return _tilted(
        models=("lda",),
        perspective=Perspective("whitened", whitening=0.0),
        story="Deform the plane until the shared ellipse is a circle. There LDA's line is the "
        "perpendicular bisector, so LDA is nearest mean with another measure of distance.",
        exercise="Drag across the plot, or move the Whiten slider, until the two lines meet.",
    )


def by_hand() -> Scene:
    scene = _small(
        [(1, 3), (2, 5), (3, 4), (3, 1), (5, 1), (5, 3), (7, 3)],
        3,
        story="Seven points are few enough to work by hand. The Equations tab has every step "
        "in fractions, from the sums to the posterior at the probe.",
        exercise="Work out Σ before you look. Then drag a point, and do it again.",
    )
    return pin_probe(scene, np.array([4.0, 3]))


def worksheet() -> Scene:
    scene = _small(
        [(1, 2), (3, 2), (1, 4), (3, 4), (4, 4), (6, 4), (6, 6), (8, 6)],
        4,
        slide=Slide(sheet="questions"),
        story="Open Export to see this scene's question sheet. Tick what to ask, and export the "
        "answer key from the same place.",
        exercise="In Export, press New numbers for a second group's sheet.",
    )
    return pin_probe(scene, np.array([4.0, 3]))


def _tilted(**fields: Any) -> Scene:
    shape = (1.7, 1.15), 0.85
    return framed(
        staged(Cloud(60, (-1.4, 0.35), *shape), Cloud(60, (1.4, -0.35), *shape), **fields)
    )


def _small(points: Sequence[tuple[int, int]], n_in_a: int, **fields: Any) -> Scene:
    """Return a scene on a grid, in which the first `n_in_a` points belong to class A."""
    labels = (np.arange(len(points)) >= n_in_a).astype(int)
    settings = EquationSettings(fractions=True)
    study = Study(Dataset(Points.of(np.array(points, float), labels)), models=("lda", "qda"))
    return framed(Scene(study, grid=1.0, equations=settings, **fields))

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import KDTree

from pgm_explorer.figures.canvas import Viewport
from pgm_explorer.figures.geometry.boundaries import boundary_paths
from pgm_explorer.figures.geometry.ellipses import ellipse_paths
from pgm_explorer.figures.marks import Curves
from pgm_explorer.models.fields.conic_field import ConicField
from pgm_explorer.models.fields.field import Patch
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds
from tests.scenes import blobs, scene_of

WIDTH, HEIGHT = 300, 220
SQUARE = Viewport(Bounds(-1, 1, -1, 1), WIDTH, WIDTH)
cases = given(
    seed=st.integers(0, 10_000),
    key=st.sampled_from(["lda", "qda", "nb"]),
    n_classes=st.sampled_from([2, 3, 4, 6, 9, 20]),
    class_size=st.sampled_from([1, 2, 3, 20]),
    zoom=st.sampled_from([0.05, 1, 1, 1000]),
    offset=st.sampled_from([0, 1e6]),
)


def decision_boundary(fit, viewport):
    return boundary_paths([fit.field(Patch.over(viewport.bounds))], viewport)[0]


def boundary_case(seed, key, n_classes, class_size, zoom, offset):
    values, labels = blobs(seed, n_classes * class_size, n_classes)
    scene = scene_of(values + offset, labels)
    fit, viewport = Analysis(scene).fit(key), Viewport(scene.view.bounds, WIDTH, HEIGHT)
    if paths := decision_boundary(fit, viewport):
        viewport = Viewport(
            scene.view.bounds.zoomed(zoom, paths[0][len(paths[0]) // 2]), WIDTH, HEIGHT
        )
    return fit, viewport, decision_boundary(fit, viewport)


def densely(paths, viewport):
    """Return pixel positions along the paths, at most a quarter of a pixel apart."""
    pieces = [np.empty((0, 2))]
    for path in map(viewport.to_pixels, paths):
        for a, b in itertools.pairwise(path):
            pieces.append(np.linspace(a, b, int(np.hypot(*(b - a)) * 4) + 2))
    return np.concatenate(pieces)


@settings(max_examples=200)
@cases
def test_two_classes_tie_for_best_on_every_vertex(**case):
    fit, viewport, paths = boundary_case(**case)
    for path in paths:
        scores = fit.scores(path)
        second, best = np.sort(scores, axis=1)[:, -2:].T
        # The gap may be what a tenth of a pixel changes, no more.
        steps = [fit.scores(path + step) - scores for step in np.diag(viewport.pixel / 10)]
        assert (best - second <= sum(np.ptp(step, axis=1) for step in steps) + 1e-9).all()


@settings(max_examples=200)
@cases
def test_no_stretch_is_missing_compared_with_a_fine_grid(**case):
    fit, viewport, paths = boundary_case(**case)
    grid = np.stack(np.meshgrid(np.arange(WIDTH) + 0.5, np.arange(HEIGHT) + 0.5), axis=-1)
    best = fit.predict(viewport.to_data(grid.reshape(-1, 2))).reshape(HEIGHT, WIDTH)
    changes = np.concatenate(
        [
            grid[:, 1:][best[:, 1:] != best[:, :-1]] - (0.5, 0),
            grid[1:][best[1:] != best[:-1]] - (0, 0.5),
        ]
    )
    if len(changes):
        # A change lies within half a pixel of the true curve, and the drawn one adds less.
        assert KDTree(densely(paths, viewport)).query(changes)[0].max() <= 0.9


@pytest.mark.parametrize(
    ("conic", "length"),
    [
        ([0, 0, 0, 1, 1, 0], 2 * np.sqrt(2)),
        ([0, 0, 0, 1, 0, 0], 2),
        ([1, 0, -1, 0, 0, 0], 4 * np.sqrt(2)),
        ([0, 1, 0, 0, 0, 0], 4),
        ([1, 0, 0, 0, 0, -0.25], 4),
        ([1, 0, 1, 0, 0, -0.25], np.pi),
        ([1, 0, 1, 0, 0, 1], 0),
        ([0, 0, 0, 0, 0, 0], 0),
    ],
    ids=["diagonal", "upright", "cross", "axes", "parallel", "circle", "nothing", "same classes"],
)
def test_every_kind_of_conic_is_drawn_once(conic, length):
    (paths,) = boundary_paths(
        [ConicField(np.array([conic, [0] * 6], float), np.ones(2, bool))], SQUARE
    )
    assert sum(np.hypot(*np.diff(path, axis=0).T).sum() for path in paths) == pytest.approx(
        length, rel=2e-3
    )


def test_solving_several_models_at_once_changes_nothing():
    scene = scene_of(*blobs(n_classes=4))
    viewport = Viewport(scene.view.bounds, WIDTH, HEIGHT)
    fields = [Analysis(scene).field(key, scene.view.bounds) for key in scene.models]
    fields[1].coefficients[2, 5] = -np.inf
    for field, paths in zip(fields, boundary_paths(fields, viewport), strict=True):
        separately = densely(boundary_paths([field], viewport)[0], viewport)
        assert KDTree(separately).query(densely(paths, viewport))[0].max() < 0.4


def test_two_first_clicks_give_their_perpendicular_bisector():
    scene = scene_of([[0, 0], [2, 1]], [0, 1])
    for key in scene.models:
        paths = decision_boundary(
            Analysis(scene).fit(key), Viewport(scene.view.bounds, WIDTH, HEIGHT)
        )
        np.testing.assert_allclose(np.concatenate(paths) @ [2, 1], 2.5)


@pytest.mark.parametrize("zoom", [1, 50, 1e6])
def test_an_ellipse_holds_its_mass_at_any_zoom(zoom):
    factor, radius = np.array([[1.0, 0.5], [0, 0.7]]), np.sqrt(-2 * np.log(0.05))
    on_it = radius * np.array([np.cos(1), np.sin(1)]) @ factor
    viewport = Viewport(Bounds(-4, 4, -4, 4).zoomed(zoom, on_it), WIDTH, WIDTH)
    placed = Curves(
        ellipse_paths(np.zeros((1, 2)), factor[None], 0.95, viewport), "#000000", 1
    ).placed(viewport)
    points = viewport.to_data(densely(map(viewport.to_data, placed.paths), viewport))
    distances = np.hypot(*(points[viewport.bounds.holds(points)] @ np.linalg.inv(factor)).T)
    assert len(distances) > 100
    assert np.abs(distances - radius).max() < 0.5 * viewport.pixel[0]

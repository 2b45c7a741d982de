"""The page's own maths against Python's. No page is drawn, so many cases cost little."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pgm_explorer.base.formatting import number, percent
from pgm_explorer.export.live import live_models
from pgm_explorer.export.web.markup import joined_modules
from pgm_explorer.export.web.study import study_data, table_data
from pgm_explorer.figures.canvas import Viewport
from pgm_explorer.figures.geometry.boundaries import boundary_paths
from pgm_explorer.figures.panes.layers.line import two_class_line
from pgm_explorer.models.evaluation.metrics import accuracy
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.points import UNLABELLED, Points
from pgm_explorer.scene.edits.classes import set_prior, set_priors
from pgm_explorer.scene.edits.points import move_class
from pgm_explorer.scene.examples import EXAMPLES, example
from pgm_explorer.scene.io.opening import Request, open_file
from tests.scenes import blobs, hard_scenes, scene_of

MODELS = ("lda", "qda", "nb", "rda", "nearest")
HARD = sorted((Path(__file__).parent / "hard").glob("*.csv"))
# For each model: the posteriors at some places, and the numbers of its caption.
RESULTS = """
  return Object.fromEntries([...lesson.outcome.results].map(([key, {fit}]) => [key, {
    posteriors: places.map((place) => softmax(scoresAt(fit, ...place))),
    repaired: lesson.outcome.rule.sides.some((k) => fit.shapes[k].repaired),
    ...Object.fromEntries(["parameters", "accuracy", "rejected", "w1", "w2", "w0", "level"].map(
      (quantity) => [quantity, lesson.reading(key, quantity)])),
  }]));
"""


@pytest.fixture(scope="module")
def evaluate(browser):
    """Run a script in the scope of the modules. JSON carries the numbers with all their digits."""
    modules = re.sub("(?m)^export ", "", joined_modules(["maths.js", "state.js"]))

    def evaluated(script, **names):
        given = f"const {{{', '.join(names)}}} = JSON.parse(arguments[0]);"
        program = f"{modules}; {given} return JSON.stringify((() => {{{script}}})())"
        return json.loads(browser.execute_script(program, json.dumps(names)))

    browser.get("about:blank")
    return evaluated


@pytest.fixture
def on_page(evaluate):
    def computed(scene, script, **names):
        analysis = Analysis(scene)
        study, table = study_data(analysis), table_data(analysis, analysis.cloud)
        start = "const lesson = new Lesson(study, table); const {state, outcome} = lesson;"
        return evaluate(start + script, study=study, table=table, **names)

    return computed


@pytest.fixture
def check(on_page):
    """Check that the page, after an edit to one scene, has Python's results for another."""

    def checked(scene, edit="state", edited=None, **names):
        scene, analysis = with_models(scene), Analysis(with_models(edited or scene))
        bounds, rng = scene.view.bounds, np.random.default_rng(0)
        spread = np.concatenate([rng.uniform(-1, 1, (25, 2)), rng.uniform(-1000, 1000, (5, 2))])
        places = np.concatenate(
            [analysis.cloud.values[:20], bounds.centre + spread * bounds.radius]
        )
        script = f"lesson.state = {edit}; {RESULTS}"
        results = on_page(scene, script, places=places.tolist(), **names)
        assert tuple(results) == MODELS
        for key, result in results.items():
            fit = analysis.fit(key)
            np.testing.assert_allclose(result["posteriors"], fit.posterior(places), 0, 1e-9)
            assert result["repaired"] == fit.repaired[analysis.present].any()
        return analysis, results

    return checked


def with_models(scene):
    return scene.with_study(models=MODELS).with_view(enlarged=False)


def in_the_plane(scene, values=None):
    """Return the scene with only the plotted coordinates, which can then be edited."""
    cloud = Analysis(scene).cloud
    plain = scene_of(cloud.values if values is None else values, cloud.labels, scene.class_names)
    return plain.with_data(is_canvas=scene.dataset.is_canvas, classes=scene.classes)


def check_drags(check, scene):
    check(scene)
    cloud, shift = Analysis(scene).cloud, scene.view.bounds.radius * (0.31, -0.17)
    values = cloud.values.copy()
    values[0] += shift
    place = values[0].tolist()
    check(scene, "withPointAt(state, 0, place)", in_the_plane(scene, values), place=place)
    values = cloud.values + np.outer(cloud.labels == 0, shift)
    check(scene, "withClassMoved(state, 0, by)", in_the_plane(scene, values), by=shift.tolist())


def test_the_examples_agree_before_and_after_a_drag(check):
    scenes = [example(name) for name in EXAMPLES if name != "lecture"]
    scenes = [scene for scene in scenes if scene.points.count and live_models(Analysis(scene))]
    assert len(scenes) > 20
    for scene in scenes:
        check_drags(check, scene.with_options(pooling=0.5, shrinkage=0.0))


@pytest.mark.parametrize("path", HARD, ids=lambda path: path.stem)
def test_singular_and_extreme_tables_agree_before_and_after_a_drag(check, path):
    check_drags(check, open_file(Request(path)).scene)


def test_hard_scenes_agree_under_every_option(check):
    for scene in hard_scenes().values():
        if scene.points.count:
            check(scene.with_options(unbiased=True, standardise=True, pooling=0.3, shrinkage=0.6))


@pytest.mark.parametrize("is_canvas", [True, False])
@pytest.mark.parametrize("blend", [(0.0, 0.4), (1.0, 1.0), (0.5, 1.0)])
def test_each_of_the_first_clicks_agrees(check, is_canvas, blend):
    clicks = [[1, 2], [3, 2], [1, 2], [3, 0.5], [2, 3], [-1, 0], [3, 4], [2.5, -1]]
    labels = [0, 1, 0, 1, 0, 2, 0, 1]
    options = {"is_canvas": is_canvas, "pooling": blend[0], "shrinkage": blend[1]}
    for n in range(len(clicks)):
        before, after = (
            scene_of(clicks[:count], labels[:count], list("ABC"), **options) for count in (n, n + 1)
        )
        check(before, "withPoint(state, place, label)", after, place=clicks[n], label=labels[n])


def test_an_outlier_in_one_class_does_not_flatten_another(check):
    values, labels = blobs(n=30)
    values[0] = 1e13, 3
    check(scene_of(values, labels, is_canvas=False))


@pytest.mark.parametrize("prior", [0.0, 0.13, 1.0])
def test_a_prior_moves_as_in_the_window(check, prior):
    scene = set_priors(scene_of(*blobs()), [0.2, 0.5, 0.3])
    moved = set_prior(scene, 1, prior, [30, 30, 30])
    check(scene, "withPrior(state, outcome, 1, prior)", moved, prior=prior)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_captions_honour_the_threshold_and_reject_level_and_skip_untrained_rows(check, offset):
    values, labels = blobs(n=120, n_classes=2, spread=0.8)
    labels[:7] = UNLABELLED
    scene = scene_of(values + offset, labels, ["no", "yes"], unbiased=True)
    points = scene.points.rewritten(lambda rows: replace(rows, held_out=rows.ids % 4 == 0))
    scene = scene.with_data(points=points).with_decision(threshold=0.3, reject=0.6)
    analysis, results = check(scene)
    for key, result in results.items():
        confusion = analysis.confusion(key)
        assert result["accuracy"] == percent(accuracy(confusion))
        assert result["rejected"] == percent(1 - confusion.sum() / analysis.counts.sum())
    line, shown = two_class_line(analysis, analysis.fit("lda")), results["lda"]
    assert [shown["w1"], shown["w2"], shown["w0"]] == list(map(number, [*line.w, line.constant]))
    assert (shown["level"], shown["parameters"]) == ("−0.847", "7")
    assert results["qda"]["w0"] is None


def test_a_large_table_keeps_the_fit_of_all_its_rows(check):
    values, labels = blobs(n=30_000, spread=1)
    scene = scene_of(values, labels)
    analysis, results = check(scene)
    assert len(analysis.cloud) < 6000
    assert results["qda"]["accuracy"] == percent(accuracy(analysis.confusion("qda")))

    moved = move_class(scene, 1, np.array([1.5, -1.0]))
    analysis, results = check(scene, "withClassMoved(state, 1, [1.5, -1])", moved)
    estimate = float(results["qda"]["accuracy"].removeprefix("≈").removesuffix("%"))
    assert results["qda"]["accuracy"].startswith("≈")
    assert estimate == pytest.approx(100 * accuracy(analysis.confusion("qda")), abs=1.5)

    kept = np.arange(len(values)) != Analysis(scene).cloud.ids[5]
    fewer = scene.with_data(points=Points.of(values[kept], labels[kept]))
    check(scene, "withoutPoint(state, 5)", fewer)


def test_the_boundary_is_within_half_a_pixel_of_the_slides(on_page):
    names = ["three-classes", "nested", "nearly-singular", "by-hand", "iris"]
    scenes = [*map(example, names), example("correlated").with_decision(threshold=0.8)]
    scenes += [hard_scenes()[name] for name in ("two points", "collinear", "identical", "far")]
    scenes.append(scene_of(*blobs(n=48, n_classes=8, spread=3)))
    scenes.append(scene_of([[0, 0], [2, 0]], [0, 1]))  # the boundary is upright
    script = """return [...outcome.results.values()].map(({fit}) =>
        boundariesOf(quadraticsOf(fit, centre, radius), outcome.rule.bias, 2.5 / 150))"""
    for scene in map(with_models, scenes):
        analysis, bounds = Analysis(scene), scene.view.bounds
        traced = on_page(
            scene, script, centre=bounds.centre.tolist(), radius=bounds.radius.tolist()
        )
        fields = [analysis.field(key, bounds) for key in MODELS]
        for ours, theirs in zip(
            traced, boundary_paths(fields, Viewport(bounds, 300, 300)), strict=True
        ):
            ours = [150 * np.array(path) for path in ours]
            theirs = [150 * (path - bounds.centre) / bounds.radius for path in theirs]
            assert max(farthest(ours, theirs), farthest(theirs, ours)) < 0.5


def farthest(paths, others):
    """Return the greatest distance from a vertex in view to the other paths."""
    places = np.concatenate([np.empty((0, 2)), *paths]) @ (1, 1j)
    places = places[np.maximum(abs(places.real), abs(places.imag)) < 149, None]
    if not (len(places) and len(others)):
        return np.inf if len(places) else 0
    starts = np.concatenate([path[:-1] for path in others]) @ (1, 1j)
    steps = np.concatenate([np.diff(path, axis=0) for path in others]) @ (1, 1j)
    shares = ((places - starts) / np.where(steps, steps, 1)).real.clip(0, 1)
    return abs(places - starts - shares * steps).min(axis=1).max()


def test_numbers_are_written_as_on_a_slide(evaluate):
    values = [0, 1, -0.5, 0.001234, 9.996, 12.25, 0.3125, 100.5, 99999.6, 123456, -2e-7, 1e300]
    shares = [0, 1, 0.8125, 0.9375, 1e-5, 0.99999, 2 / 3]
    script = "return [...values.map(significant), ...shares.map(percentage)]"
    written = evaluate(script, values=values, shares=shares)
    assert written == [*map(number, values), *map(percent, shares)]

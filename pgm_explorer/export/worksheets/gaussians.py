"""The exercise on a Gaussian model, from a few points or from given parameters."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import MINUS, isolated, listed, subscript
from pgm_explorer.export.worksheets.blocks import (
    Block,
    Exercise,
    Paragraph,
    Picture,
    Question,
    SheetTable,
    Space,
)
from pgm_explorer.export.worksheets.cases import unlisted_point
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.equations.by_hand import Working
from pgm_explorer.figures.equations.exact_notation import ExactNotation
from pgm_explorer.figures.equations.pages import Notation, Step
from pgm_explorer.figures.panes.chart import grid_marks, model_panes
from pgm_explorer.figures.theme import Theme
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import REJECTED
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.probe import pin_probe
from pgm_explorer.scene.edits.view import set_grid, set_models
from pgm_explorer.scene.readouts.by_hand import ExactFit, exact_fit
from pgm_explorer.scene.readouts.probe import pinned_probe
from pgm_explorer.scene.settings import Layers
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Tabs

_MOST_CLASSES, _MOST_ROWS = 4, 40
_POINTS_PER_TABLE = 12


def gaussian_exercise(analysis: Analysis, theme: Theme) -> Exercise:
    scene, present = analysis.scene, analysis.present.tolist()
    if not 2 <= len(present) <= _MOST_CLASSES or analysis.counts.sum() > _MOST_ROWS:
        raise InputError(
            f"A worksheet needs 2 to {_MOST_CLASSES} classes and at most {_MOST_ROWS} points. "
            "Click New numbers for a scene of that size."
        )
    key, one_feature = scene.view.selected, scene.axes.one_feature
    analysis, probe_note = _with_unlisted_probe(analysis)
    exact, fit = exact_fit(analysis, key), analysis.fit(key)
    assert fit is not None
    notation = Notation(analysis, fit, theme)
    working, symbols = Working(notation, present, stacked=True), ExactNotation(notation, True)
    names = listed([f"{_symbol(k)} is {isolated(scene.classes[k].name)}" for k in present])
    model = f"Classify with {MODELS[key].noun}{_assumption(scene)}. {names}."
    given: list[Block] = [Paragraph(model)]
    if analysis.given:
        given += [
            Step(
                "",
                [
                    f"{notation.prior(k)} = {symbols.number(exact.classes.priors[k])}",
                    f"{symbols.mu(k)} = {symbols.vector(exact.classes.means[k])}",
                    (
                        notation.of(k, r"\sigma", "2")
                        if one_feature
                        else notation.of(k, r"\mathbf{\Sigma}")
                    )
                    + f" = {symbols.matrix(exact.classes.covariances[k])}",
                ],
            )
            for k in present
        ]
    else:
        given += [*_point_tables(analysis, exact), Paragraph(_conventions(analysis, exact))]
    given += _rule(analysis)
    first, second = map(_symbol, analysis.pair)
    shared, spread = fit.weights is not None, "variance" if one_feature else "covariance matrix"
    place = ", ".join(map(_text, exact.probe))
    sketched = "the weighted densities, the posteriors" if one_feature else "the means"
    questions = {
        "priors": Question("Estimate the prior of each class.", working.priors, Space(40)),
        "means": Question("Estimate the mean of each class.", working.means),
        "covariances": Question(
            f"Find the {spread} that the model uses{'' if shared else ' for each class'}.",
            lambda: working.scatter() + working.covariances(),
            Space(130),
        ),
        "inverses": Question(
            f"Find the determinant and the inverse of {'the' if shared else 'each'} covariance "
            "matrix that the model uses.",
            working.inverses,
        ),
        "boundary": Question(
            f"Find the equation of the boundary between {first} and {second}.",
            working.boundary,
            Space(110),
        ),
        "posterior": Question(
            f"Find each posterior at x = {place if one_feature else f'({place})'}. "
            f"Which class is chosen?",
            lambda: [*working.posterior(), _chosen(analysis, fit, exact)],
            Space(110),
            probe_note,
        ),
        "sketch": Question(
            f"Sketch {sketched} and the boundary, and mark each class's region.",
            lambda: [Picture(partial(_picture, analysis, True), 300)],
            Picture(partial(_picture, analysis, False), 300),
        ),
    }
    # A question is left out when the sheet already states its answer.
    if analysis.given or scene.priors is not None:
        del questions["priors"]
    if analysis.given:
        del questions["means"]
        if keeps_covariances(exact, present):
            del questions["covariances"]
    if one_feature:
        del questions["inverses"]
    return Exercise(given, questions)


def keeps_covariances(exact: ExactFit, classes: list[int]) -> bool:
    """Tell whether the model uses the covariances of these classes just as they are."""
    return np.array_equal(exact.covariances[classes], exact.classes.covariances[classes])


def _with_unlisted_probe(analysis: Analysis) -> tuple[Analysis, str]:
    """Move the probe off the listed points, and return a note if the user had pinned it on one."""
    scene = analysis.scene
    exact = exact_fit(analysis, scene.view.selected)
    place = unlisted_point(exact.probe, exact.classes.points)
    if np.array_equal(place, exact.probe):
        return analysis, ""
    moved = pin_probe(scene, np.append(place.astype(float), 0)[:2])
    note = "The probe is on a point whose class is printed, so the sheet asks about a place nearby."
    return Analysis(moved), "" if pinned_probe(scene) is None else note


def _symbol(label: int) -> str:
    return f"C{subscript(label + 1)}"


def _text(value: Fraction) -> str:
    short = value.denominator > 4 and not 10**6 % value.denominator
    return (f"{float(value):.12g}" if short else str(value)).replace("-", MINUS)


def _assumption(scene: Scene) -> str:
    model = MODELS[scene.view.selected]
    if "pooling" in model.options:
        return f" (pooling {scene.options.pooling:g}, shrinkage {scene.options.shrinkage:g})"
    if scene.options.standardise and "standardise" in model.options:
        return f" ({model.assumption} once each feature is divided by its standard deviation)"
    return "" if scene.axes.one_feature else f" ({model.assumption})"


def _conventions(analysis: Analysis, exact: ExactFit) -> str:
    scene = analysis.scene
    text = (
        "Use unbiased estimates." if scene.options.unbiased else "Use maximum-likelihood estimates."
    )
    if scene.priors is not None:
        text += (
            f" The priors are {listed([str(exact.classes.priors[k]) for k in analysis.present])}."
        )
    return text


def _rule(analysis: Analysis) -> Iterator[Paragraph]:
    rule = analysis.rule
    if rule.bias.any():
        yield Paragraph(
            f"Choose {_symbol(rule.sides[0])} from a posterior of {rule.threshold:g} up."
        )
    if rule.reject:
        yield Paragraph(f"Choose no class where every posterior is below {rule.reject:g}.")


def _point_tables(analysis: Analysis, exact: ExactFit) -> Iterator[SheetTable]:
    """Yield tables that have a column for each point."""
    names = ["x"] if analysis.scene.axes.one_feature else ["x₁", "x₂"]
    points = [
        [_symbol(k), *map(_text, point)]
        for k in analysis.present.tolist()
        for point in exact.classes.points[k]
    ]
    across = math.ceil(len(points) / math.ceil(len(points) / _POINTS_PER_TABLE))
    for start in range(0, len(points), across):
        yield SheetTable(list(zip(["class", *names], *points[start : start + across], strict=True)))


def _chosen(analysis: Analysis, fit: Fit, exact: ExactFit) -> Paragraph:
    place = np.resize(exact.probe.astype(float), (1, 2))
    scores = np.sort(fit.log_posterior(place)[0] + analysis.bias)
    if analysis.rule.decide(fit, place)[0] == REJECTED:
        return Paragraph("No class is chosen.")
    if scores[-1] - scores[-2] < 1e-12:
        return Paragraph("The point lies on the boundary, so the classes tie.")
    return Paragraph(f"{_symbol(int(fit.predict(place, analysis.bias)[0]))} is chosen.")


def _picture(analysis: Analysis, finished: bool, canvas: Canvas) -> Chart:
    """Return the answer's plot or, if not `finished`, the same frame with only a grid."""
    scene = analysis.scene
    layers = Layers(rings=False, masses=scene.layers.masses)
    shown = replace(
        set_models(scene, [scene.view.selected]),
        layers=layers,
        experiment=replace(scene.experiment, bayes_boundary=False),
    )
    shown = set_grid(shown.with_view(experiment="none", pinned=None, tabs=Tabs()), on=True)
    chart = model_panes(Analysis(shown), canvas)
    panel = replace(chart.panels[0], title="", subtitle="", captions=())
    if finished:
        return Chart([panel], chart.legend)
    if panel.y and panel.y.ticks:  # the top of the scale would reveal how high the densities are
        panel = replace(panel, y=replace(panel.y, ticks=panel.y.ticks[:-1]))
    return Chart([replace(panel, draw=lambda view: grid_marks(shown, view, canvas))])

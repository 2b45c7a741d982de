"""The model panes: one plot of the same points for each chosen model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import listed
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Key, Panel
from pgm_explorer.figures.geometry.boundaries import boundary_paths
from pgm_explorer.figures.marks import Curves, Dots, Mark
from pgm_explorer.figures.model_looks import model_curves, model_key
from pgm_explorer.figures.overlay import Handle, Overlay
from pgm_explorer.figures.panes.annotations import annotation_marks
from pgm_explorer.figures.panes.captions import (
    boundary_remarks,
    captions,
    class_keys,
    footer,
    layer_keys,
    point_keys,
    scores_side_by_side,
    settings_statement,
)
from pgm_explorer.figures.panes.categories import band_marks, cell_marks, level_axis
from pgm_explorer.figures.panes.gaussians import ellipse_marks, mean_marks
from pgm_explorer.figures.panes.grid import grid_marks
from pgm_explorer.figures.panes.heatmap import heatmap, heatmap_keys, heatmap_labels
from pgm_explorer.figures.panes.labels import class_names, no_boundary
from pgm_explorer.figures.panes.line import normal_marks, two_class_line
from pgm_explorer.figures.panes.one_feature import beneath_points, height_axis, threshold_paths
from pgm_explorer.figures.panes.points import point_marks, prediction_marks
from pgm_explorer.figures.plotting.text import centred_lines
from pgm_explorer.figures.probe.overlays import ProbeOverlay, SliceOverlay
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fields.field import STEP
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import MANY_CLASSES
from pgm_explorer.scene.pipeline.truth import is_given
from pgm_explorer.scene.state import Scene

OVERLAYS: tuple[Overlay, ...] = (SliceOverlay(), ProbeOverlay())
_DRAFT_STEP = 14.0  # in pixels, between the vertices of slow boundaries while they move


def model_panes(analysis: Analysis, canvas: Canvas, lifted: int | None = None) -> Chart:
    """`lifted` is the id of the point being dragged."""
    scene = analysis.scene
    x, y = map(level_axis, scene.plane.names, scene.plane.levels)
    if scene.axes.one_feature:
        y = height_axis(analysis)
    panels = [
        Panel(
            f"pane-{key}",
            partial(
                _BUILDERS[scene.plane.kind],
                analysis,
                key,
                lifted,
                canvas,
            ),
            scene.view.bounds,
            x,
            y,
            equal=scene.equal,
            **model_heading(analysis, key, canvas),
            captions=_captions(analysis, key, canvas),
        )
        for key in scene.panes
    ]
    if is_compared(scene):
        panels = [_in_one_pane(analysis, panels[0], lifted, canvas)]
    if scene.points.count and not (len(analysis.present) or canvas.style.live):
        panels = [replace(panels[0], title="", subtitle="", captions=())]  # no model has a fit
    legend = (
        *class_keys(analysis, canvas),
        *point_keys(analysis, canvas),
        *([] if is_compared(scene) else layer_keys(analysis, canvas)),
        *(replace(key, in_window=True) for key in _shading_keys(analysis, canvas)),
        *(key for overlay in _overlays(analysis) for key in overlay.keys(analysis, canvas)),
    )
    if canvas.style.live:
        return Chart(panels, legend, footer=footer(analysis), linked=True)
    roomy = canvas.width > 1.2 * canvas.height and not is_compared(scene)
    said = "  ".join(filter(None, [settings_statement(analysis), footer(analysis)]))
    return Chart(
        panels, legend, footer=said, linked=True, remarks=boundary_remarks(analysis) * roomy
    )


def model_heading(analysis: Analysis, key: str, canvas: Canvas) -> dict[str, Any]:
    """The fields of a `Panel` that name its model."""
    scene = analysis.scene
    return {
        "title": MODELS[key].name,
        "subtitle": MODELS[key].assumption_on(analysis.training, scene.options),
        "underlined": key == scene.view.selected and len(scene.panes) > 1 and canvas.style.live,
    }


def is_compared(scene: Scene) -> bool:
    """Only a plane of numbers has boundaries to lay over each other."""
    return scene.layers.compared and scene.plane.kind == "plane"


def _in_one_pane(analysis: Analysis, frame: Panel, lifted: int | None, canvas: Canvas) -> Panel:
    """Every model's boundary over the same points, and the true one if there is a truth."""
    scene, layers = analysis.scene, analysis.scene.layers

    def marks(view: Viewport) -> list[Mark]:
        found = grid_marks(scene, view, canvas) if scene.grid else []
        if layers.points:
            found += point_marks(analysis, view, canvas, lifted)
        if layers.means and (fit := analysis.fit("lda")) and fit.gaussians:
            found.append(mean_marks(analysis, fit.gaussians.means, canvas))
        for key in filter(analysis.fit, scene.panes * layers.boundary):
            found.append(model_curves(key, _boundary(analysis, key, view), canvas, "boundary"))
        for overlay in _overlays(analysis):
            found += overlay.above(analysis, scene.view.selected, view, canvas)
        found += annotation_marks(analysis, view, canvas)
        return found + _aids(analysis, view, canvas) if canvas.style.live else found

    lines = scores_side_by_side(analysis)
    captions = lines if layers.results else tuple(("",) * len(line) for line in lines)
    key, title = f"pane-{scene.view.selected}", listed([MODELS[key].name for key in scene.panes])
    return replace(
        frame, key=key, draw=marks, title=title, subtitle="", underlined=False, captions=captions
    )


def _shading_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    if is_compared(analysis.scene):
        return [model_key(key, canvas) for key in analysis.scene.panes]
    return heatmap_keys(analysis, canvas)


def handles(analysis: Analysis) -> list[Handle]:
    return [handle for overlay in _overlays(analysis) for handle in overlay.handles(analysis)]


def _overlays(analysis: Analysis) -> tuple[Overlay, ...]:
    return _asked(analysis.scene) if analysis.scene.layers.results else ()


def _asked(scene: Scene) -> tuple[Overlay, ...]:
    if scene.plane.has_categories:
        return ()
    if scene.view.experiment == "none" and not (
        scene.experiment.bayes_boundary or is_given(scene.study)
    ):
        return OVERLAYS
    # Late, because the experiments' maths would slow the start.
    from pgm_explorer.figures.experiments.overlays import experiment_overlays

    return (*experiment_overlays(scene), *OVERLAYS)


def _captions(analysis: Analysis, key: str, canvas: Canvas) -> tuple[tuple[str, ...], ...]:
    extra = tuple(
        phrase for overlay in _asked(analysis.scene) for phrase in overlay.phrases(analysis, key)
    )
    summary, detail = captions(analysis, key, canvas)
    lines = (summary, extra, detail) if extra else (summary, detail)
    # Blank captions keep their room, so that the plots stay where they are from step to step.
    return lines if analysis.scene.layers.results else tuple(("",) * len(line) for line in lines)


def _marks(
    analysis: Analysis, key: str, lifted: int | None, canvas: Canvas, viewport: Viewport
) -> list[Mark]:
    """From the bottom layer to the top."""
    layers, fit = analysis.scene.layers, analysis.fit(key)
    gaussians = fit.gaussians if fit else None
    many, alone = len(analysis.present) >= MANY_CLASSES, analysis.scene.axes.one_feature
    marks: list[Mark] = []
    if alone:
        marks += beneath_points(analysis, key, viewport, canvas)
    elif fit and layers.heatmap:
        marks += heatmap(analysis, key, viewport, canvas)
    if analysis.scene.grid:
        marks += grid_marks(analysis.scene, viewport, canvas)
    for overlay in _overlays(analysis):
        marks += overlay.beneath(analysis, key, viewport, canvas)
    if layers.points:
        marks += point_marks(analysis, viewport, canvas, lifted)
    if fit and layers.points and layers.results:
        marks += prediction_marks(analysis, key, canvas)
    if fit and fit.components and layers.ellipses and not alone:
        marks += ellipse_marks(analysis, fit.components, viewport, canvas)
    if fit and layers.boundary:
        paths = (threshold_paths if alone else _boundary)(analysis, key, viewport)
        marks.append(
            Curves(paths, canvas.theme.ink, (1.7 if many else 2.4) * canvas.stroke, role="boundary")
        )
        if not paths and fit.possible.sum() > 1:
            marks += no_boundary(analysis, fit, viewport, canvas)
        # On unequal scales the arrow would not look perpendicular to the line.
        if analysis.scene.equal and (line := two_class_line(analysis, fit)):
            marks += normal_marks(line, paths, viewport, canvas)
    if gaussians and layers.means:
        marks += _named_means(analysis, gaussians.means, viewport, canvas)
    if fit and layers.heatmap and not alone:
        marks += heatmap_labels(analysis, key, viewport, canvas)
    if analysis.given and not fit:
        marks += centred_lines(analysis.why_no_fit(key), viewport, canvas)
    for overlay in _overlays(analysis):
        marks += overlay.above(analysis, key, viewport, canvas)
    marks += annotation_marks(analysis, viewport, canvas)
    if canvas.style.live:
        marks += _aids(analysis, viewport, canvas)
    return marks


def _named_means(
    analysis: Analysis, means: Floats, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    """Models that agree on the means, as most do, share these marks."""
    present = analysis.present

    def marks() -> list[Mark]:
        many = len(present) >= MANY_CLASSES
        names = class_names(analysis, means[present], viewport, canvas) if many else []
        return [mean_marks(analysis, means, canvas), *names]

    inputs = means.tobytes(), present.tobytes(), analysis.scene.classes, viewport, canvas
    return analysis.cached("mean marks", inputs, marks)


def _cell_marks(
    analysis: Analysis, key: str, lifted: int | None, canvas: Canvas, viewport: Viewport
) -> list[Mark]:
    marks = cell_marks(analysis, key, viewport, canvas)
    return marks + annotation_marks(analysis, viewport, canvas)


def _band_marks(
    analysis: Analysis, key: str, lifted: int | None, canvas: Canvas, viewport: Viewport
) -> list[Mark]:
    layers, fit = analysis.scene.layers, analysis.fit(key)
    marks, boundary = band_marks(analysis, key, viewport, canvas) if fit else ([], [])
    if layers.points:
        marks += point_marks(analysis, viewport, canvas, lifted)
    if fit and layers.points and layers.results:
        marks += prediction_marks(analysis, key, canvas)
    return marks + boundary + annotation_marks(analysis, viewport, canvas)


_BUILDERS = {"line": _marks, "plane": _marks, "bands": _band_marks, "cells": _cell_marks}


def _boundary(analysis: Analysis, key: str, viewport: Viewport) -> Sequence[Floats]:
    """The panes have one viewport, so the first of them solves for all."""
    keys = [each for each in analysis.scene.panes if analysis.fit(each)]

    def solve(own: Analysis, step: float = STEP) -> Sequence[Sequence[Floats]]:
        return boundary_paths([own.field(each, viewport.bounds) for each in keys], viewport, step)

    inputs = (analysis.basis, analysis.bias.tolist(), keys, viewport)
    many = len(analysis.present) >= MANY_CLASSES
    slow = many or any(analysis.field(each, viewport.bounds).slow for each in keys)
    paths = analysis.deferred("boundaries", inputs, solve, slow=slow) or analysis.cached(
        "draft boundaries", inputs, lambda: solve(analysis, _DRAFT_STEP)
    )
    return paths[keys.index(key)]


def _aids(analysis: Analysis, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    """What helps with editing and has no place on a slide."""
    marks: list[Mark] = []
    if grips := [handle.position for handle in handles(analysis)]:
        theme, stroke = canvas.theme, canvas.stroke
        grip = Symbol("circle", 10 * stroke, theme.background, theme.accent, 2.2 * stroke)
        marks.append(Dots.alike(np.array(grips), grip, "handles"))
    elif not (analysis.scene.points.count or analysis.given):
        marks += centred_lines("Click to place a point", viewport, canvas)
    return marks

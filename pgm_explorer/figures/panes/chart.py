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
from pgm_explorer.figures.panes.captions import (
    abbreviations,
    captions,
    class_keys,
    footer,
    layer_keys,
    point_keys,
    remarks_on_no_boundary,
    scores_side_by_side,
    settings_statement,
    slide_remarks,
    unusual_settings,
)
from pgm_explorer.figures.panes.cards import parameter_card
from pgm_explorer.figures.panes.categories import band_marks, cell_marks, level_axis
from pgm_explorer.figures.panes.layers.annotations import annotation_marks
from pgm_explorer.figures.panes.layers.components import component_marks
from pgm_explorer.figures.panes.layers.gaussians import ellipse_marks, mean_marks
from pgm_explorer.figures.panes.layers.heatmap import (
    MOST_DRAFT_EFFORT,
    heatmap,
    heatmap_keys,
    heatmap_labels,
)
from pgm_explorer.figures.panes.layers.labels import class_names, no_boundary
from pgm_explorer.figures.panes.layers.line import normal_marks, two_class_line
from pgm_explorer.figures.panes.layers.points import point_marks, prediction_marks
from pgm_explorer.figures.panes.one_feature import beneath_points, height_axis, threshold_paths
from pgm_explorer.figures.plotting.text import centred_lines
from pgm_explorer.figures.probe.overlays import ProbeOverlay, SliceOverlay
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fields.field import STEP
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import MANY_CLASSES
from pgm_explorer.scene.pipeline.truth import is_given
from pgm_explorer.scene.state import Scene

OVERLAYS: tuple[Overlay, ...] = (SliceOverlay(), ProbeOverlay())
_MOST_CARDS = 4  # more panes take two rows, which leave no room for cards
_DRAFT_STEP = 14.0  # pixels between the vertices of a slow boundary during a drag
_MIN_GRID_SPACING = 7  # in canvas units; closer lines would only grey the plot


def model_panes(
    analysis: Analysis, canvas: Canvas, lifted: int | None = None, *, cards: bool = False
) -> Chart:
    """Build the panes. `lifted` is the id of the point being dragged.

    With `cards`, each parameter count has a card of its own, unless the panes are too many.
    """
    scene = analysis.scene
    if scene.shows_em:  # imported late, like the other experiments
        from pgm_explorer.figures.panes.em import em_pane

        return em_pane(analysis, canvas)
    cards = cards and len(scene.panes) <= _MOST_CARDS and not is_compared(scene)
    x, y = map(level_axis, scene.plane.names, scene.plane.levels)
    if scene.plane.kind == "line":
        y = height_axis(analysis)
    panels = [
        Panel(
            f"pane-{key}",
            partial(_BUILDERS[scene.plane.kind], analysis, key, lifted, canvas),
            scene.view.bounds,
            x,
            y,
            equal=scene.equal,
            **model_heading(analysis, key, canvas),
            captions=_captions(analysis, key, canvas, with_count=not cards),
            abbreviations=() if canvas.style.live else abbreviations(analysis, key),
            card=parameter_card(analysis, key, canvas) if cards else None,
        )
        for key in scene.panes
    ]
    if is_compared(scene):
        panels = [_comparison_pane(analysis, panels[0], lifted, canvas)]
    if scene.points.count and not (len(analysis.present) or canvas.style.live):
        panels = [replace(panels[0], title="", subtitle="", captions=())]  # no model has a fit
    legend = (
        *class_keys(analysis, canvas),
        *point_keys(analysis, canvas),
        *([] if is_compared(scene) else layer_keys(analysis, canvas)),
        *(replace(key, in_window=True) for key in _shading_keys(analysis, canvas)),
        *(key for overlay in _shown_overlays(analysis) for key in overlay.keys(analysis, canvas)),
    )
    if canvas.style.live:
        remarks = tuple(filter(None, [unusual_settings(analysis)]))
        return Chart(panels, legend, footer=footer(analysis), linked=True, remarks=remarks)
    remarks = slide_remarks(analysis, canvas)
    statements = "  ".join(filter(None, [settings_statement(analysis), footer(analysis)]))
    return Chart(panels, legend, footer=statements, linked=True, remarks=remarks)


def model_heading(analysis: Analysis, key: str, canvas: Canvas) -> dict[str, Any]:
    """Return the fields of a `Panel` that name its model."""
    scene = analysis.scene
    return {
        "title": MODELS[key].name,
        "subtitle": MODELS[key].assumption_on(analysis.training, scene.options),
        "underlined": key == scene.view.selected and len(scene.panes) > 1 and canvas.style.live,
    }


def is_compared(scene: Scene) -> bool:
    """Return whether all the models share one pane, which needs two axes of numbers."""
    return scene.layers.compared and scene.plane.kind == "plane"


def _comparison_pane(analysis: Analysis, frame: Panel, lifted: int | None, canvas: Canvas) -> Panel:
    """Draw every model's boundary over the same points, with the true one if it is known."""
    scene, layers = analysis.scene, analysis.scene.layers

    def draw(view: Viewport) -> list[Mark]:
        marks = grid_marks(scene, view, canvas) if scene.grid else []
        if layers.points:
            marks += point_marks(analysis, view, canvas, lifted)
        if layers.means and (fit := analysis.fit("lda")) and fit.gaussians:
            marks.append(mean_marks(analysis, fit.gaussians.means, canvas))
        if layers.boundary:
            for key in filter(analysis.fit, scene.panes):
                marks.append(
                    model_curves(key, _boundary(analysis, key, view) or [], canvas, "boundary")
                )
        for overlay in _shown_overlays(analysis):
            marks += overlay.above(analysis, scene.view.selected, view, canvas)
        marks += annotation_marks(analysis, scene.view.selected, view, canvas)
        return marks + _editing_aids(analysis, view, canvas) if canvas.style.live else marks

    captions = _blank_until_results(scores_side_by_side(analysis), scene)
    key, title = f"pane-{scene.view.selected}", listed([MODELS[key].name for key in scene.panes])
    return replace(
        frame, key=key, draw=draw, title=title, subtitle="", underlined=False, captions=captions
    )


def _shading_keys(analysis: Analysis, canvas: Canvas) -> list[Key]:
    if is_compared(analysis.scene):
        return [model_key(key, canvas) for key in analysis.scene.panes]
    return heatmap_keys(analysis, canvas)


def handles(analysis: Analysis) -> list[Handle]:
    if analysis.scene.shows_em:
        from pgm_explorer.figures.panes.em import start_handles

        return start_handles(analysis)
    return [handle for overlay in _shown_overlays(analysis) for handle in overlay.handles(analysis)]


def _shown_overlays(analysis: Analysis) -> tuple[Overlay, ...]:
    return _enabled_overlays(analysis.scene) if analysis.scene.layers.results else ()


def _enabled_overlays(scene: Scene) -> tuple[Overlay, ...]:
    if scene.plane.has_categories:
        return ()
    if scene.view.experiment == "none" and not (
        scene.experiment.bayes_boundary or is_given(scene.study)
    ):
        return OVERLAYS
    # Imported late, because the experiments would slow the program's start.
    from pgm_explorer.figures.experiments.overlays import experiment_overlays

    return (*experiment_overlays(scene), *OVERLAYS)


def overlay_phrases(analysis: Analysis, key: str) -> tuple[str, ...]:
    overlays = _enabled_overlays(analysis.scene)
    return tuple(phrase for overlay in overlays for phrase in overlay.phrases(analysis, key))


def _captions(
    analysis: Analysis, key: str, canvas: Canvas, with_count: bool
) -> tuple[tuple[str, ...], ...]:
    extra = overlay_phrases(analysis, key)
    summary, details = captions(analysis, key, canvas, with_count)
    lines = (*filter(None, [summary, extra]), details) if extra else (summary, details)
    return _blank_until_results(lines, analysis.scene)


def _blank_until_results(
    lines: tuple[tuple[str, ...], ...], scene: Scene
) -> tuple[tuple[str, ...], ...]:
    """Blank the captions early in a build-up. They keep their room, so the plots do not move."""
    return lines if scene.layers.results else tuple(("",) * len(line) for line in lines)


def _marks(
    analysis: Analysis, key: str, lifted: int | None, canvas: Canvas, viewport: Viewport
) -> list[Mark]:
    """Draw a line or a plane, from the bottom layer to the top."""
    layers, fit = analysis.scene.layers, analysis.fit(key)
    gaussians = fit.gaussians if fit else None
    one_feature = analysis.scene.plane.kind == "line"
    marks: list[Mark] = []
    if one_feature:
        marks += beneath_points(analysis, key, viewport, canvas)
    elif fit and layers.heatmap:
        marks += heatmap(analysis, key, viewport, canvas)
    if analysis.scene.grid:
        marks += grid_marks(analysis.scene, viewport, canvas)
    for overlay in _shown_overlays(analysis):
        marks += overlay.beneath(analysis, key, viewport, canvas)
    if layers.points:
        marks += point_marks(analysis, viewport, canvas, lifted)
    if fit and layers.points and layers.results:
        marks += prediction_marks(analysis, key, viewport, canvas)
    if fit and fit.components and layers.ellipses and not one_feature:
        marks += ellipse_marks(analysis, fit.components, viewport, canvas)
    if fit and layers.boundary:
        marks += _boundary_marks(analysis, key, fit, viewport, canvas)
    if gaussians and layers.means:
        marks += _named_means(analysis, gaussians.means, viewport, canvas)
    if fit and fit.components and not gaussians:
        marks += component_marks(analysis, fit.components, viewport, canvas)
    if fit and layers.heatmap and not one_feature:
        marks += heatmap_labels(analysis, key, viewport, canvas)
    if analysis.given and not fit:
        marks += centred_lines(analysis.why_no_fit(key), viewport, canvas)
    for overlay in _shown_overlays(analysis):
        marks += overlay.above(analysis, key, viewport, canvas)
    marks += annotation_marks(analysis, key, viewport, canvas)
    if canvas.style.live:
        marks += _editing_aids(analysis, viewport, canvas)
    return marks


def _boundary_marks(
    analysis: Analysis, key: str, fit: Fit, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    trace = threshold_paths if analysis.scene.plane.kind == "line" else _boundary
    if (paths := trace(analysis, key, viewport)) is None:
        return []
    marks: list[Mark] = [boundary_curves(analysis, paths, canvas)]
    if not (paths or remarks_on_no_boundary(analysis.scene, canvas)) and fit.possible.sum() > 1:
        marks += no_boundary(analysis, fit, viewport, canvas)
    # On unequal scales the arrow would not look perpendicular to the line.
    if analysis.scene.equal and (line := two_class_line(analysis, fit)):
        marks += normal_marks(line, paths, viewport, canvas)
    return marks


def boundary_curves(analysis: Analysis, paths: Sequence[Floats], canvas: Canvas) -> Curves:
    width = 1.7 if len(analysis.present) >= MANY_CLASSES else 2.4
    return Curves(paths, canvas.theme.ink, width * canvas.stroke, role="boundary")


def grid_marks(scene: Scene, view: Viewport, canvas: Canvas) -> list[Mark]:
    """Draw the grid to which points snap."""
    lines, step = [], scene.grid
    corners = np.array([view.bounds.lows, view.bounds.highs])
    for axis in range(len(scene.plane.feature_names)):
        if step >= _MIN_GRID_SPACING * view.pixel[axis]:
            low, high = corners[:, axis] / step
            for position in np.arange(np.ceil(low), high) * step:
                line = corners.copy()
                line[:, axis] = position
                lines.append(line)
    return [Curves(lines, canvas.theme.muted, 0.6, opacity=0.3, role="grid")]


def _named_means(
    analysis: Analysis, means: Floats, viewport: Viewport, canvas: Canvas
) -> list[Mark]:
    """Draw the means, named if there are many. Models with equal means share the marks."""
    present, scene = analysis.present, analysis.scene

    def marks() -> list[Mark]:
        many = len(present) >= MANY_CLASSES
        names = class_names(analysis, means[present], viewport, canvas) if many else []
        return [mean_marks(analysis, means, canvas), *names]

    looks = scene.classes, len(scene.panes), viewport, canvas
    inputs = means.tobytes(), present.tobytes(), analysis.cloud, looks
    return analysis.cached("mean marks", inputs, marks)


def _cell_marks(
    analysis: Analysis, key: str, lifted: int | None, canvas: Canvas, viewport: Viewport
) -> list[Mark]:
    marks = cell_marks(analysis, key, viewport, canvas)
    return marks + annotation_marks(analysis, key, viewport, canvas)


def _band_marks(
    analysis: Analysis, key: str, lifted: int | None, canvas: Canvas, viewport: Viewport
) -> list[Mark]:
    layers, fit = analysis.scene.layers, analysis.fit(key)
    marks, boundary = band_marks(analysis, key, viewport, canvas) if fit else ([], [])
    if layers.points:
        marks += point_marks(analysis, viewport, canvas, lifted)
    if fit and layers.points and layers.results:
        marks += prediction_marks(analysis, key, viewport, canvas)
    return marks + boundary + annotation_marks(analysis, key, viewport, canvas)


_BUILDERS = {"line": _marks, "plane": _marks, "bands": _band_marks, "cells": _cell_marks}


def _boundary(analysis: Analysis, key: str, viewport: Viewport) -> Sequence[Floats] | None:
    """Return a model's boundary, or None if it is pending. All the panes' are traced together."""
    keys = list(filter(analysis.fit, analysis.scene.panes))

    def trace(source: Analysis, step: float = STEP) -> Sequence[Sequence[Floats]]:
        fields = [source.field(model, viewport.bounds) for model in keys]
        return boundary_paths(fields, viewport, step)

    inputs = (analysis.basis, analysis.bias.tolist(), keys, viewport)
    many = len(analysis.present) >= MANY_CLASSES
    slow = many or any(analysis.field(model, viewport.bounds).slow for model in keys)
    paths = analysis.deferred("boundaries", inputs, trace, slow=slow)
    if paths is None:
        if not all(fit and fit.effort <= MOST_DRAFT_EFFORT for fit in map(analysis.fit, keys)):
            return None
        paths = analysis.cached("draft boundaries", inputs, lambda: trace(analysis, _DRAFT_STEP))
    return paths[keys.index(key)]


def _editing_aids(analysis: Analysis, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    """Draw the handles and hints, which only the window shows."""
    marks: list[Mark] = []
    if positions := [handle.position for handle in handles(analysis)]:
        theme, stroke = canvas.theme, canvas.stroke
        symbol = Symbol("circle", 10 * stroke, theme.background, theme.accent, 2.2 * stroke)
        marks.append(Dots.alike(np.array(positions), symbol, "handles"))
    elif not (analysis.scene.points.count or analysis.given):
        marks += centred_lines("Click to place a point", viewport, canvas)
    return marks

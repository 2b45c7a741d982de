"""The slice: weighted densities above and posteriors below, on one axis so that they line up."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import from_log
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Key, Panel
from pgm_explorer.figures.densities import curve
from pgm_explorer.figures.marks import Curves, Dots, Mark, Shapes
from pgm_explorer.figures.plotting.text import centred_lines, notice, plated
from pgm_explorer.figures.symbols import Symbol, class_symbols
from pgm_explorer.figures.theme import DASHED, mix
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fields.field import Patch
from pgm_explorer.models.fit import Components, Fit, log_softmax
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.probe import position_text, slice_ends
from pgm_explorer.scene.view import Bounds

_EVEN_PLACES = np.linspace(-1, 1, 601)
_NARROW = 0.016  # a Gaussian with a smaller standard deviation falls between the even places
_ABOUT_PEAK = np.linspace(-4, 4, 33)  # extra places for such a Gaussian, in standard deviations

# Posteriors are drawn at their own height, and densities from _FLOOR to _PEAK.
_FLOOR, _PEAK = 1.36, 2.4
_BOUNDS = Bounds(-1, 1, -0.08, 2.78)
_Y_TICKS = ((0.0, "0"), (0.5, "½"), (1.0, "1"), (_FLOOR, "0"))
_FEW_CLASSES = 4  # up to this many, every class is drawn
_NEGLIGIBLE = 0.004  # of a curve's full height


@dataclass(frozen=True, eq=False)
class SliceCurves:
    classes: Integers  # (k,): those that can occur
    places: Floats  # (n,), ascending
    posteriors: Floats  # (n, k)
    log_joints: Floats | None  # (n, k); None for a model without densities
    crossings: Floats  # (m, 2): where the most probable class changes, and its posterior there


def slice_curves(fit: Fit, ends: Floats) -> SliceCurves:
    """Evaluate the fit along the segment between two points, at places from -1 to 1."""
    line, places = Patch.along(ends.mean(axis=0), (ends[1] - ends[0]) / 2), _EVEN_PLACES
    if fit.components:
        places = np.union1d(_EVEN_PLACES, _about_peaks(fit.components, line))
    with np.errstate(all="ignore"):  # the ends may be very far away
        field = fit.field(line)
        joints = fit.joint_field(line) if fit.densities else None
    crossings = field.crossings().places
    posteriors = np.exp(log_softmax(field.scores_at(_on_line(np.append(places, crossings))).T))
    return SliceCurves(
        field.classes,
        places,
        posteriors[: len(places)],
        joints.scores_at(_on_line(places), baseline=0).T if joints else None,
        np.column_stack([crossings, posteriors[len(places) :].max(axis=1)]),
    )


def _on_line(places: Floats) -> Floats:
    return np.outer(places, (1, 0))


def _about_peaks(components: Components, line: Patch) -> Floats:
    """Return further places for the Gaussians that the even ones do not resolve."""
    peaks, deviations = components.along(line.centre, line.axes[0])
    narrow = deviations < _NARROW
    places = peaks[narrow, None] + deviations[narrow, None] * _ABOUT_PEAK
    return places[np.abs(places) < 1]


def slice_chart(analysis: Analysis, canvas: Canvas) -> Chart:
    scene = analysis.scene
    if not len(analysis.present):
        return notice("Place some points to see the model along a line through them.", canvas)
    if (fit := analysis.fit(scene.view.selected)) is None:
        return notice(analysis.why_no_fit(scene.view.selected), canvas)
    ends = slice_ends(analysis)
    curves = analysis.cached("slice", (fit, ends.tolist()), lambda: slice_curves(fit, ends))
    shown = _prominent(curves)
    draw = partial(_marks, analysis, curves, shown, canvas)
    x, y = Axis("", ()), Axis("", _Y_TICKS)
    start, end = (f"({position_text(point, scene)})" for point in ends)
    if canvas.style.live:
        # The tab's own controls name the model, and the height is wanted for the curves.
        return Chart(
            [Panel("slice", draw, _BOUNDS, None, y, captions=((f"from {start} to {end}",),))]
        )
    symbols = class_symbols(scene.classes, 10 * canvas.stroke, canvas)
    colours = canvas.theme.strong(scene.classes)
    legend = [
        Key(scene.classes[k].name, symbols[k], colours[k], canvas.theme.dashes(k))
        for k in curves.classes[shown]
    ]
    title, subtitle = MODELS[scene.view.selected].name, f"along the line from {start} to {end}"
    panel = Panel("slice", draw, _BOUNDS, x, y, title=title, subtitle=subtitle)
    return Chart([panel], tuple(legend))


def _prominent(curves: SliceCurves) -> list[int]:
    """Return the indices of the curves to draw. Of many classes, most are far from the line."""
    matters = (curves.posteriors.max(axis=0) > 0.02) | (len(curves.classes) <= _FEW_CLASSES)
    return list(np.flatnonzero(matters).tolist())


def _marks(
    analysis: Analysis, curves: SliceCurves, shown: list[int], canvas: Canvas, view: Viewport
) -> list[Mark]:
    theme, classes, width = canvas.theme, analysis.scene.classes, 2 * canvas.stroke
    colours, labels = theme.strong(classes), curves.classes[shown].tolist()
    rules = [np.array([[-1, y], [1, y]]) for y, _ in _Y_TICKS]
    marks: list[Mark] = [Curves(rules, theme.faint, 1)]
    names = [("posterior P(Cₖ | x)", (1 + _FLOOR) / 2)]
    if curves.log_joints is None:
        upper = Viewport(Bounds(-1, 1, _FLOOR, _PEAK), view.width, view.height * 0.42)
        model = MODELS[analysis.scene.view.selected]
        reason = (
            "is fitted to computed features" if model.generative else "fits the posterior directly"
        )
        marks += centred_lines(f"No densities: {model.noun} {reason}.", upper, canvas)
    else:
        peak = float(curves.log_joints.max())
        heights = _FLOOR + (_PEAK - _FLOOR) * np.exp(curves.log_joints[:, shown] - peak)
        marks += _densities(analysis, curves.places, heights, labels, canvas, view)
        names.append(
            (f"{analysis.scene.prior_symbol} p(x | Cₖ), up to {from_log(peak)}", _BOUNDS.top)
        )
    top = 1 if curves.log_joints is None else _PEAK
    uprights = [np.array([[x, _BOUNDS.bottom], [x, top]]) for x, _ in curves.crossings]
    marks.append(Curves(uprights, theme.muted, 1, role="crossing"))
    marks += [
        Curves(
            [_thinned(curves.places, curves.posteriors[:, j], 0, view)],
            colours[k],
            width,
            theme.dashes(k),
            role="posterior",
        )
        for j, k in zip(shown, labels, strict=True)
    ]
    marks.append(Dots.alike(curves.crossings, Symbol("circle", 3.5 * width, theme.ink), "crossing"))
    if analysis.bias.any():
        level = analysis.rule.threshold
        marks.append(Curves([np.array([[-1, level], [1, level]])], theme.ink, 1, dashes=DASHED))
        name, height = names[0]
        names[0] = f"{name}; dashed: the threshold", height
    places = [(name, view.to_pixels(np.array([-1, y]))) for name, y in names]
    return marks + plated(places, view, canvas, canvas.small_text)


def _densities(
    analysis: Analysis,
    places: Floats,
    heights: Floats,
    labels: list[int],
    canvas: Canvas,
    view: Viewport,
) -> list[Mark]:
    """Draw the filled density curves, each with its class's marker at its peak."""
    theme, classes = canvas.theme, analysis.scene.classes
    colours, strong = theme.colours(classes), theme.strong(classes)
    fills, lines = list[Mark](), list[Mark]()
    for k, class_heights in zip(labels, heights.T, strict=True):
        path = _thinned(places, class_heights, _FLOOR, view)
        area = np.vstack([path, (path[-1, 0], _FLOOR), (path[0, 0], _FLOOR)])
        fills.append(Shapes([area], mix(theme.background, colours[k], 0.6), 0.3))
        lines.append(Curves([path], strong[k], 2 * canvas.stroke, theme.dashes(k), role="joint"))
    peaks = np.column_stack([places[heights.argmax(axis=0)], heights.max(axis=0)])
    raised = peaks[:, 1] > _FLOOR + 0.02
    symbols = class_symbols(classes, 10 * canvas.stroke, canvas)
    return [*fills, *lines, Dots(peaks[raised], np.array(labels)[raised], symbols)]


def _thinned(places: Floats, heights: Floats, floor: float, view: Viewport) -> Floats:
    """Drop a curve's flat tails and needless vertices, because thick lines are slow to draw."""
    (raised,) = (heights > floor + _NEGLIGIBLE).nonzero()
    first, last = (max(raised[0] - 1, 0), raised[-1] + 2) if len(raised) else (0, None)
    return curve(places[first:last, None], heights[first:last], view)

"""The slice: weighted densities above and posteriors below, on one axis so that they line up."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import from_log
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Key, Panel
from pgm_explorer.figures.geometry.boundaries import worth_keeping
from pgm_explorer.figures.marks import Curves, Dots, Mark, Shapes
from pgm_explorer.figures.plotting.text import centred_lines, notice, plated
from pgm_explorer.figures.symbols import Symbol, class_symbols
from pgm_explorer.figures.theme import DASHED, mix
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fit import Fit, log_softmax
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.axes import NEEDS_NUMBERS
from pgm_explorer.scene.probe import position_text, slice_ends
from pgm_explorer.scene.view import Bounds

_EVEN = np.linspace(-1, 1, 601)
_ABOUT_PEAK = np.linspace(-4, 4, 33)  # in deviations; a narrow class would slip between the others
_HUGE = 1e300


@dataclass(frozen=True, eq=False)
class Section:
    classes: Integers  # (k,): those that can occur
    places: Floats  # (n,), ascending
    posteriors: Floats  # (n, k)
    log_joints: Floats | None  # (n, k); None for a model without densities
    crossings: Floats  # (m, 2): where the most probable class changes, and its posterior there


def section(fit: Fit, ends: Floats) -> Section:
    (classes,) = fit.possible.nonzero()
    scores, joints, places = _along(fit.quadratics, ends)[classes], None, _EVEN
    if fit.densities:
        joints = _along(fit.densities.joint_quadratics, ends)[classes]
        places = np.union1d(_EVEN, _about_peaks(joints))
    values = _values(scores, places)
    crossings = _crossings(places, values)
    heights = np.exp(log_softmax(_values(scores, crossings)).max(axis=1))
    return Section(
        classes,
        places,
        np.exp(log_softmax(values)),
        None if joints is None else _values(joints, places),
        np.column_stack([crossings, heights]),
    )


def _along(quadratics: Callable[[Floats, Floats], Floats], ends: Floats) -> Floats:
    """(K, 3) coefficients of the scores on s², s and 1: the line is u = v = s."""
    with np.errstate(all="ignore"):
        uu, uv, vv, u, v, one = quadratics(ends.mean(axis=0), (ends[1] - ends[0]) / 2).T
        return np.nan_to_num(np.column_stack([uu + uv + vv, u + v, one])).clip(-_HUGE, _HUGE)


def _values(coefficients: Floats, places: Floats) -> Floats:
    return (coefficients @ np.array([places * places, places, np.ones_like(places)])).T


def _about_peaks(joints: Floats) -> Floats:
    """Further places for the Gaussians that the even ones do not resolve."""
    square, linear, _ = joints[joints[:, 0] < -2000].T
    places = (-linear / (2 * square))[:, None] + _ABOUT_PEAK / np.sqrt(-2 * square)[:, None]
    return places[np.abs(places) < 1]


def _crossings(places: Floats, values: Floats) -> Floats:
    best = values.argmax(axis=1)
    (before,) = (best[1:] != best[:-1]).nonzero()
    former, latter = best[before], best[before + 1]
    lead = values[before, former] - values[before, latter]
    lag = values[before + 1, latter] - values[before + 1, former]
    return places[before] + (places[before + 1] - places[before]) * lead / (lead + lag)


# Posteriors are drawn at their own height, and densities from _FLOOR to _PEAK.
_FLOOR, _PEAK = 1.36, 2.4
_BOUNDS = Bounds(-1, 1, -0.08, 2.78)
_Y_TICKS = ((0.0, "0"), (0.5, "½"), (1.0, "1"), (_FLOOR, "0"))
_FEW_CLASSES = 4
_NEGLIGIBLE = 0.004  # of a curve's full height


def slice_chart(analysis: Analysis, canvas: Canvas) -> Chart:
    if analysis.scene.categorical:
        return notice(NEEDS_NUMBERS, canvas)
    scene = analysis.scene
    if not len(analysis.present):
        return notice("Place some points to see the model along a line through them.", canvas)
    if (fit := analysis.fit(scene.view.selected)) is None:
        return notice(analysis.why_no_fit(scene.view.selected), canvas)
    ends = slice_ends(analysis)
    cut = analysis.cached("section", (fit, ends.tolist()), lambda: section(fit, ends))
    shown = _prominent(cut)
    draw = partial(_marks, analysis, cut, shown, canvas)
    x, y = Axis("", ()), Axis("", _Y_TICKS)
    start, end = (f"({position_text(each, scene)})" for each in ends)
    if canvas.style.live:
        # The tab's own controls name the model, and the height is wanted for the curves.
        return Chart(
            [Panel("slice", draw, _BOUNDS, None, y, captions=((f"from {start} to {end}",),))]
        )
    symbols = class_symbols(scene.classes, 10 * canvas.stroke, canvas)
    colours = canvas.theme.strong(scene.classes)
    legend = [
        Key(scene.classes[k].name, symbols[k], colours[k], canvas.theme.dashes(k))
        for k in cut.classes[shown]
    ]
    title, subtitle = MODELS[scene.view.selected].name, f"along the line from {start} to {end}"
    panel = Panel("slice", draw, _BOUNDS, x, y, title=title, subtitle=subtitle)
    return Chart([panel], tuple(legend))


def _prominent(cut: Section) -> list[int]:
    """The columns to draw. Of many classes, most are nowhere near the line."""
    matters = (cut.posteriors.max(axis=0) > 0.02) | (len(cut.classes) <= _FEW_CLASSES)
    return list(np.flatnonzero(matters).tolist())


def _marks(
    analysis: Analysis, cut: Section, shown: list[int], canvas: Canvas, view: Viewport
) -> list[Mark]:
    theme, classes, width = canvas.theme, analysis.scene.classes, 2 * canvas.stroke
    colours, labels = theme.strong(classes), cut.classes[shown].tolist()
    rules = [np.array([[-1, y], [1, y]]) for y, _ in _Y_TICKS]
    marks: list[Mark] = [Curves(rules, theme.faint, 1)]
    names = [("posterior P(Cₖ | x)", (1 + _FLOOR) / 2)]
    if cut.log_joints is None:
        upper = Viewport(Bounds(-1, 1, _FLOOR, _PEAK), view.width, view.height * 0.42)
        noun = MODELS[analysis.scene.view.selected].noun
        marks += centred_lines(f"No densities: {noun} fits the posterior directly.", upper, canvas)
    else:
        peak = float(cut.log_joints.max())
        heights = _FLOOR + (_PEAK - _FLOOR) * np.exp(cut.log_joints[:, shown] - peak)
        marks += _densities(analysis, cut.places, heights, labels, canvas, view)
        names.append(
            (f"{analysis.scene.prior_symbol} p(x | Cₖ), up to {from_log(peak)}", _BOUNDS.top)
        )
    top = 1 if cut.log_joints is None else _PEAK
    uprights = [np.array([[s, _BOUNDS.bottom], [s, top]]) for s, _ in cut.crossings]
    marks.append(Curves(uprights, theme.muted, 1, role="crossing"))
    marks += [
        Curves(
            [_thinned(cut.places, cut.posteriors[:, j], 0, view)],
            colours[k],
            width,
            theme.dashes(k),
            role="posterior",
        )
        for j, k in zip(shown, labels, strict=True)
    ]
    marks.append(Dots.alike(cut.crossings, Symbol("circle", 3.5 * width, theme.ink), "crossing"))
    if analysis.bias.any():
        level = analysis.scene.errors.usable_threshold
        marks.append(Curves([np.array([[-1, level], [1, level]])], theme.ink, 1, dashes=DASHED))
        j = labels.index(analysis.sides[0]) if analysis.sides[0] in labels else 0
        names[j] = (f"{names[j][0]}; dashed: the threshold", names[j][1])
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
    """Each with its class's marker at its top."""
    theme, classes = canvas.theme, analysis.scene.classes
    colours, strong = theme.colours(classes), theme.strong(classes)
    paths = {
        k: _thinned(places, own, _FLOOR, view) for k, own in zip(labels, heights.T, strict=True)
    }
    tops = np.column_stack([places[heights.argmax(axis=0)], heights.max(axis=0)])
    seen = tops[:, 1] > _FLOOR + 0.02
    return [
        *(
            Shapes(
                [np.vstack([path, (path[-1, 0], _FLOOR), (path[0, 0], _FLOOR)])],
                mix(theme.background, colours[k], 0.6),
                0.3,
            )
            for k, path in paths.items()
        ),
        *(
            Curves([path], strong[k], 2 * canvas.stroke, canvas.theme.dashes(k), role="joint")
            for k, path in paths.items()
        ),
        Dots(
            tops[seen], np.array(labels)[seen], class_symbols(classes, 10 * canvas.stroke, canvas)
        ),
    ]


def _thinned(places: Floats, heights: Floats, floor: float, view: Viewport) -> Floats:
    """Thick lines are slow, so a curve loses its tails on the floor and its needless vertices."""
    (raised,) = (heights > floor + _NEGLIGIBLE).nonzero()
    first, last = (max(raised[0] - 1, 0), raised[-1] + 2) if len(raised) else (0, None)
    path = np.column_stack([places, heights])[first:last]
    x, y = view.to_pixels(path).T
    return path[worth_keeping(x, y, np.empty(0, int))]

"""The slice: weighted densities above and posteriors below, on one axis so that they line up."""

from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import from_log
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Key, Panel
from pgm_explorer.figures.geometry.boundaries import worth_keeping
from pgm_explorer.figures.marks import Curves, Dots, Mark, Shapes
from pgm_explorer.figures.plotting.labels import centred_lines, notice, plated
from pgm_explorer.figures.probe.section import Section, section
from pgm_explorer.figures.symbols import Symbol, class_symbols
from pgm_explorer.figures.theme import DASHED, mix
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.probe import position_text, slice_ends
from pgm_explorer.scene.view import Bounds

# Posteriors are drawn at their own height, and densities from _FLOOR to _PEAK.
_FLOOR, _PEAK = 1.36, 2.4
_BOUNDS = Bounds(-1, 1, -0.08, 2.78)
_Y_TICKS = ((0.0, "0"), (0.5, "½"), (1.0, "1"), (_FLOOR, "0"))
_FEW_CLASSES = 4
_NEGLIGIBLE = 0.004  # of a curve's full height


def slice_chart(analysis: Analysis, canvas: Canvas) -> Chart:
    scene = analysis.scene
    if not len(analysis.present):
        return notice("Place some points to see the model along a line through them.", canvas)
    if (fit := analysis.fit(scene.view.selected)) is None:
        return notice("pending…", canvas)
    ends = slice_ends(analysis)
    cut = analysis.cached("section", (fit, ends.tolist()), lambda: section(fit, ends))
    shown = _prominent(cut)
    draw = partial(_marks, analysis, cut, shown, canvas)
    x, y = Axis("", ()), Axis("", _Y_TICKS)
    start, end = (f"({position_text(each, scene.view.bounds)})" for each in ends)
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
        names.append((f"πₖ p(x | Cₖ), up to {from_log(peak)}", _BOUNDS.top))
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
        names[0] = (f"{names[0][0]}; dashed: the threshold", names[0][1])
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

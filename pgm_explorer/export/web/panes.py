"""Dividing a slide's panes into a fixed picture and the parts that a web page draws itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pgm_explorer.base.formatting import listed, printable
from pgm_explorer.export.live import live_models
from pgm_explorer.export.pages import Page, roomy_layout
from pgm_explorer.export.render.greyscale import in_greys
from pgm_explorer.export.web.captions import LiveCaptions, Piece
from pgm_explorer.export.web.study import Json
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Figure, Plot
from pgm_explorer.figures.marks import Curves, Mark, Text
from pgm_explorer.figures.model_looks import model_key
from pgm_explorer.figures.panes.chart import is_compared
from pgm_explorer.figures.panes.layers.annotations import PlacedNote, note_marks, pane_notes
from pgm_explorer.figures.plotting.layout import ChartLayout, lay_out
from pgm_explorer.figures.plotting.text import centred_lines
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis

# A role that starts with this becomes the class of the mark's element, for the page's style sheet.
CLASS_PREFIX = "class:"
# The roles of the marks that the page draws, under and over the grid and its like.
_SHADING = ("heatmap", "contour")
_REDRAWN = ("points", "predictions", "rings", "ellipse", "means", "w", "contour label", "note")
# The roles of the marks that no edit changes. Any other holds only for the original points.
_FIXED = ("grid", "probe", "slice", "bayes-boundary", "true-ellipse", "true-axes")
# A phone's page, in text sizes. With up to three panes it fits on one screen with the controls.
_UPRIGHT_WIDTH, _UPRIGHT_HEIGHTS, _FURTHER_PANE = 29, (32, 39, 40), 10


@dataclass(frozen=True, eq=False)
class LiveFigure:
    picture: Figure  # without the marks that the page draws
    plots: list[Json]
    captions: list[list[Piece]]


def upright_canvas(analysis: Analysis, canvas: Canvas) -> Canvas:
    """Return a canvas on which the panes can be read and dragged on a phone."""
    scene = analysis.scene
    n_panes = 1 if is_compared(scene) else len(scene.panes)
    height = _UPRIGHT_HEIGHTS[min(n_panes, 3) - 1] + _FURTHER_PANE * max(n_panes - 3, 0)
    height += len(scene.classes) // 4  # for the legend
    return replace(canvas, width=_UPRIGHT_WIDTH * canvas.text, height=height * canvas.text)


def slide_view(page: Page, canvas: Canvas) -> Viewport:
    """Return the viewport of a page's panes, without the cost of drawing them."""
    assert page.content is not None
    panels = [replace(panel, draw=lambda _: ()) for panel in page.content.panels]
    return lay_out(replace(page.content, panels=panels), canvas).plots[0].viewport


def live_figures(
    steps: Sequence[Page], canvas: Canvas, row_of: dict[int, int]
) -> Iterator[LiveFigure]:
    """Lay out the steps of one slide's panes. `row_of` finds a point's id in the page's table."""
    captions = LiveCaptions(steps[-1].analysis)
    charts = [
        captions.rewritten(page.content, page.analysis.scene.layers.results)
        for page in steps
        if page.content
    ]
    layout, charts, _ = roomy_layout("panes", charts, canvas)
    for page, chart in zip(steps, charts, strict=True):
        yield _live_figure(page.analysis, layout, chart, captions, row_of)


def _live_figure(
    analysis: Analysis,
    layout: ChartLayout,
    chart: Chart,
    captions: LiveCaptions,
    row_of: dict[int, int],
) -> LiveFigure:
    scene, keys, figure = analysis.scene, live_models(analysis), layout.figure(chart)
    canvas, plots, described = figure.canvas, [], []
    for index, plot in enumerate(figure.plots):
        key = scene.view.selected if is_compared(scene) else scene.panes[index]
        models = keys if is_compared(scene) else [key]
        if models[0] not in keys:
            plots.append(_faded(plot, key, canvas))
            continue
        marks, notes = _fixed_marks(analysis, plot, canvas), []
        for placed in pane_notes(analysis, key, plot.viewport, canvas):
            name = f"note-{index}-{placed.index}"
            note = placed.note
            if note.mean is not None or note.point in row_of:
                notes.append(_note_data(placed, name, row_of))
                placed = replace(placed, note=replace(note, arrow=False))
            elif note.point is not None:  # on a row that the page does not hold
                name = "original"
            drawn = note_marks([placed], plot.viewport, canvas)
            marks += [_classed(mark.placed(plot.viewport), name) for mark in drawn]
        plots.append(replace(plot, marks=tuple(marks)))
        (x, y), names = scene.plane.names, listed([MODELS[key].name for key in models])
        described.append(
            {
                "models": models,
                "box": plot.box,
                "range": plot.viewport.bounds,
                "notes": notes,
                "label": printable(f"{names}: {y} against {x}"),
            }
        )

    lines: list[list[Piece]] = []
    under: list[Mark] = []
    for mark in figure.captions:
        if isinstance(mark, Text) and (pieces := captions.pieces(mark.text)):
            lines.append(pieces)
            under.append(_classed(replace(mark, text="…"), "caption"))
        else:
            under.append(mark if mark.role == "rule" else _classed(mark, "original"))
    picture = replace(figure, plots=tuple(plots), captions=tuple(under))
    is_printed = scene.slide.theme == "print"
    return LiveFigure(in_greys(picture) if is_printed else picture, described, lines)


def _fixed_marks(analysis: Analysis, plot: Plot, canvas: Canvas) -> list[Mark]:
    """Return the marks of a live plot that the page does not draw, each with its classes."""
    scene, keys = analysis.scene, live_models(analysis)
    others = [key for key in scene.panes if key not in keys] if is_compared(scene) else []
    other_looks = {(look.line, look.dashes) for look in (model_key(key, canvas) for key in others)}
    marks: list[Mark] = []
    is_beneath = True
    for mark in plot.marks:
        is_boundary = isinstance(mark, Curves) and mark.role == "boundary"
        is_beneath &= not (is_boundary or mark.role in _REDRAWN)
        if isinstance(mark, Curves) and is_boundary:
            if (mark.colour, mark.dashes) in other_looks:
                marks.append(_classed(mark, "faded"))
        elif mark.role not in (*_SHADING, *_REDRAWN):
            layer = "beneath" if is_beneath else ""
            marks.append(_classed(mark, layer if mark.role in _FIXED else f"{layer} original"))
    return marks


def _faded(plot: Plot, key: str, canvas: Canvas) -> Plot:
    """Return the picture of a model that is not live, with the notice that shows after an edit."""
    text = f"This page cannot refit {MODELS[key].noun}. Press Reset to see it again."
    notice = centred_lines(text, plot.viewport, canvas)
    marks = [_classed(mark, "faded") for mark in plot.marks]
    marks += [_classed(mark.placed(plot.viewport), "notice") for mark in notice]
    return replace(plot, marks=tuple(marks))


def _note_data(placed: PlacedNote, name: str, row_of: dict[int, int]) -> Json:
    note = placed.note
    return {
        "name": name,
        "point": None if note.point is None or note.mean is not None else row_of[note.point],
        "mean": note.mean,
        "anchor": placed.anchor.tolist(),
        "middle": placed.middle.tolist(),
        "halfSize": placed.half_size.tolist() if placed.lines else [0, 0],
        "arrow": note.arrow,
    }


def _classed(mark: Mark, classes: str) -> Mark:
    return replace(mark, role=CLASS_PREFIX + classes)

"""The symbols, pens and colours with which a web page draws its panes as a slide does."""

from dataclasses import dataclass

from pgm_explorer.base.formatting import printable
from pgm_explorer.export.live import live_models
from pgm_explorer.export.web.study import Json
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.marks import Curves
from pgm_explorer.figures.model_looks import model_curves
from pgm_explorer.figures.panes.chart import boundary_curves, is_compared
from pgm_explorer.figures.panes.layers import line, points, shading
from pgm_explorer.figures.panes.layers.annotations import MARKER_GAP, NOTE_ARROW_WIDTH
from pgm_explorer.figures.panes.layers.contours import LEVELS, contour_curves
from pgm_explorer.figures.panes.layers.gaussians import ellipse_width, mean_marks
from pgm_explorer.figures.symbols import Symbol, class_symbols
from pgm_explorer.figures.theme import DASHED, channels
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import MARKERS
from pgm_explorer.scene.data.points import Rows
from pgm_explorer.scene.thinning import MOST_RINGS


@dataclass(frozen=True, eq=False)
class ShownRows:
    """The rows that the panes show, in the order in which they are drawn."""

    rows: Rows
    symbols: list[Symbol]  # of each row, as it looks where no other coincides with it

    @classmethod
    def of(cls, analysis: Analysis, view: Viewport, canvas: Canvas) -> "ShownRows":
        if not analysis.scene.layers.points:
            return cls(analysis.cloud[:0], [])
        order, symbols = points.row_symbols(analysis, view, canvas)
        return cls(analysis.cloud[order], symbols)


def shape_data() -> Json:
    return {shape: Symbol(shape, 2, None).outline.round(3).tolist() for shape in MARKERS}


def look_data(analysis: Analysis, shown: ShownRows, canvas: Canvas) -> Json:
    scene, theme, stroke = analysis.scene, canvas.theme, canvas.stroke
    markers = {symbol: index for index, symbol in enumerate(dict.fromkeys(shown.symbols))}
    size = points.point_size(analysis, canvas)
    full, tight = points.ring_symbols(size, size, canvas)
    normal = {
        "pen": _pen(Curves([], theme.ink, line.ARROW_WIDTH * stroke)),
        "length": line.ARROW_LENGTH * stroke,
        "size": round(line.W_SIZE * canvas.text),
    }
    return {
        "classes": _class_looks(analysis, canvas),
        "markers": list(map(_marker, markers)),
        "kinds": [markers[symbol] for symbol in shown.symbols],
        "tie": _tie(analysis, canvas),
        "rings": {"full": _marker(full), "tight": _marker(tight), "most": MOST_RINGS},
        "shading": _shading(analysis, canvas),
        "masses": scene.layers.drawable_masses,
        "repairedDashes": DASHED,
        "boundaries": {
            key: _pen(
                model_curves(key, [], canvas, "")
                if is_compared(scene)
                else boundary_curves(analysis, [], canvas)
            )
            for key in live_models(analysis)
        },
        "normal": normal if scene.equal and not is_compared(scene) else None,
        "noteArrow": {
            "pen": _pen(Curves([], theme.ink, NOTE_ARROW_WIDTH * stroke)),
            "gap": MARKER_GAP * stroke,
        },
        "theme": {
            "ink": theme.ink,
            "background": theme.background,
            "accent": theme.accent,
            "text": canvas.text,
        },
        "compared": is_compared(scene),
    }


def _tie(analysis: Analysis, canvas: Canvas) -> Json:
    if ties := points.ties_of(analysis):
        return {"count": int(ties.totals.max()), "size": points.tie_size(analysis, ties, canvas)}
    return {"count": 4, "size": 2 * points.point_size(analysis, canvas)}  # if a student makes some


def _class_looks(analysis: Analysis, canvas: Canvas) -> list[Json]:
    classes, theme, size = analysis.scene.classes, canvas.theme, points.point_size(analysis, canvas)
    means = mean_marks(analysis, analysis.training.statistics.means, canvas)
    plain, guesses = (
        class_symbols(classes, size, canvas),
        points.guess_symbols(classes, size, canvas),
    )
    colours, width = theme.strong(classes), ellipse_width(analysis, canvas)
    return [
        {
            "name": printable(info.name),
            "point": _marker(plain[k]),
            "guess": _marker(guesses[k]),
            "mean": [_marker(symbol) for symbol in means.symbols[k :: len(classes)]][::-1],
            "ellipse": _pen(Curves([], colours[k], width, theme.dashes(k))),
        }
        for k, info in enumerate(classes)
    ]


def _shading(analysis: Analysis, canvas: Canvas) -> Json:
    mode, theme = analysis.scene.layers.heatmap_mode, canvas.theme
    colours = shading.SHADINGS[mode].colours(analysis, theme)
    return {
        "mode": mode,
        "colours": [list(channels(colour)) for colour in colours],
        "blank": list(channels(theme.background)),
        "rejected": list(channels(shading.rejected_colour(theme))),
        "label": shading.shaded_class(analysis),
        "logPeak": shading.log_peak(analysis) if mode == "density" else 0,
        "levels": LEVELS,
        "contour": _pen(contour_curves(analysis, [], canvas)),
    }


def _marker(symbol: Symbol) -> Json:
    return {
        "shape": symbol.shape,
        "size": round(symbol.size, 2),
        "fill": symbol.fill,
        "edge": symbol.edge,
        "edgeWidth": round(symbol.edge_width, 2),
        "opacity": symbol.opacity,
    }


def _pen(curves: Curves) -> Json:
    return {"colour": curves.colour, "width": curves.width, "dashes": curves.dashes}

"""Drawing many markers or segments in one call. A marker is stamped from a small picture."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap, QPolygonF

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.marks import Dots
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.models.fields.polylines import Polylines

_FEW = 4  # up to this many markers are faster to draw one by one
_ROW = 64  # symbols in a row of the atlas, since Qt limits the width of a picture
_fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
_segments = PrimitiveArray(QLineF, 4)


def polygon(points: Floats) -> QPolygonF:
    result = create_qpolygonf(len(points))
    ndarray_from_qpolygonf(result)[:] = points
    return result


def segments(paths: Sequence[Floats]) -> tuple[Any, ...]:
    """Return the arguments for `drawLines`. They are valid until the next call."""
    ends = Polylines.of(paths).segments
    _segments.resize(len(ends))
    _segments.ndarray()[:] = ends
    return tuple(_segments.drawargs())


def stamp(painter: QPainter, dots: Dots, density: float) -> None:
    if not len(dots.positions):
        return
    atlas, cell = _atlas(dots.symbols, density)
    centres, side = np.rint(dots.positions * density) / density, cell / density
    if len(centres) <= _FEW:
        for (x, y), kind in zip(centres.tolist(), dots.kinds.tolist(), strict=True):
            place = QRectF(x - side / 2, y - side / 2, side, side)
            row, column = divmod(kind, _ROW)
            painter.drawPixmap(place, atlas, QRectF(column * cell, row * cell, cell, cell))
        return
    _fragments.resize(len(dots.positions))
    # Each row: the centre, the source rectangle, two scales, a rotation and an opacity.
    rows = _fragments.ndarray()
    rows[:] = (0, 0, 0, 0, cell, cell, 1 / density, 1 / density, 0, 1)
    rows[:, :2] = centres
    if len(dots.symbols) <= _ROW:
        rows[:, 2] = dots.kinds * float(cell)
    else:
        rows[:, 2], rows[:, 3] = dots.kinds % _ROW * float(cell), dots.kinds // _ROW * float(cell)
    painter.drawPixmapFragments(*_fragments.drawargs(), atlas)  # type: ignore[call-arg]


def symbol_icon(symbol: Symbol) -> QIcon:
    return QIcon(_atlas((symbol,), 4.0)[0])


@lru_cache(maxsize=64)
def _atlas(symbols: tuple[Symbol, ...], density: float) -> tuple[QPixmap, int]:
    """Draw the symbols in a row of square cells. Return it and a cell's size in device pixels."""
    reach = max(np.abs(symbol.outline).max() + symbol.edge_width / 2 for symbol in symbols)
    cell = 2 * math.ceil(reach * density + 0.25)
    atlas = QPixmap(cell * min(len(symbols), _ROW), cell * math.ceil(len(symbols) / _ROW))
    atlas.fill(Qt.GlobalColor.transparent)
    with QPainter(atlas) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for index, symbol in enumerate(symbols):
            pen = QPen(QColor(symbol.edge or "transparent"), symbol.edge_width * density)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            painter.setBrush(QColor(symbol.fill or "transparent"))
            painter.setOpacity(symbol.opacity)
            middle = (index % _ROW + 0.5) * cell, (index // _ROW + 0.5) * cell
            painter.drawPolygon(polygon(symbol.outline * density + middle))
    return atlas, cell

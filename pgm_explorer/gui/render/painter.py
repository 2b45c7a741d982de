"""Translating a figure's marks into QPainter's calls."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
)

from pgm_explorer.base.resources import font_file
from pgm_explorer.figures.chart import Plot
from pgm_explorer.figures.marks import Curves, Dots, Image, Lettering, Mark, Outline, Shapes, Text
from pgm_explorer.figures.theme import DASHED, Dashes
from pgm_explorer.gui.render.sprites import polygon, segments, stamp

# From this many points on, one cached image of them all is faster than drawing each marker.
_LAYER_FROM = 250
# Glyphs are cached at this many subpixel offsets. With fewer, digits look unevenly spaced.
_PHASES = 3
_DENSE = 1.5  # from this density on, a moving line looks smooth without antialiasing
_THIN = 2  # device pixels, up to which hairlines look like a wide pen, and are quicker
_FEW_PATHS = 4  # with more, one call for all their segments is quicker
_Hint = QPainter.RenderHint
_OPAQUE = QImage.Format.Format_RGBX8888, QImage.Format.Format_RGB32
_TRANSLUCENT = QImage.Format.Format_RGBA8888, QImage.Format.Format_ARGB32_Premultiplied


def blank_pixmap(width: float, height: float, density: float, colour: str) -> QPixmap:
    pixmap = QPixmap(math.ceil(width * density), math.ceil(height * density))
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(QColor(colour))
    return pixmap


class MarkPainter:
    """Draws marks. It caches the last layer of points, which panes share and a drag keeps."""

    def __init__(self) -> None:
        self.draft = False  # a finer frame will follow, so speed matters more than quality
        self._layer: tuple[Dots, float, tuple[QPointF, QPixmap]] | None = None

    def paint_plot(self, painter: QPainter, plot: Plot, density: float) -> None:
        """Draw a plot with its top left corner at the painter's origin."""
        size = int(plot.box.width), int(plot.box.height)
        painter.save()
        painter.setClipRect(0, 0, *size, Qt.ClipOperation.IntersectClip)
        self.paint(painter, plot.marks, density)
        painter.restore()

    def paint(self, painter: QPainter, marks: Iterable[Mark], density: float) -> None:
        smooth = None
        for mark in marks:
            quick = self.draft and isinstance(mark, Curves) and _has_draft(mark)
            wanted = not (isinstance(mark, Image | Dots) or (quick and density >= _DENSE))
            if wanted != smooth:
                painter.setRenderHint(_Hint.Antialiasing, smooth := wanted)
            match mark:
                case Image():
                    _image(painter, mark, self.draft)
                case Curves() if quick:
                    _draft_curves(painter, mark, density)
                case Curves():
                    _curves(painter, mark)
                case Shapes(polygons=Lettering() as letters, opacity=1):
                    _lettering(painter, letters, mark.colour, density)
                case Shapes():
                    _shapes(painter, mark)
                case Dots() if mark.role == "points" and len(mark.positions) >= _LAYER_FROM:
                    painter.drawPixmap(*self._points(mark, density))
                case Dots():
                    stamp(painter, mark, density)
                case Text(upright=False) if self.draft and mark.role != "caption":
                    _draft_text(painter, mark, density)
                case Text():
                    _text(painter, mark)

    def _points(self, dots: Dots, density: float) -> tuple[QPointF, QPixmap]:
        last = self._layer
        picture = (
            last[2]
            if last and last[1] == density and _same(last[0], dots)
            else _picture(dots, density)
        )
        self._layer = dots, density, picture
        return picture


def _picture(dots: Dots, density: float) -> tuple[QPointF, QPixmap]:
    """Draw the points on the smallest image that holds them. Return its corner and the image."""
    reach = 2 * max(symbol.size for symbol in dots.symbols)
    corner = np.floor((dots.positions.min(axis=0) - reach) * density) / density
    width, height = (dots.positions.max(axis=0) + reach - corner).tolist()
    pixmap = blank_pixmap(width, height, density, "transparent")
    with QPainter(pixmap) as painter:
        stamp(painter, replace(dots, positions=dots.positions - corner), density)
    return QPointF(*corner.tolist()), pixmap


def _same(a: Dots, b: Dots) -> bool:
    return a is b or (
        a.symbols == b.symbols
        and np.array_equal(a.positions, b.positions)
        and np.array_equal(a.kinds, b.kinds)
    )


def _image(painter: QPainter, mark: Image, draft: bool) -> None:
    rows, columns, _ = mark.pixels.shape
    source_format, native_format = _OPAQUE if mark.opaque else _TRANSLUCENT
    image = QImage(mark.pixels.data, columns, rows, 4 * columns, source_format)
    (left, top), (right, bottom) = mark.corners.tolist()
    # Qt scales its native format several times faster than any other.
    native = image.convertToFormat(native_format)
    place = QRectF(left, top, right - left, bottom - top)
    if draft and place.width() > 2 * columns:
        # Smoothing costs time for each pixel, so a draft is smoothed only to half size.
        size = math.ceil(place.width() / 2), math.ceil(abs(place.height()) / 2) or 1
        half = native.scaled(*size, mode=Qt.TransformationMode.SmoothTransformation)
        painter.drawImage(place, half)
    else:
        painter.setRenderHint(_Hint.SmoothPixmapTransform)
        painter.drawImage(place, native)
        painter.setRenderHint(_Hint.SmoothPixmapTransform, False)


def _curves(painter: QPainter, mark: Curves) -> None:
    painter.setPen(_pen(mark.colour, mark.width, mark.dashes, mark.opacity))
    for path in mark.paths:
        painter.drawPolyline(polygon(path))


def _has_draft(mark: Curves) -> bool:
    """Return whether the curves can be drawn as separate segments.

    Segments would lose their dashes, and a thick translucent line would show their overlaps.
    """
    return not mark.dashes and (mark.opacity == 1 or mark.width <= 1)


def _draft_curves(painter: QPainter, mark: Curves, density: float) -> None:
    """Draw curves as separate segments or parallel hairlines, which is far faster in Qt."""
    if density >= _DENSE or mark.width * density > _THIN:
        painter.setPen(_segment_pen(mark.colour, mark.width, mark.opacity))
        painter.drawLines(*segments(mark.paths))
        return
    painter.setPen(_segment_pen(mark.colour, 0, mark.opacity))
    if len(mark.paths) > _FEW_PATHS:
        strokes = [partial(painter.drawLines, *segments(mark.paths))]
    else:
        strokes = [partial(painter.drawPolyline, polygon(path)) for path in mark.paths]
    transform = painter.transform()
    for x, y in _offsets(mark.width, density):
        painter.translate(x, y)
        for stroke in strokes:
            stroke()
        painter.setTransform(transform)


@lru_cache(maxsize=32)
def _offsets(width: float, density: float) -> list[tuple[float, float]]:
    """Return the offsets, on a ring, at which hairlines add up to a line of this width."""
    radius = max(width * density - 1.1, 0) / 2
    count = 1 if radius < 0.05 else 3
    angles = [2 * math.pi * (turn + 0.5) / count for turn in range(count)]
    return [(radius / density * math.cos(a), radius / density * math.sin(a)) for a in angles]


def _shapes(painter: QPainter, mark: Shapes) -> None:
    painter.fillPath(_outline(mark), _colour(mark.colour, mark.opacity))


@lru_cache(maxsize=2)  # panes share marks
def _outline(mark: Shapes) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for points in mark.polygons:
        path.addPolygon(polygon(points))
    return path


def _lettering(painter: QPainter, letters: Lettering, colour: str, density: float) -> None:
    """Draw typeset glyphs. Baselines fall on whole pixels, which keeps them sharp."""
    for outline, x, y, size in letters.stamps:
        column, phase = divmod(round((letters.x + x) * density * _PHASES), _PHASES)
        pixmap, left, top = _glyphs(outline, size, phase, colour, density)
        row = round(letters.y * density) + round(y * density)
        painter.drawPixmap(QPointF((column + left) / density, (row + top) / density), pixmap)


@lru_cache(maxsize=2048)
def _glyphs(
    outline: Outline, size: float, phase: int, colour: str, density: float
) -> tuple[QPixmap, int, int]:
    """Return a picture of the outline, and the offset of its corner in device pixels."""
    polygons = [points * size * density + (phase / _PHASES, 0) for points in outline.polygons]
    vertices = np.concatenate(polygons)
    corner = np.floor(vertices.min(axis=0))
    width, height = (vertices.max(axis=0) - corner + 1).tolist()
    pixmap = blank_pixmap(width, height, 1, "transparent")
    with QPainter(pixmap) as painter:
        painter.setRenderHint(_Hint.Antialiasing)
        _shapes(painter, Shapes([points - corner for points in polygons], colour))
    pixmap.setDevicePixelRatio(density)
    return pixmap, int(corner[0]), int(corner[1])


def _text(painter: QPainter, mark: Text) -> None:
    font, metrics = _font(mark.size, mark.bold)
    painter.setFont(font)
    painter.setPen(QColor(mark.colour))
    shift = mark.align and mark.align * metrics.horizontalAdvance(mark.text)
    if not mark.upright:
        painter.drawText(QPointF(mark.x - shift, mark.y + mark.drop), mark.text)
        return
    painter.save()
    painter.translate(mark.x + mark.drop, mark.y + shift)
    painter.rotate(-90)
    painter.drawText(QPointF(0, 0), mark.text)
    painter.restore()


def _draft_text(painter: QPainter, mark: Text, density: float) -> None:
    """Draw text from a cached image, at the nearest pixel."""
    pixmap, left, top = _text_picture(
        mark.text, mark.colour, mark.size, mark.align, mark.bold, density
    )
    x, y = round(mark.x * density) / density, round(mark.y * density) / density
    painter.drawPixmap(QPointF(x + left, y + top), pixmap)


@lru_cache(maxsize=1024)
def _text_picture(
    text: str, colour: str, size: int, align: float, bold: bool, density: float
) -> tuple[QPixmap, int, int]:
    """Return the text image and its offset from the anchor."""
    width = _font(size, bold)[1].horizontalAdvance(text)
    shift = math.ceil(align * width) + 1
    pixmap = blank_pixmap(width + 4, 2 * size, density, "transparent")
    with QPainter(pixmap) as painter:
        _text(painter, Text(shift, size, text, colour, size, align, bold))
    return pixmap, -shift, -size


def _colour(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour


@lru_cache(maxsize=256)
def _pen(colour: str, width: float, dashes: Dashes, opacity: float) -> QPen:
    pen = QPen(_colour(colour, opacity), width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if dashes == DASHED else Qt.PenCapStyle.RoundCap)
    if dashes:
        pen.setDashPattern(list(dashes))
    return pen


@lru_cache(maxsize=256)
def _segment_pen(colour: str, width: float, opacity: float) -> QPen:
    return QPen(_colour(colour, opacity), width, c=Qt.PenCapStyle.SquareCap)


@lru_cache(maxsize=64)
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    load_fonts()
    font = QFont("DejaVu Sans")
    font.setPixelSize(max(size, 1))
    font.setBold(bold)
    # Hinting would change the widths that the layout has counted on.
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font, QFontMetricsF(font)


@cache
def load_fonts() -> None:
    """Load the bundled fonts. A machine with no fonts would otherwise show boxes."""
    for bold in (False, True):
        QFontDatabase.addApplicationFont(str(font_file(bold=bold)))

"""A whole figure as one picture, for the preview and the clipboard."""

from PySide6.QtGui import QColor, QImage, QPainter

from pgm_explorer.figures.chart import Figure
from pgm_explorer.gui.render.painter import MarkPainter


def picture_of(figure: Figure, density: float, *, transparent: bool) -> QImage:
    """Draw the figure as an image, with `density` pixels for each canvas unit."""
    canvas, marks = figure.canvas, MarkPainter()
    size = canvas.width, canvas.height
    image = QImage(
        round(size[0] * density),
        round(size[1] * density),
        QImage.Format.Format_ARGB32_Premultiplied,
    )
    image.fill(QColor("transparent" if transparent else canvas.theme.background))
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        for plot in figure.plots:
            painter.translate(plot.box.x, plot.box.y)
            marks.paint_plot(painter, plot, density)
            painter.resetTransform()
        marks.paint(painter, figure.frames + figure.captions, density)
    image.setDevicePixelRatio(1)
    return image

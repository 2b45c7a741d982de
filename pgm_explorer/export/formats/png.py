"""A PNG picture for each page."""

from io import BytesIO

from pgm_explorer.base.progress import Progress
from pgm_explorer.export.pages import Composition
from pgm_explorer.export.render.printer import Printer, dpi
from pgm_explorer.figures.chart import Figure


def contents(composition: Composition, printer: Printer, progress: Progress) -> list[bytes]:
    return [_png(figure, printer) for figure in composition.figures(progress)]


def _png(figure: Figure, printer: Printer) -> bytes:
    stream = BytesIO()
    printer.bitmap(figure).save(stream, "PNG", dpi=(dpi(figure),) * 2)
    return stream.getvalue()

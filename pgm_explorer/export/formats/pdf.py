"""All pages in one PDF file."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

from matplotlib.backends.backend_pdf import PdfFile, PdfPages

from pgm_explorer.base.formatting import printable
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.export.pages import Composition
from pgm_explorer.export.render.printer import CREATOR, Printer, vector_dpi
from pgm_explorer.figures.chart import Figure


def contents(composition: Composition, printer: Printer, progress: Progress) -> list[bytes]:
    title = composition.pages[0].title or composition.scene.title
    # The whole file has one type of font, which depends on the text of every page. The figures
    # are drawn twice, because those of a long lecture are too large to keep.
    with printer.printing(composition.figures(part(progress, 0, 0.1))):
        return [_document(composition.figures(part(progress, 0.1, 1)), title, printer)]


def pdf_of(figure: Figure, printer: Printer) -> bytes:
    with printer.printing([figure]):
        return _document([figure], "", printer)


def _document(figures: Iterable[Figure], title: str, printer: Printer) -> bytes:
    stream = BytesIO()
    metadata = {"Title": printable(title), "Creator": CREATOR, "CreationDate": None}
    with PdfPages(stream) as pages:
        file = pages._file = _StreamingFile(stream, metadata)  # type: ignore[attr-defined]
        for figure in figures:
            page = printer.page(figure)
            pages.savefig(page, dpi=vector_dpi(figure))
            file.writeImages()
            page.artists.clear()  # they are in a cycle, which would keep their pixels in memory
    return stream.getvalue()


class _StreamingFile(PdfFile):
    """A file whose images can be written after each page. matplotlib keeps them all to the end."""

    _images: dict[Any, tuple[Any, Any, Any]]  # the pixels, name and reference of each

    def writeImages(self) -> None:
        images = self._images.values()
        self._images = {
            name: (pixels, name, at) for pixels, name, at in images if pixels is not None
        }
        super().writeImages()
        # The file's last section lists the names.
        self._images = {name: (None, name, at) for _, name, at in images}

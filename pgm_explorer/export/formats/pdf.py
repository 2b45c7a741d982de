"""All pages in one PDF file."""

from collections.abc import Sequence
from io import BytesIO

from matplotlib.backends.backend_pdf import PdfPages

from pgm_explorer.base.formatting import printable
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.export.pages import Composition
from pgm_explorer.export.render.printer import CREATOR, Printer, vector_dpi
from pgm_explorer.figures.chart import Figure


def contents(composition: Composition, printer: Printer, progress: Progress) -> list[bytes]:
    figures, title = list(composition.figures(part(progress, 0, 0.5))), composition.pages[0].title
    return [pdf_of(figures, title or composition.scene.title, printer, part(progress, 0.5, 1))]


def pdf_of(figures: Sequence[Figure], title: str, printer: Printer, progress: Progress) -> bytes:
    stream = BytesIO()
    metadata = {"Title": printable(title), "Creator": CREATOR, "CreationDate": None}
    with printer.printing(figures), PdfPages(stream, metadata=metadata) as pages:
        for index, figure in enumerate(figures):
            progress(index / len(figures))
            pages.savefig(printer.page(figure), dpi=vector_dpi(figure))
    return stream.getvalue()

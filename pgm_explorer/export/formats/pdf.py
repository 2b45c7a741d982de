"""All pages in one PDF file."""

from io import BytesIO

from matplotlib.backends.backend_pdf import PdfPages

from pgm_explorer.base.progress import Progress, part
from pgm_explorer.export.pages import Document
from pgm_explorer.export.render.printer import CREATOR, Printer, vector_dpi
from pgm_explorer.figures.plotting.text import printable


def contents(document: Document, printer: Printer, progress: Progress) -> list[bytes]:
    figures, stream = list(document.figures(part(progress, 0, 0.5))), BytesIO()
    title = printable(document.pages[0].title or document.scene.title)
    metadata = {"Title": title, "Creator": CREATOR, "CreationDate": None}
    with printer.printing(figures), PdfPages(stream, metadata=metadata) as pages:
        for index, figure in enumerate(figures):
            progress(0.5 + 0.5 * index / len(figures))
            pages.savefig(printer.page(figure), dpi=vector_dpi(figure))
    return [stream.getvalue()]

"""A LaTeX file, and its pictures as PDF files: a Beamer talk, or a worksheet."""

from itertools import count

from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.export.beamer import frame_title, presentation
from pgm_explorer.export.formats.pdf import pdf_of
from pgm_explorer.export.pages import Document
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.export.settings import picture_name, slide_canvas
from pgm_explorer.export.titles import without_title
from pgm_explorer.export.worksheets.blocks import Picture
from pgm_explorer.export.worksheets.latex import article
from pgm_explorer.export.worksheets.pages import paper, picture_figure


def contents(document: Document, printer: Printer, progress: Progress) -> list[bytes]:
    names, canvas = (picture_name(document.stem, n) for n in count(1)), slide_canvas(document.scene)
    if sheet := document.worksheet:
        drawn = (
            picture_figure(b, paper(canvas.theme)) for b in sheet.blocks if isinstance(b, Picture)
        )
        text, pictures = (
            article(sheet, names),
            [pdf_of([own], "", printer, unwatched) for own in drawn],
        )
    else:
        pages, pictures = [], []
        for page, figure in zip(document.pages, document.figures(progress), strict=True):
            title = frame_title(page, figure)
            pages.append((page, title, next(names)))
            pictures.append(
                pdf_of([without_title(figure)[0] if title else figure], "", printer, unwatched)
            )
        text = presentation(pages, canvas)
    if "[U+" in text:
        document.notes.append("pdfLaTeX lacks some letters, so the text gives their numbers.")
    return [text.encode(), *pictures]

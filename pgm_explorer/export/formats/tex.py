"""A LaTeX file, and its pictures as PDF files: a Beamer talk, or a worksheet."""

from itertools import count

from pgm_explorer.base.progress import Progress
from pgm_explorer.export.beamer import frame_title, presentation
from pgm_explorer.export.formats.pdf import pdf_of
from pgm_explorer.export.pages import Composition
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.export.settings import picture_name, slide_canvas
from pgm_explorer.export.titles import without_title
from pgm_explorer.export.worksheets.blocks import Picture
from pgm_explorer.export.worksheets.latex import article
from pgm_explorer.export.worksheets.pages import paper, picture_figure


def contents(composition: Composition, printer: Printer, progress: Progress) -> list[bytes]:
    names, canvas = (
        (picture_name(composition.stem, n) for n in count(1)),
        slide_canvas(composition.scene),
    )
    if sheet := composition.worksheet:
        text = article(sheet, names)
        pictures = [
            pdf_of(picture_figure(block, paper(canvas.theme)), printer)
            for block in sheet.blocks
            if isinstance(block, Picture)
        ]
    else:
        pages, pictures = [], []
        for page, figure in zip(composition.pages, composition.figures(progress), strict=True):
            title = frame_title(page, figure)
            pages.append((page, title, next(names)))
            pictures.append(pdf_of(without_title(figure)[0] if title else figure, printer))
        text = presentation(pages, canvas)
    if "[U+" in text:
        composition.notes.append("pdfLaTeX lacks some letters, so the text gives their numbers.")
    return [text.encode(), *pictures]

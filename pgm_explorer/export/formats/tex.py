"""A LaTeX file, and its pictures as PDF files."""

from itertools import count

from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.export.formats.pdf import pdf_of
from pgm_explorer.export.pages import Document
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.export.settings import picture_name, slide_canvas
from pgm_explorer.export.worksheets.blocks import Picture
from pgm_explorer.export.worksheets.latex import article
from pgm_explorer.export.worksheets.pages import paper, picture_figure


def contents(document: Document, printer: Printer, progress: Progress) -> list[bytes]:
    sheet = document.worksheet
    assert sheet is not None
    canvas = paper(slide_canvas(document.scene).theme)
    figures = [
        picture_figure(block, canvas) for block in sheet.blocks if isinstance(block, Picture)
    ]
    text = article(sheet, (picture_name(document.stem, n) for n in count(1)))
    return _files(document, text, [pdf_of([figure], "", printer, unwatched) for figure in figures])


def _files(document: Document, text: str, pictures: list[bytes]) -> list[bytes]:
    if "[U+" in text:
        document.notes.append(
            "pdfLaTeX lacks some letters, so the text gives their numbers instead."
        )
    return [text.encode(), *pictures]

"""An SVG drawing for each page, with its text as text and its font inside."""

import re

from pgm_explorer.base.progress import Progress
from pgm_explorer.export.pages import Composition
from pgm_explorer.export.render.fonts import embedded_faces
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.figures.chart import Figure

# Verdana has nearly the widths of DejaVu Sans, for programs that ignore an embedded font.
_FALLBACK_FONTS = ", Verdana, sans-serif"


def contents(composition: Composition, printer: Printer, progress: Progress) -> list[bytes]:
    return [_svg(figure, printer) for figure in composition.figures(progress)]


def _svg(figure: Figure, printer: Printer) -> bytes:
    # The user's < and " are escaped or outside any tag, so these patterns meet only markup.
    drawing = re.sub(
        r'<text ([^>]*?font-family: [^;"]*)',
        rf'<text xml:space="preserve" \1{_FALLBACK_FONTS}',
        printer.drawing(figure),
    )
    return drawing.replace("</style>", embedded_faces(figure.texts) + "</style>", 1).encode()

"""An SVG drawing for each page, with its text as text and its font inside."""

import re
from io import BytesIO

from pgm_explorer.base.formatting import printable
from pgm_explorer.base.progress import Progress
from pgm_explorer.export.pages import Composition
from pgm_explorer.export.render.fonts import embedded_face
from pgm_explorer.export.render.printer import CREATOR, Printer, vector_dpi
from pgm_explorer.figures.chart import Figure

# Verdana has nearly the widths of DejaVu Sans, for programs that ignore an embedded font.
_FALLBACK_FONTS = ", Verdana, sans-serif"


def contents(composition: Composition, printer: Printer, progress: Progress) -> list[bytes]:
    return [_svg(figure, printer) for figure in composition.figures(progress)]


def _svg(figure: Figure, printer: Printer) -> bytes:
    stream, metadata = BytesIO(), {"Creator": CREATOR, "Date": None}
    with printer.printing([figure]):
        printer.page(figure).savefig(
            stream, format="svg", dpi=vector_dpi(figure), metadata=metadata
        )
    # The user's < and " are escaped or outside any tag, so these patterns meet only markup.
    drawing = re.sub(
        r'<text ([^>]*?font-family: [^;"]*)',
        rf'<text xml:space="preserve" \1{_FALLBACK_FONTS}',
        stream.getvalue().decode(),
    )
    faces = "".join(
        embedded_face(characters, bold=bold)
        for bold in (False, True)
        if (characters := "".join(printable(t.text) for t in figure.texts if t.bold == bold))
    )
    return drawing.replace("</style>", faces + "</style>", 1).encode()

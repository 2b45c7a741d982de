"""Figures as PNG, SVG and PDF. Nothing in them depends on the time or the process."""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO

from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from pgm_explorer.base.progress import Progress
from pgm_explorer.export.fonts import Fonts, embedded_face, fonts_for
from pgm_explorer.export.pages import texts_of
from pgm_explorer.export.render import POINTS_PER_INCH, own_style, page_of
from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.text import printable

# Verdana has nearly the widths of DejaVu Sans, for programs that ignore an embedded font.
_STAND_INS = ", Verdana, sans-serif"
_CREATOR = "PGM Explorer"


class Printer:
    """It gathers notes on what it could not draw."""

    def __init__(self, *, transparent: bool) -> None:
        self._transparent = transparent
        self._texts: set[str] = set()

    @property
    def notes(self) -> list[str]:
        return self._fonts(()).notes

    def bitmap(self, figure: Figure) -> Image.Image:
        canvas = figure.canvas
        with own_style(self._fonts([figure])):
            page = page_of(figure, transparent=self._transparent)
            page.set_dpi(_dpi(figure))
            # matplotlib rounds a size down, so one that is a hair short would lose a pixel.
            page.set_size_inches(*(page.get_size_inches() + 1e-8))
            surface = FigureCanvasAgg(page)
            surface.draw()
        pixels = (round(canvas.width * canvas.density), round(canvas.height * canvas.density))
        image = Image.frombytes("RGBA", pixels, bytes(surface.buffer_rgba()))
        return image if self._transparent else image.convert("RGB")

    def png(self, figure: Figure) -> bytes:
        stream = BytesIO()
        self.bitmap(figure).save(stream, "PNG", dpi=(_dpi(figure),) * 2)
        return stream.getvalue()

    def svg(self, figure: Figure) -> bytes:
        stream = BytesIO()
        metadata = {"Creator": _CREATOR, "Date": None}
        with own_style(self._fonts([figure])):
            page = page_of(figure, transparent=self._transparent)
            page.savefig(stream, format="svg", dpi=_image_dpi(figure), metadata=metadata)
        # The user's < and " are escaped or outside any tag, so these patterns meet only markup.
        drawing = re.sub(
            r'<text ([^>]*?font-family: [^;"]*)',
            rf'<text xml:space="preserve" \1{_STAND_INS}',
            stream.getvalue().decode(),
        )
        faces = "".join(
            embedded_face(characters, bold=bold)
            for bold in (False, True)
            if (
                characters := "".join(printable(t.text) for t in texts_of(figure) if t.bold == bold)
            )
        )
        return drawing.replace("</style>", faces + "</style>", 1).encode()

    def pdf(self, figures: Sequence[Figure], title: str, progress: Progress) -> bytes:
        from matplotlib.backends.backend_pdf import PdfPages

        stream = BytesIO()
        metadata = {"Title": printable(title), "Creator": _CREATOR, "CreationDate": None}
        with own_style(self._fonts(figures)), PdfPages(stream, metadata=metadata) as pages:
            for index, figure in enumerate(figures):
                progress(index / len(figures))
                page = page_of(figure, transparent=self._transparent)
                pages.savefig(page, dpi=_image_dpi(figure))
        return stream.getvalue()

    def _fonts(self, figures: Iterable[Figure]) -> Fonts:
        self._texts |= {printable(text.text) for figure in figures for text in texts_of(figure)}
        return fonts_for(self._texts)


def _dpi(figure: Figure) -> float:
    return POINTS_PER_INCH * figure.canvas.density


def _image_dpi(figure: Figure) -> float:
    """Heatmaps are the only bitmaps in a vector file, and are smooth enough to need no more."""
    return POINTS_PER_INCH * min(figure.canvas.density, 2)

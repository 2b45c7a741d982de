"""An SVG drawing for each page, with its text as text and its font inside."""

import re
from io import BytesIO

import numpy as np

from pgm_explorer.base.formatting import printable
from pgm_explorer.base.progress import Progress
from pgm_explorer.export.pages import Composition
from pgm_explorer.export.render.fonts import embedded_face
from pgm_explorer.export.render.printer import CREATOR, Printer, vector_dpi
from pgm_explorer.figures.chart import Figure

# Verdana has nearly the widths of DejaVu Sans, for programs that ignore an embedded font.
_FALLBACK_FONTS = ", Verdana, sans-serif"
# matplotlib writes each marker of a run in full, with its place and its style.
_MARKER = re.compile(r'<use xlink:href="(#m\w+)" x="([-\d.]+)" y="([-\d.]+)" style="([^"]*)"/>')
_MARKER_RUN = re.compile(r'(?:<use xlink:href="#m[^>]*/>\s*){3,}')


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
        _with_compact_markers(stream.getvalue().decode()),
    )
    faces = "".join(
        embedded_face(characters, bold=bold)
        for bold in (False, True)
        if (characters := "".join(printable(t.text) for t in figure.texts if t.bold == bold))
    )
    return drawing.replace("</style>", faces + "</style>", 1).encode()


def _with_compact_markers(drawing: str) -> str:
    """State each run's style once, and refer back to a run that another pane has drawn already."""
    ids: dict[str, str] = {}

    def compact(run: re.Match[str]) -> str:
        shapes, xs, ys, styles = zip(*_MARKER.findall(run[0]), strict=True)
        places = np.rint(np.array([xs, ys], float).T * 100).astype(int)
        body = "".join(
            f'<use xlink:href="{shape}" x="{x:g}" y="{y:g}"/>'
            for shape, (x, y) in zip(shapes, ((places - places[0]) / 100).tolist(), strict=True)
        )
        if body in ids:
            content = f'<use xlink:href="#{ids[body]}"/>'
        else:
            ids[body] = f"run{len(ids)}"
            content = f'<g id="{ids[body]}">{body}</g>'
        left, top = (places[0] / 100).tolist()
        return f'<g transform="translate({left:g} {top:g})" style="{styles[0]}">{content}</g>\n'

    return _MARKER_RUN.sub(compact, drawing)

"""Words inside a plot."""

from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark, Shapes, Text, rectangle
from pgm_explorer.figures.plotting.text import wrapped


def plated(
    labels: Sequence[tuple[str, Floats]],
    viewport: Viewport,
    canvas: Canvas,
    size: int,
    role: str = "label",
) -> list[Mark]:
    """Texts about these pixels, kept inside the plot, on plates that let them be read."""
    plates, texts = [], []
    for label, pixel in labels:
        half = np.array([text_width(label, size) / 2 + 2, 0.6 * size])
        x, y = middle = np.minimum(
            np.maximum(pixel, half), (viewport.width, viewport.height) - half
        )
        plates.append(
            viewport.to_data(rectangle(x - half[0], x + half[0], y - half[1], y + half[1]))
        )
        x, y = viewport.to_data(middle).tolist()
        texts.append(Text(x, y, label, canvas.theme.ink, size, 0.5, role=role))
    return [Shapes(plates, canvas.theme.background, 0.8, role), *texts]


def notice(text: str, canvas: Canvas) -> Chart:
    """A chart that only says what it needs."""
    return Chart(
        [Panel("notice", lambda viewport: centred_lines(text, viewport, canvas))], lacks=text
    )


def centred_lines(text: str, viewport: Viewport, canvas: Canvas) -> list[Mark]:
    """A sentence in the middle of a plot."""
    lines = wrapped(text.split(), canvas.text, viewport.width * 0.9)
    rows = (np.arange(len(lines)) - (len(lines) - 1) / 2) * canvas.text * 1.4 + viewport.height / 2
    places = viewport.to_data(np.column_stack([np.full(len(lines), viewport.width / 2), rows]))
    return [
        Text(x, y, line, canvas.theme.muted, canvas.text, align=0.5)
        for (x, y), line in zip(places.tolist(), lines, strict=True)
    ]

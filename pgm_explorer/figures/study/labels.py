"""Words inside a plot."""

from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.marks import Mark, Shapes, Text, rectangle
from pgm_explorer.figures.text import text_width


def small_size(canvas: Canvas) -> int:
    return canvas.text if canvas.slide else round(0.88 * canvas.text)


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

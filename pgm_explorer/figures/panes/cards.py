"""The card under a pane in the window: its model's parameter count, formula and pattern of Σ."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from pgm_explorer.base.formatting import counted
from pgm_explorer.figures.canvas import Box, Canvas
from pgm_explorer.figures.marks import Mark, Text
from pgm_explorer.figures.parameters import patterns
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.model import Count
from pgm_explorer.scene.analysis import Analysis


def parameter_card(analysis: Analysis, key: str, canvas: Canvas) -> Callable[[Box], Sequence[Mark]]:
    scene, model = analysis.scene, MODELS[key]
    if not len(analysis.present):
        return lambda box: ()  # the card keeps its room, so the first click moves no plot
    total = model.counts_on(analysis.training, scene.options).total
    if model.memorises:
        total = Count(0, "it keeps every point")
    blend = None if scene.plane.has_categories else model.blend(scene.options)
    colours = tuple(canvas.theme.colours([scene.classes[k] for k in analysis.present]))
    return partial(_marks, total, blend, colours, analysis.training.width, canvas)


# The same marks are returned in each frame of a drag, so they are painted only once.
@lru_cache(maxsize=32)
def _marks(
    total: Count,
    blend: tuple[float, float] | None,
    colours: tuple[str, ...],
    d: int,
    canvas: Canvas,
    box: Box,
) -> tuple[Mark, ...]:
    em, theme = canvas.text, canvas.theme
    count = counted(total.number, "parameter") if total.number else "no parameters"
    if total.most is not None:
        count = f"{total.number:,} to {total.most:,} parameters"
    size = canvas.text_size(count, box.width)
    lines = [
        Text(box.x, box.y + 0.85 * em, count, theme.ink, size, bold=True, role="count"),
        Text(box.x, box.y + 2.1 * em, elided(total.formula, em, box.width), theme.muted, em),
    ]
    if blend is None:
        return tuple(lines)
    side = min(2.4 * em, 1.4 * em * d) // 1
    room = box.width - max(line.width for line in lines) - 2 * em
    width = min(room, len(colours) * (side + round(0.5 * em)))
    if width < side:
        return tuple(lines)
    area = Box(
        box.x + box.width - width + round(0.5 * em), box.y + 1.45 * em - side / 2, width, side
    )
    label = Text(area.x - 0.4 * em, box.y + 1.45 * em, "Σ", theme.muted, em, align=1)
    return (*lines, label, *patterns.matrices(blend, colours, len(colours), d, area, canvas))

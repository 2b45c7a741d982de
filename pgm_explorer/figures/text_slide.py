"""A slide that is only a title, or a few lines of text with formulas."""

import re
from functools import partial

from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.marks import Mark, Text
from pgm_explorer.figures.typesetting.mixed import MixedLine
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene

MOST_LINES, MOST_LETTERS = 14, 400  # the second is for each line
_BULLET = re.compile(r"[-*•] +")
_WORD = re.compile(r"(?:\$[^$]{1,200}\$|\S)+")  # a formula is never broken
_PITCH, _GAP, _INDENT = 1.4, 0.55, 1.1  # in text sizes


def text_slide(analysis: Analysis, canvas: Canvas) -> Chart:
    scene = analysis.scene
    lines = _lines(scene)
    panel = Panel("text", partial(_marks, scene, lines, canvas))
    return Chart([panel], title=scene.slide.title.strip(), cover=not lines)


def text_steps(analysis: Analysis, canvas: Canvas) -> list[str]:
    return [f"line {number}" for number in range(1, len(_lines(analysis.scene)) + 1)]


def _lines(scene: Scene) -> list[str]:
    lines = filter(None, map(str.strip, scene.slide.text.splitlines()))
    return [line[:MOST_LETTERS] for line in lines][:MOST_LINES]


def _marks(scene: Scene, lines: list[str], canvas: Canvas, view: Viewport) -> list[Mark]:
    """Draw the lines at the largest size that fits. Later steps keep their room."""
    typeset, ink = scene.slide.typeset_title, canvas.theme.ink
    for size in range(round(1.25 * canvas.text), 5, -1):
        room = view.width - 2 * _INDENT * size
        paragraphs = [_wrapped(line, typeset, size, room) for line in lines]
        rows = [row for paragraph in paragraphs for row in paragraph]
        height = sum(_pitch(row, size) for row in rows) + _GAP * size * len(lines)
        if height <= view.height and all(row.width(size) <= room for row in rows):
            break
    marks: list[Mark] = []
    y = min(size, (view.height - height) / 2)
    shown = len(lines) if scene.layers.step is None else scene.layers.step + 1
    for line, paragraph in zip(lines[:shown], paragraphs, strict=False):
        bulleted = bool(_BULLET.match(line))
        if bulleted:
            marks.append(
                Text(0, y + _pitch(paragraph[0], size) / 2, "•", canvas.theme.accent, size)
            )
        for row in paragraph:
            x = _INDENT * size if bulleted else 0
            if not bulleted and len(row.pieces) == 1 and not isinstance(row.pieces[0], str):
                x = (view.width - row.width(size)) / 2  # a formula on a line of its own
            marks += row.marks(x, y + _pitch(row, size) / 2, size, ink, "text")
            y += _pitch(row, size)
        y += _GAP * size
    return marks


def _pitch(row: MixedLine, size: int) -> float:
    return max(_PITCH * size, row.height(size) + 0.3 * size)


def _wrapped(line: str, typeset: bool, size: int, room: float) -> list[MixedLine]:
    text = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    rows = [""]
    for word in _WORD.findall(text) if typeset else text.split():
        longer = f"{rows[-1]} {word}".lstrip()
        if rows[-1] and MixedLine.of(longer, typeset).width(size) > room:
            rows.append(word)
        else:
            rows[-1] = longer
    return [MixedLine.of(row, typeset) for row in rows]

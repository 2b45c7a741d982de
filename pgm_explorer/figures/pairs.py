"""Small plots of one column against another, for choosing the axes."""

from dataclasses import replace

import numpy as np

from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.marks import Dots, Mark, Text
from pgm_explorer.figures.plotting.text import folded
from pgm_explorer.figures.symbols import class_symbols, unlabelled_symbol
from pgm_explorer.scene.data.points import Rows
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds

_MAX_POINTS = 500
_MIN_PER_CLASS = 25  # so that a rare class still shows


class PairPlots:
    """Plots of one sample of the rows, each of which fills the canvas."""

    def __init__(self, scene: Scene, canvas: Canvas) -> None:
        self._scene, self.canvas = scene, canvas
        rng, points = np.random.default_rng(0), scene.study.points
        blocks = [block for block in points.blocks if block.kept.any()]
        stride = len(blocks) * points.kept_count // max(points.count, 1) // 8 + 1
        parts = [block[block.kept].shifted(points.shifts) for block in blocks[::stride]]
        rows = Rows.joined(parts, points.width)
        class_sizes = np.bincount(rows.labels + 1)[rows.labels + 1]
        chances = np.maximum(_MAX_POINTS / max(len(rows), 1), _MIN_PER_CLASS / class_sizes)
        self._rows = rows[rng.permutation(np.flatnonzero(rng.random(len(rows)) < chances))]
        self._jitter = rng.uniform(-0.35, 0.35, (len(self._rows), 2))

    def marks(self, x: int, y: int) -> list[Mark]:
        """Plot two columns in canvas units. A column against itself shows only its name."""
        scene, canvas = self._scene, self.canvas
        if x == y:
            lines = folded(scene.dataset.variables[x].name, canvas.text, 0.9 * canvas.width, 3)
            offsets = np.arange(len(lines)) - (len(lines) - 1) / 2
            rows = canvas.height / 2 + 1.3 * canvas.text * offsets
            return [
                Text(canvas.width / 2, row, line, canvas.theme.muted, canvas.text, 0.5)
                for row, line in zip(rows.tolist(), lines, strict=True)
            ]
        is_category = [bool(scene.dataset.variables[j].levels) for j in (x, y)]
        values = self._rows.values[:, [x, y]] + np.where(is_category, self._jitter, 0)
        complete = ~np.isnan(values).any(axis=1)
        if not complete.any():
            return []
        values, size = values[complete], canvas.width / 32
        view = Viewport(
            Bounds.around(values.min(axis=0), values.max(axis=0), 0.08), canvas.width, canvas.height
        )
        symbols = (*class_symbols(scene.classes, size, canvas), unlabelled_symbol(size, canvas))
        plain = tuple(replace(symbol, edge=None, opacity=0.75) for symbol in symbols)
        return [Dots(values, self._rows.labels[complete] % len(symbols), plain).placed(view)]

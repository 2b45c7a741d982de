"""A row of the table of charts."""

from collections.abc import Callable
from dataclasses import dataclass

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.scene.analysis import Analysis

Builder = Callable[[Analysis, Canvas], Chart]


@dataclass(frozen=True)
class ChartKind:
    name: str
    build: Builder
    workspace: str = "points"

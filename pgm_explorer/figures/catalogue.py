"""The table of charts. Whatever is in it can be exported."""

from collections.abc import Callable
from dataclasses import dataclass

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.panes import model_panes
from pgm_explorer.figures.parameters import parameter_counts
from pgm_explorer.scene.analysis import Analysis

Builder = Callable[[Analysis, Canvas], Chart]


@dataclass(frozen=True)
class ChartKind:
    name: str
    build: Builder


CHARTS: dict[str, ChartKind] = {
    "panes": ChartKind("Model panes", model_panes),
    "parameters": ChartKind("Parameter counts", parameter_counts),
}

"""Other ways to show the plane: as a surface, along one direction, and whitened."""

from importlib import import_module

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.plotting.text import notice
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.settings import PerspectiveKind

# Each one's name, and what it shows. All but the first are also charts.
VIEWS: dict[PerspectiveKind, tuple[str, str]] = {
    "flat": ("Flat", "The plane from above"),
    "surface": ("Surface", "The weighted densities, or the posterior, as hills. Drag to turn them"),
    "projection": ("Projection", "The classes along one direction. Drag the background to turn it"),
    "whitened": (
        "Whitened",
        "The plane, deformed until the pooled ellipse is a circle. Drag sideways",
    ),
}


def view_chart(kind: PerspectiveKind, analysis: Analysis, canvas: Canvas) -> Chart:
    """Build any view but the flat one. Its module is imported late, for a quicker start."""
    if not len(analysis.present):
        return notice("This view needs some points, or given parameters.", canvas)
    chart: Chart = import_module(f"{__name__}.{kind}").chart(analysis, canvas)
    return chart

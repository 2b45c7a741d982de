"""Decision boundaries in the coordinates of a plot."""

from collections.abc import Sequence

from pgm_explorer.figures.canvas import Viewport
from pgm_explorer.models.fields.field import STEP, Field, Resolution, many_boundaries
from pgm_explorer.models.fields.polylines import Polylines


def boundary_paths(
    fields: Sequence[Field], viewport: Viewport, step: float = STEP
) -> list[Polylines]:
    """Trace the boundaries of fields whose patches each fill the viewport."""
    centre, radius = viewport.bounds.centre, viewport.bounds.radius
    traced = many_boundaries(fields, Resolution(viewport.width, viewport.height, step))
    return [Polylines(paths.vertices * radius + centre, paths.edges) for paths in traced]

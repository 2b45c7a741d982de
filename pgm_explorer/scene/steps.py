"""Building the picture up a layer at a time, for slides and for presenting."""

from dataclasses import replace
from typing import Any

from pgm_explorer.scene.settings import Layers

# Each step's name and the layers that it adds. The rings wait for the boundary that explains them.
_STEPS = (
    ("points", ("points",)),
    ("means", ("means",)),
    ("ellipses", ("ellipses",)),
    ("heatmap", ("heatmap",)),
    ("boundary", ("boundary", "rings")),
)


def build_up(layers: Layers) -> list[tuple[str, Layers]]:
    """Return a named step for each visible layer. The last step is always `layers` itself."""
    unused = ("ellipses", "heatmap") if layers.compared else ()
    order = [name for name, _ in _STEPS]
    names = [name for name in order if getattr(layers, name) and name not in unused] or ["points"]
    steps = []
    for name in names[:-1]:
        step = order.index(name)
        later: dict[str, Any] = {layer: False for _, added in _STEPS[step + 1 :] for layer in added}
        steps.append((name, replace(layers, results=False, step=step, **later)))
    return [*steps, (names[-1], layers)]

"""What the model panes draw."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layers:
    points: bool = True
    means: bool = True
    ellipses: bool = True
    heatmap: bool = True
    boundary: bool = True
    rings: bool = True
    masses: tuple[float, ...] = (0.95,)  # the probability that each ellipse holds

"""What the model panes draw."""

from dataclasses import dataclass
from typing import Literal

HeatmapMode = Literal["blend", "posterior", "regions", "density", "disagreement"]


@dataclass(frozen=True)
class Layers:
    points: bool = True
    means: bool = True
    ellipses: bool = True
    heatmap: bool = True
    boundary: bool = True
    rings: bool = True
    masses: tuple[float, ...] = (0.95,)  # the probability that each ellipse holds
    heatmap_mode: HeatmapMode = "blend"
    heatmap_class: int = 0  # whose posterior the mode of that name shows

    @property
    def drawable_masses(self) -> tuple[float, ...]:
        """A file edited by hand may hold others."""
        return tuple(mass for mass in self.masses if 0 < mass < 1)

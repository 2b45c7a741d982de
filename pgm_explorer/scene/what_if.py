"""The settings of the Parameters and Equations tabs."""

from dataclasses import dataclass

MOST_FEATURES = 10_000
MOST_CLASSES = 1_000


@dataclass(frozen=True)
class WhatIf:
    # What the parameters are counted for. None follows the scene.
    n_features: int | None = None
    n_classes: int | None = None

    page: str = "estimates"  # of the Equations tab
    pair: tuple[int, int] = (0, 1)  # the classes whose log-odds it derives

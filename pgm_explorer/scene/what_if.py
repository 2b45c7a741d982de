"""The settings of the Parameters and Equations tabs."""

from dataclasses import dataclass, field

MOST_FEATURES = 10_000
MOST_CLASSES = 1_000


@dataclass(frozen=True)
class WhatIf:
    # What the parameters are counted for. None follows the scene.
    n_features: int | None = None
    n_classes: int | None = None

    # Turning a page is no work to be saved, so scenes that differ only in these two are equal.
    page: str = field(default="estimates", compare=False)  # of the Equations tab
    pair: tuple[int, int] = field(default=(0, 1), compare=False)  # the classes that it compares

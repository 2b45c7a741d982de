"""The settings of the Probe and Errors tabs."""

from dataclasses import dataclass, field
from typing import Literal

from pgm_explorer.scene.view import Axes, Pair

MOST_FOLDS = 100
THRESHOLDS = (0.01, 0.99)

ProbeView = Literal["rule", "slice"]
ErrorsView = Literal["confusion", "roc", "columns"]
Test = Literal["training", "folds", "held_out"]


@dataclass(frozen=True)
class Study:
    # What is being looked at is no work, so scenes that differ only in these three are equal.
    probing: bool = field(default=False, compare=False)  # the Probe tab or tool is open
    probe_view: ProbeView = field(default="rule", compare=False)
    errors_view: ErrorsView = field(default="confusion", compare=False)

    probe: Pair | None = None  # where it is pinned
    slice_ends: tuple[Pair, Pair] | None = None  # None runs through two means
    placed_on: Axes = field(default_factory=Axes)  # on other axes those two mean nothing

    test: Test = "training"  # the points that the confusion matrix and the ROC curve count
    folds: int = 5
    held_out_share: float = 0.3
    seed: int = 0  # of the folds and the held-out points
    threshold: float = 0.5  # the first of two classes is chosen from this posterior up

    @property
    def usable_folds(self) -> int:
        return min(max(self.folds, 2), MOST_FOLDS)

    @property
    def usable_threshold(self) -> float:
        return min(THRESHOLDS[1], max(THRESHOLDS[0], self.threshold))

"""Notes on the picture: text and arrows, anchored in the data."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from pgm_explorer.scene.data.axes import Axes, Pair
from pgm_explorer.scene.data.renumbering import ClassIndex

MOST_ANNOTATIONS, MOST_LETTERS = 100, 200
StepName = Literal["points", "means", "ellipses", "heatmap", "boundary"]
STEP_NAMES: tuple[StepName, ...] = get_args(StepName)


@dataclass(frozen=True)
class Annotation:
    """It is anchored to a point, or to a class's mean, or else `at` a place."""

    text: str = ""
    at: Pair = (0.0, 0.0)
    point: int | None = None  # an id
    mean: ClassIndex | None = None
    offset: Pair = (0.0, 0.0)  # from the anchor to the middle of the text
    arrow: bool = False  # from the text to the anchor
    step: StepName = "points"  # of the build-up, from which on it shows
    typeset: bool = False  # whether $…$ is mathematics
    axes: Axes = field(default_factory=Axes)  # it rests while others show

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
    """A note that is anchored to a class's mean, or to a point, or else to the position `at`."""

    text: str = ""
    at: Pair = (0.0, 0.0)
    point: int | None = None  # an id
    mean: ClassIndex | None = None
    offset: Pair = (0.0, 0.0)  # from the anchor to the middle of the text
    arrow: bool = False  # from the text to the anchor
    step: StepName = "points"  # the first step of the build-up that shows it
    typeset: bool = False  # whether $…$ is mathematics
    axes: Axes = field(default_factory=Axes)  # it is hidden while other axes are shown
    plot: str = ""  # the key of the only plot that shows it; without one, every pane does
    # The key of its chart, if that is not the panes. `at` and `offset` are then shares of the
    # plot's width and height, measured from its top left corner.
    chart: str = ""

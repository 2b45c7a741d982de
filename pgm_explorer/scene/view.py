"""The part of a scene that is being looked at. Changing it never counts as unsaved work."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.models.catalogue import DEFAULT_MODELS
from pgm_explorer.scene.data.axes import Pair
from pgm_explorer.scene.data.renumbering import ClassIndex

# A narrower view, as a share of its distance from the origin, spans fewer floats than pixels.
_NARROWEST = 1e-12
# With this, the distance in pixels to the farthest possible point is still finite.
_SMALLEST_SPAN = 1e-150
# A pane of one feature has its densities above 0, and its points and posteriors below.
ONE_FEATURE_HEIGHTS = {"bottom": -1.0, "top": 1.3}

ExperimentKind = Literal["none", "sample", "truth", "variance", "curves", "em"]


class Bounds(NamedTuple):
    """A rectangle in the data's coordinates."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def about(cls, centre: Floats, radius: Floats) -> "Bounds":
        """Return the rectangle with these half-widths, kept within what float64 can draw."""
        centre = np.clip(centre, -MAX_MAGNITUDE, MAX_MAGNITUDE)
        least = np.maximum(np.abs(centre) * _NARROWEST, _SMALLEST_SPAN)
        radius = np.clip(radius, least, 2 * MAX_MAGNITUDE)
        (left, bottom), (right, top) = (centre - radius).tolist(), (centre + radius).tolist()
        return cls(left, right, bottom, top)

    @classmethod
    def around(cls, lows: Floats, highs: Floats, margin: float = 0.1) -> "Bounds":
        """Return a rectangle that holds a range with a margin, even if the range is one value."""
        centre, radius = (lows + highs) / 2, (highs - lows) / 2
        fallback = np.maximum(np.abs(centre) * 0.1, centre == 0)
        return cls.about(centre, np.where(radius > 0, radius * (1 + 2 * margin), fallback))

    @property
    def lows(self) -> Floats:
        return np.array([self.left, self.bottom])

    @property
    def highs(self) -> Floats:
        return np.array([self.right, self.top])

    @property
    def centre(self) -> Floats:
        return np.array([(self.left + self.right) / 2, (self.bottom + self.top) / 2])

    @property
    def radius(self) -> Floats:
        return np.array([(self.right - self.left) / 2, (self.top - self.bottom) / 2])

    def holds(self, points: Floats) -> Flags:
        x, y = points[:, 0], points[:, 1]
        return (x >= self.left) & (x <= self.right) & (y >= self.bottom) & (y <= self.top)

    def panned(self, shift: Floats) -> "Bounds":
        return Bounds.about(self.centre + shift, self.radius)

    def zoomed(self, factor: float, fixed: Floats) -> "Bounds":
        """Zoom in by `factor`, keeping the point `fixed` where it is."""
        return Bounds.about(fixed + (self.centre - fixed) / factor, self.radius / factor)

    def widened(self, aspect: float) -> "Bounds":
        """Return the smallest enclosing rectangle whose width is `aspect` times its height."""
        height = max(self.radius[0] / aspect, self.radius[1])
        return Bounds.about(self.centre, np.array([height * aspect, height]))


@dataclass(frozen=True)
class Tabs:
    """What each tab has open. Undo leaves these as they are."""

    equations: str = "estimates"
    pair: tuple[ClassIndex, ClassIndex] = (0, 1)  # the classes that the equations compare
    probing: bool = False  # the Probe tab or tool is open
    probe: Literal["rule", "slice", "factors"] = "rule"
    errors: Literal["confusion", "rates", "roc", "thresholds", "pooling", "columns"] = "confusion"
    words: str = "documents"
    document: tuple[ClassIndex, int] | None = None  # the open document's class and index
    sorted_by: int = 0  # a column of the Data tab, from 1; negative if descending
    wrong_in: str = ""  # the Data tab lists only this model's errors, or those of "any"
    word_errors: Literal["confusion", "mistakes", "roc"] = "confusion"


@dataclass(frozen=True)
class View:
    bounds: Bounds = Bounds(-5, 5, -5, 5)  # noqa: RUF009 - a pane shows at least this much
    workspace: str = "points"
    selected: str = DEFAULT_MODELS[0]  # the model that the tabs describe
    enlarged: bool = False  # only the selected model's pane shows
    pinned: Pair | None = None  # the probe
    blank: Literal["x", "y"] | None = None  # the coordinate that the pinned probe leaves unknown
    experiment: ExperimentKind = "none"
    tabs: Tabs = field(default_factory=Tabs)

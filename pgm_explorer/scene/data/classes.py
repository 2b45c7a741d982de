"""The description of a class, and the colour and marker that a new class gets."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from string import ascii_uppercase

from pgm_explorer.base.formatting import number
from pgm_explorer.base.limits import MAX_MAGNITUDE

# Closer to ±1 than this, a correlation leaves the ellipse's width to rounding.
_MOST_CORRELATION = 1 - 1e-10
_LEAST_VARIANCE = 1e-280

# Okabe and Ito's colours come first, then four of Paul Tol's muted ones. There are 11 colours and
# 8 markers, so no two of 32 classes look the same.
COLOURS = {
    "blue": "#0072b2",
    "orange": "#e69f00",
    "green": "#009e73",
    "pink": "#cc79a7",
    "vermilion": "#d55e00",
    "sky blue": "#56b4e9",
    "yellow": "#c9b800",
    "wine": "#882255",
    "indigo": "#332288",
    "teal": "#44aa99",
    "olive": "#999933",
}
MANY_CLASSES = 6  # with this many or more, a picture draws less for each class
MARKERS = ("circle", "triangle", "square", "diamond", "wedge", "plus", "star", "cross")


@dataclass(frozen=True)
class Truth:
    mean: tuple[float, float]
    covariance: tuple[float, float, float]  # the variance of x, the covariance, the variance of y
    weight: float  # the true priors are in proportion to these

    @property
    def matrix(self) -> list[list[float]]:
        xx, xy, yy = self.covariance
        return [[xx, xy], [xy, yy]]

    @property
    def fault(self) -> str | None:
        """Why these numbers do not describe a Gaussian, or None if they do."""
        xx, xy, yy = self.covariance
        if not all(map(math.isfinite, (*self.mean, *self.covariance, self.weight))):
            return "Every entry of μ, Σ and π must be a finite number."
        if self.weight < 0:
            return "π is a probability, so it cannot be negative."
        if min(xx, yy) <= 0:
            return (
                "The diagonal of Σ holds variances, which must be above 0, "
                f"and one is {number(min(xx, yy))}."
            )
        deviations = math.sqrt(xx), math.sqrt(yy)
        if max(*map(abs, self.mean), 10 * max(deviations)) > MAX_MAGNITUDE:
            return "μ or Σ is too large to compute with."
        if min(xx, yy) < _LEAST_VARIANCE:
            return "A variance in Σ is too small to compute with."
        limit = math.prod(deviations)
        if abs(xy) > limit * _MOST_CORRELATION:
            return (
                f"Σ is not positive definite: its correlation would be {number(xy / limit)}. "
                f"With these variances the covariance must lie strictly within ±{number(limit)}."
            )
        return None


@dataclass(frozen=True)
class ClassInfo:
    name: str
    colour: str
    marker: str
    prior: float | None = None  # set on every class or on none
    truth: Truth | None = None
    # Left out of the hash, which caches take in every frame.
    documents: tuple[str, ...] = field(default=(), hash=False, repr=False)
    test_documents: tuple[str, ...] = field(default=(), hash=False, repr=False)
    level: int | None = None  # its place on an axis, if its column has an order of its own
    value: str = ""  # if a formula makes or reads the classes, the value that this one stands for

    @property
    def key(self) -> str:
        """What formulas call the class. Renaming the class does not change it."""
        return self.value or self.name


# The components of EM. Red and blue come first because their blend is easy to tell from both.
CLUSTERS = tuple(
    ClassInfo(str(m + 1), colour, marker)
    for m, (colour, marker) in enumerate(
        zip(
            (
                "#1f5fd6",
                "#e0301e",
                "#009e73",
                "#e69f00",
                "#882255",
                "#56b4e9",
                "#999933",
                "#332288",
            ),
            MARKERS,
            strict=True,
        )
    )
)


def new_class(others: Sequence[ClassInfo], name: str | None = None) -> ClassInfo:
    """Return a class with an unused name, and the colour and marker that the others use least."""
    if name is None:
        taken = {other.name for other in others}
        names = (letter + (str(n) if n > 1 else "") for n in count(1) for letter in ascii_uppercase)
        name = next(name for name in names if name not in taken)
    colours = Counter(other.colour for other in others)
    colour = min(COLOURS.values(), key=colours.__getitem__)
    markers = Counter(other.marker for other in others)
    twins = {other.marker for other in others if other.colour == colour}
    return ClassInfo(name, colour, min(MARKERS, key=lambda m: (m in twins, markers[m])))


def named_classes(names: Iterable[str]) -> tuple[ClassInfo, ...]:
    classes: list[ClassInfo] = []
    for name in names:
        classes.append(new_class(classes, name))
    return tuple(classes)

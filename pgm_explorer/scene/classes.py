"""What a scene knows of a class, and the look that a new class gets."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from string import ascii_uppercase

from pgm_explorer.scene.truth import Truth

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
MARKERS = ("circle", "triangle", "square", "diamond", "wedge", "plus", "star", "cross")


@dataclass(frozen=True)
class ClassInfo:
    name: str
    colour: str
    marker: str
    prior: float | None = None  # set on every class or on none
    truth: Truth | None = None
    # Left out of the hash, which caches take in every frame.
    documents: tuple[str, ...] = field(default=(), hash=False, repr=False)


def new_class(others: Sequence[ClassInfo], name: str | None = None) -> ClassInfo:
    """A class with a free name, and the colour and marker that the others use least."""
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

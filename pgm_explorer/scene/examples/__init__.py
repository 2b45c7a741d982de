"""The built-in scenes."""

from collections.abc import Callable

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.wording import listed
from pgm_explorer.scene.examples import datasets, lessons
from pgm_explorer.scene.state import Scene

# For each name: the title, and how to build the scene.
EXAMPLES: dict[str, tuple[str, Callable[[], Scene]]] = {
    "three-classes": ("Three classes", lessons.three_classes),
    "iris": ("Iris", datasets.iris),
    "penguins": ("Palmer penguins", datasets.penguins),
    "wine": ("Wine", datasets.wine),
}
FIRST_EXAMPLE = "three-classes"


def example(name: str) -> Scene:
    if name not in EXAMPLES:
        raise InputError(f"There is no example {name}. Choose from {listed([*EXAMPLES], 99)}.")
    return EXAMPLES[name][1]()

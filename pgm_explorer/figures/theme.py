"""The colours of a figure that are not a class's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pgm_explorer.scene.classes import ClassInfo


@dataclass(frozen=True)
class Theme:
    background: str
    ink: str  # text and the boundary
    muted: str  # secondary text and axes
    faint: str  # rules and empty cells
    accent: str  # what belongs to no class: the selection, handles, chart lines
    tint: float  # how much of a class's colour its region takes

    def colours(self, classes: Sequence[ClassInfo]) -> tuple[str, ...]:
        """For the classes' points and bars."""
        return tuple(info.colour for info in classes)

    def strong(self, classes: Sequence[ClassInfo]) -> tuple[str, ...]:
        """For their lines and text, which need more contrast."""
        return tuple(mix(colour, self.ink, 0.22) for colour in self.colours(classes))

    def tints(self, classes: Sequence[ClassInfo]) -> tuple[str, ...]:
        """For their regions."""
        return tuple(mix(self.background, colour, self.tint) for colour in self.colours(classes))


LIGHT = Theme("#ffffff", "#1b1f24", "#5a626c", "#dde1e6", "#3b5bdb", tint=0.26)
DARK = Theme("#16191d", "#f1f3f5", "#a4adb8", "#363c44", "#91a7ff", tint=0.3)
THEMES = {"light": LIGHT, "dark": DARK}


def channels(colour: str) -> bytes:
    """Red, green and blue of '#rrggbb'."""
    return bytes.fromhex(colour[1:])


@lru_cache(maxsize=1024)
def mix(start: str, end: str, share: float) -> str:
    pairs = zip(channels(start), channels(end), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()

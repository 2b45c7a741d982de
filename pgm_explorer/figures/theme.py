"""The light, dark and print themes, which give a figure its colours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pgm_explorer.scene.data.classes import ClassInfo

# The darkest points lie on the darkest region, so that all stand out by much the same.
_POINT_GREYS = (0x28, 0x90, 0x60, 0x78)
_LINE_GREYS = (0x20, 0x58, 0x38, 0x44)
_REGION_GREYS = (0xD8, 0xFC, 0xEA, 0xC6)
Dashes = tuple[float, ...]  # dash and gap lengths in line widths; () is a solid line
DASHED: Dashes = (3.0, 2.4)
# Dashes for print. Short, even dashes are left out because they mark a repaired covariance.
_PATTERNS = ((), (8.0, 3.5), (0.1, 2.6), (7.0, 3.0, 0.1, 3.0), (7.0, 3.0, 0.1, 2.6, 0.1, 3.0))
RED, AMBER = "#e03131", "#c2620a"  # for errors and for warnings
LUMA = (0.299, 0.587, 0.114)  # the weights of red, green and blue in lightness
_DARKEST_ON_DARK = 110  # a class colour with less lightness, out of 255, is lightened


@dataclass(frozen=True)
class Theme:
    background: str
    ink: str  # text and the boundary
    muted: str  # secondary text and axes
    faint: str  # rules and empty cells
    accent: str  # what belongs to no class: the selection, handles, chart lines
    tint: float  # how much of a class's colour its region takes

    @property
    def refusal(self) -> str:
        """The colour of text that says why something cannot be done."""
        return mix(RED, self.ink, 0.2)

    @property
    def note(self) -> str:
        """The colour of text that says what was guessed or repaired."""
        return mix(AMBER, self.ink, 0.2)

    def colours(self, classes: Sequence[ClassInfo]) -> tuple[str, ...]:
        """Return the colours of the classes' points and bars."""
        return tuple(info.colour for info in classes)

    def strong(self, classes: Sequence[ClassInfo]) -> tuple[str, ...]:
        """Return the colours of the classes' lines and text, which need more contrast."""
        return tuple(mix(colour, self.ink, 0.22) for colour in self.colours(classes))

    def tints(self, classes: Sequence[ClassInfo]) -> tuple[str, ...]:
        """Return the colours of the classes' regions."""
        return tuple(mix(self.background, colour, self.tint) for colour in self.colours(classes))

    def dashes(self, index: int) -> Dashes:
        """Return the dash pattern for the class or model with this index."""
        return ()

    def mean_fill(self, colour: str | None) -> str | None:
        return colour


class DarkTheme(Theme):
    def colours(self, classes: Sequence[ClassInfo]) -> tuple[str, ...]:
        return tuple(_lightened(info.colour) for info in classes)


@dataclass(frozen=True)
class PrintTheme(Theme):
    """A theme of greys, in which markers, shades and dashes tell the classes apart."""

    # All the scene's classes by name, since a builder may ask for the colours of only some.
    names: tuple[str, ...] = ()

    def colours(self, classes: Sequence[ClassInfo]) -> tuple[str, ...]:
        return tuple(grey(_POINT_GREYS[_shade(k)]) for k in self._indices(classes))

    def strong(self, classes: Sequence[ClassInfo]) -> tuple[str, ...]:
        return tuple(grey(_LINE_GREYS[_shade(k)]) for k in self._indices(classes))

    def tints(self, classes: Sequence[ClassInfo]) -> tuple[str, ...]:
        return tuple(grey(_REGION_GREYS[_shade(k)]) for k in self._indices(classes))

    def dashes(self, index: int) -> Dashes:
        return _PATTERNS[index % len(_PATTERNS)]

    def mean_fill(self, colour: str | None) -> str | None:
        """Return the background colour, because a dark mean would be lost among dark points."""
        return self.background

    def _indices(self, classes: Sequence[ClassInfo]) -> list[int]:
        index_by_name = {name: k for k, name in enumerate(self.names)}
        return [index_by_name.get(info.name, k) for k, info in enumerate(classes)]


LIGHT = Theme("#ffffff", "#1b1f24", "#5a626c", "#dde1e6", "#3b5bdb", tint=0.18)
DARK = DarkTheme("#16191d", "#f1f3f5", "#a4adb8", "#363c44", "#91a7ff", tint=0.22)
THEMES = {"light": LIGHT, "dark": DARK}
PRINT = PrintTheme("#ffffff", "#000000", "#505050", "#dcdcdc", "#1c1c1c", tint=0.26)


def channels(colour: str) -> bytes:
    """Return the red, green and blue of '#rrggbb'."""
    return bytes.fromhex(colour[1:])


@lru_cache(maxsize=1024)
def mix(start: str, end: str, share: float) -> str:
    pairs = zip(channels(start), channels(end), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _shade(index: int) -> int:
    """Return the index of a class's grey. It shifts by one when the eight markers repeat."""
    return (index + index // 8) % 4


def grey(level: int) -> str:
    return "#" + bytes([level] * 3).hex()


@lru_cache(maxsize=256)
def _lightened(colour: str) -> str:
    """Lighten a colour that would be hard to see on a dark background."""
    lightness = sum(share * level for share, level in zip(LUMA, channels(colour), strict=True))
    return colour if lightness >= _DARKEST_ON_DARK else mix(colour, "#ffffff", 0.3)

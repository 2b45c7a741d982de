"""Conversion of LaTeX to outlines with ziamath. Lengths are in text sizes, and y runs down.

A line takes tens of milliseconds, and the import takes longer, so `formulas.typeset` caches the
results and decides when to use a worker.
"""

import re
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, pairwise
from string import ascii_letters, digits, punctuation
from typing import Any, NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.marks import Outline, rectangle

# ziamath's fonts read from one open file, and its settings are global.
LOCK = threading.Lock()
_SIZE = 100
_SLOT = re.compile(r"<mtext([^>]*)>@(\d+)@</mtext>")
# ziamath puts the subscript too low on a bold letter that has an <mrow> to itself.
_LONE_LETTER = re.compile(r"<mrow>(<mi[^>]*>[^<]*</mi>)</mrow>")
# A sum with its index beside it should be small, but ziamath always draws it large.
_INLINE_SUM = re.compile(r"(<msub[^>]*><mo[^>]*)(>&#x02211;)")
_DIGIT_HEIGHT = 0.66
_LIVE_CHARACTERS = digits + ascii_letters + punctuation + " −×∞⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_CURVE_STEPS = np.linspace(0, 1, 5)[1:, None]


class Letter(NamedTuple):
    outline: Outline
    advance: float


class NumberSlot(NamedTuple):
    x: float
    y: float
    scale: float  # below 1 in a subscript
    tint: int  # 0 for the formula's own colour


@dataclass(frozen=True, eq=False)
class Setting:
    """A typeset formula, with its slots still empty."""

    outlines: Mapping[int, Outline]  # by tint
    slots: Sequence[NumberSlot]
    rooms: tuple[str, ...]
    letters: Mapping[str, Letter]  # what the slots can be filled with
    width: float
    ascent: float
    descent: float


def advance(text: str, letters: Mapping[str, Letter]) -> float:
    return sum(letters.get(character, letters["?"]).advance for character in text)


def set_formula(template: str, rooms: tuple[str, ...]) -> Setting:
    """Typeset a template, leaving a gap as wide as each of `rooms`. See `latex.Parsed`."""
    with LOCK:
        import ziamath
        from ziamath.tex import tex2mml

        letters, em = _font()

        def space(slot: re.Match[str]) -> str:
            width, height = advance(rooms[int(slot[2])], letters) / em, _DIGIT_HEIGHT / em
            return f'<mspace{slot[1]} id="{slot[2]}" width="{width}em" height="{height}em"/>'

        mathml = _SLOT.sub(space, _LONE_LETTER.sub(r"\1", tex2mml(template)))
        mathml = _INLINE_SUM.sub(r'\1 largeop="false" stretchy="false"\2', mathml)
        mathml = mathml.replace("<mtable>", '<mtable columnspacing="0.5em">')
        root = ziamath.Math(mathml, size=_SIZE).node
        polygons: dict[int, list[Floats]] = defaultdict(list)
        slots: dict[int, NumberSlot] = {}
        for leaf, x, y in _leaves(root, 0, 0):
            colour = leaf.style.mathcolor
            tint = int(colour[1:]) if colour.startswith("#") else 0
            if leaf.mtag == "mspace" and (index := leaf.element.get("id")):
                slots[int(index)] = NumberSlot(x / _SIZE, y / _SIZE, leaf.glyphsize / _SIZE, tint)
            else:
                polygons[tint] += [(points + np.array([x, y])) / _SIZE for points in _ink(leaf)]
    outlines = {tint: Outline(tuple(shapes)) for tint, shapes in polygons.items() if shapes}
    # ziamath's own boxes leave out some of the ink.
    ink = [np.array([[root.xadvance() / _SIZE, 0]]), *chain(*polygons.values())]
    ink += [np.array([[s.x, s.y], [s.x, s.y - _DIGIT_HEIGHT * s.scale]]) for s in slots.values()]
    vertices = np.concatenate(ink)
    width, descent = vertices.max(axis=0).tolist()
    ordered = [slots[index] for index in range(len(rooms))]
    return Setting(outlines, ordered, rooms, letters, width, -float(vertices[:, 1].min()), descent)


@cache
def _font() -> tuple[dict[str, Letter], float]:
    """Return the letters that slots can hold, and the length that ziamath takes "1em" to be."""
    import ziamath

    probe = ziamath.Math('<math><mspace width="1em"/></math>', size=_SIZE)
    unit = probe.font.info.layout.unitsperem
    glyphs = {character: probe.font.glyph(character) for character in _LIVE_CHARACTERS}
    letters = {c: Letter(Outline(_contours(g)), g.advance() / unit) for c, g in glyphs.items()}
    return letters, probe.node.bbox.xmax / _SIZE


def _leaves(node: Any, x: float, y: float) -> Iterator[tuple[Any, float, float]]:
    if not node.nodes:
        yield node, x, y
        return
    for (right, down), child in zip(node.nodexy, node.nodes, strict=False):
        yield from _leaves(child, x + right, y + down)


def _ink(leaf: Any) -> list[Floats]:
    from ziamath import drawable

    if getattr(leaf, "phantom", False):
        return []
    if isinstance(leaf, drawable.Glyph):
        return [points * leaf.size for points in _contours(leaf.glyph)]
    if isinstance(leaf, drawable.HLine):
        return [rectangle(0, leaf.length, leaf.lw, 0)]
    if isinstance(leaf, drawable.Diagonal):
        ends, half = np.array([[0, -leaf.height], [leaf.width, 0]]), np.array([0, leaf.lw * 0.4])
        return [np.concatenate([ends - half, ends[::-1] + half])]
    return []


def _contours(glyph: Any) -> tuple[Floats, ...]:
    if not hasattr(glyph, "offsets"):
        return _flattened(glyph)
    # A tall bracket or a wide brace is assembled from parts.
    step = np.array([0, -1] if glyph.vert else [1, 0]) / glyph.font.info.layout.unitsperem
    parts = zip(glyph.glyphs, glyph.offsets, strict=False)
    return tuple(points + offset * step for part, offset in parts for points in _flattened(part))


@lru_cache(maxsize=1024)
def _flattened(glyph: Any) -> tuple[Floats, ...]:
    """Approximate a glyph's Bézier curves by polygons."""
    contours: list[list[Floats]] = []
    for operator in glyph.operators:
        controls = [np.array([[point.x, -point.y]], float) for point in operator.points()[0]]
        if type(operator).__name__ == "Moveto":
            contours.append([])
        elif len(controls) > 1:
            controls.insert(0, contours[-1][-1][-1:])
            while len(controls) > 1:
                controls = [a + (b - a) * _CURVE_STEPS for a, b in pairwise(controls)]
        contours[-1].append(controls[0])
    unit = glyph.font.info.layout.unitsperem
    return tuple(np.concatenate(pieces) / unit for pieces in contours)

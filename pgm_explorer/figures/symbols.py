"""Marker shapes, as polygons that both renderers draw, and the symbols of the classes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.theme import mix
from pgm_explorer.scene.data.classes import ClassInfo


@dataclass(frozen=True)
class Symbol:
    shape: str
    size: float  # the diameter of a circle that looks as large
    fill: str | None
    edge: str | None = None
    edge_width: float = 1.0
    opacity: float = 1.0
    sector: tuple[float, float] | None = None  # makes it a slice of a pie, between these turns

    @property
    def outline(self) -> Floats:
        """The vertices relative to the centre, with y running down."""
        unit = _sector(*self.sector) if self.sector else _SHAPES[self.shape]
        return unit * (self.size / 2)


@lru_cache(maxsize=256)
def _sector(start: float, end: float) -> Floats:
    angles = 2 * np.pi * np.linspace(start, end, int(24 * (end - start)) + 2)
    return np.vstack([np.column_stack([np.sin(angles), -np.cos(angles)]), (0, 0)])


def _polygon(radii: list[float], repeats: int, degrees: float = 0) -> Floats:
    lengths = np.tile(radii, repeats)
    angles = np.radians(degrees) + np.arange(len(lengths)) * 2 * np.pi / len(lengths)
    return np.column_stack([np.sin(angles), -np.cos(angles)]) * lengths[:, None]


def _cross(degrees: float) -> Floats:
    arm = np.array([-0.42 + 1.15j, 0.42 + 1.15j, 0.42 + 0.42j]) * np.exp(1j * np.radians(degrees))
    corners = np.concatenate([arm * (-1j) ** turn for turn in range(4)])
    return np.column_stack([corners.real, corners.imag])


_SHAPES = {
    "circle": _polygon([1.0], 32),
    "triangle": _polygon([1.38], 3),
    "square": _polygon([1.24], 4, 45),
    "diamond": _polygon([1.28], 4),
    "wedge": _polygon([1.38], 3, 180),
    "plus": _cross(0),
    "star": _polygon([1.45, 0.66], 5),
    "cross": _cross(45),
}


@lru_cache(maxsize=32)
def class_symbols(classes: Sequence[ClassInfo], size: float, canvas: Canvas) -> tuple[Symbol, ...]:
    return tuple(
        Symbol(info.marker, size, colour, canvas.theme.background, size / 12)
        for info, colour in zip(classes, canvas.theme.colours(classes), strict=True)
    )


@lru_cache(maxsize=16)
def mean_symbols(classes: Sequence[ClassInfo], size: float, canvas: Canvas) -> tuple[Symbol, ...]:
    return tuple(
        Symbol(symbol.shape, size, canvas.theme.mean_fill(symbol.fill), canvas.theme.ink, size / 7)
        for symbol in class_symbols(classes, size, canvas)
    )


def hollow(symbol: Symbol, canvas: Canvas) -> Symbol:
    """Return the symbol for a held-out point. A pale fill tells it apart from an empty ring."""
    size = symbol.size * 0.85
    return replace(
        symbol,
        size=size,
        fill=mix(canvas.theme.background, symbol.fill or canvas.theme.muted, 0.35),
        edge=symbol.fill,
        edge_width=size / 7,
    )


def unlabelled_symbol(size: float, canvas: Canvas) -> Symbol:
    return Symbol("circle", size, mix(canvas.theme.muted, canvas.theme.background, 0.4))


def ring_symbol(size: float, canvas: Canvas) -> Symbol:
    return Symbol("circle", size * 1.75, None, canvas.theme.ink, max(size / 9, 0.6))

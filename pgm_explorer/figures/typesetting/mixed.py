"""A line of the user's text with $…$ typeset as maths. Invalid maths is shown as typed."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from pgm_explorer.base.formatting import isolated, printable
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark, Text
from pgm_explorer.figures.typesetting.formulas import Typeset
from pgm_explorer.figures.typesetting.glyphs import set_formula
from pgm_explorer.figures.typesetting.latex import Parsed

_MATHS = re.compile(r"(\$[^$]{1,200}\$)")
_DISPLAYED = re.compile(r"(?<!\S)\$(\$[^$]{1,200}\$)\$")  # $$…$$, as LaTeX users write it
_ENLARGED = 1.18  # the maths font looks smaller than the text font at the same size


@dataclass(frozen=True, eq=False)
class MixedLine:
    pieces: tuple[str | Typeset, ...]
    bold: bool = False

    @classmethod
    def of(cls, text: str, typeset: bool, bold: bool = False) -> "MixedLine":
        text = printable(text)
        parts = _MATHS.split(_DISPLAYED.sub(r"\1", text)) if typeset else [text]
        pieces = ((index % 2 and _formula(part[1:-1])) or part for index, part in enumerate(parts))
        return cls(tuple(filter(None, pieces)), bold)

    def width(self, size: int) -> float:
        return sum(self._advance(piece, size) for piece in self.pieces)

    def height(self, size: int) -> float:
        formulas = (piece for piece in self.pieces if not isinstance(piece, str))
        return max(
            [size, *((piece.ascent + piece.descent) * _ENLARGED * size for piece in formulas)]
        )

    def marks(self, x: float, y: float, size: int, colour: str, role: str) -> list[Mark]:
        """Draw the line in canvas units, from `x`, with `y` at the middle of its capitals."""
        marks: list[Mark] = []
        for piece in self.pieces:
            if isinstance(piece, str):
                marks.append(Text(x, y, isolated(piece), colour, size, bold=self.bold, role=role))
            else:
                formula_marks = piece.marks(x, y + 0.36 * size, _ENLARGED * size, colour)
                marks += [replace(mark, role=role) for mark in formula_marks]
            x += self._advance(piece, size)
        return marks

    def _advance(self, piece: str | Typeset, size: int) -> float:
        return (
            text_width(piece, size, self.bold)
            if isinstance(piece, str)
            else piece.width * _ENLARGED * size
        )


@lru_cache(maxsize=128)
def _formula(latex: str) -> Typeset | None:
    try:
        setting = set_formula(latex, ())
    except Exception:  # ziamath raises many types of exception on incomplete input
        return None
    return Typeset(setting, Parsed(latex, (), (), ())) if setting.outlines.keys() == {0} else None

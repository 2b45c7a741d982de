"""Measuring text and making it fit, with no renderer at hand."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from PIL import ImageFont

from pgm_explorer.base.resources import font_file

_EM = 2048


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    """In DejaVu Sans. Kerning is left out, so the true width is at most a little less."""
    return size * sum(_advance(character, bold) for character in text)


def elided(text: str, size: float, room: float, bold: bool = False) -> str:
    """On one line, and cut short with an ellipsis if it is wider than `room`."""
    text = "".join(c if c >= " " else " " for c in text[:500])
    if text_width(text, size, bold) <= room:
        return text
    left = room - text_width("…", size, bold)
    for index, character in enumerate(text):
        left -= size * _advance(character, bold)
        if left < 0:
            return text[:index].rstrip() + "…"
    return text


def shrunk(text: str, size: int, room: float, bold: bool = False) -> int:
    """The size, down to three quarters of `size`, at which the text fits."""
    width = text_width(text, size, bold)
    return size if width <= room else max(int(size * room / width), round(size * 0.75))


def wrapped(pieces: Iterable[str], size: float, room: float, glue: str = " ") -> list[str]:
    """Lines that break between the pieces."""
    lines: list[str] = []
    for piece in pieces:
        if lines and text_width(lines[-1] + glue + piece, size) <= room:
            lines[-1] += glue + piece
        else:
            lines.append(piece)
    return lines


@cache
def _advance(character: str, bold: bool) -> float:
    # DejaVu has no Chinese or Japanese. The font that stands in draws them square.
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return _font(bold).getlength(character) / _EM


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold=bold), _EM, layout_engine=ImageFont.Layout.BASIC)

"""Measurement of text in DejaVu Sans, without a renderer."""

import unicodedata
from functools import cache, lru_cache

from PIL import ImageFont

from pgm_explorer.base.resources import font_file

_EM = 2048


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    """Return the text's width. Kerning is ignored, so the true width may be a little less."""
    return size * sum(_advance(character, bold) for character in text)


@cache
def _advance(character: str, bold: bool) -> float:
    if unicodedata.category(character) == "Cf":
        return 0.0
    # DejaVu has no Chinese or Japanese. Fallback fonts draw those characters square.
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return _font(bold).getlength(character) / _EM


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold=bold), _EM, layout_engine=ImageFont.Layout.BASIC)


def shrunk(text: str, size: int, room: float, bold: bool = False) -> int:
    """Return the size at which the text fits, but no less than three quarters of `size`."""
    width = text_width(text, size, bold)
    return size if width <= room else max(int(size * room / width), round(size * 0.75))

"""Fonts for the characters that DejaVu Sans lacks, and a copy of DejaVu to go inside an SVG."""

import base64
import logging
import threading
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.ft2font import FT2Font

from pgm_explorer.base.formatting import listed, printable
from pgm_explorer.base.resources import font_file
from pgm_explorer.figures.marks import Text

FAMILY = "DejaVu Sans"
_LOCK = threading.RLock()
# Tried first, in this order. After them comes every other font, those without serifs first.
_PREFERRED = (
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "WenQuanYi Zen Hei",
    "Arial Unicode MS",
)


@dataclass(frozen=True)
class Fonts:
    families: tuple[str, ...]  # in order of preference
    missing: str  # the characters that none of them has
    postscript: bool  # some have PostScript outlines, which a PDF cannot embed as TrueType

    @property
    def notes(self) -> list[str]:
        if not self.missing:
            return []
        names = listed([f"{character} (U+{ord(character):04X})" for character in self.missing], 3)
        return [f"No font on this computer has {names}, so a box is drawn instead."]


@contextmanager
def exclusive() -> Iterator[None]:
    """Lock matplotlib's settings and fonts, which all the worker threads share.

    Its warnings about fonts are silenced too, because the export's notes report missing glyphs.
    """
    log = logging.getLogger(font_manager.__name__)
    with _LOCK, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently")
        disabled, log.disabled = log.disabled, True
        try:
            yield
        finally:
            log.disabled = disabled


def fonts_for(texts: Iterable[str]) -> Fonts:
    families = [FAMILY]
    with exclusive():
        missing = frozenset(filter(str.isprintable, set().union(*texts)))
        missing -= _covered(FAMILY, missing)
        for family in _candidates() if missing else ():
            if covered := _covered(family, missing):
                families.append(family)
                missing -= covered
            if not missing:
                break
        return Fonts(tuple(families), "".join(sorted(missing)), any(map(_is_postscript, families)))


def embedded_faces(texts: Sequence[Text]) -> str:
    """Return CSS rules that embed the characters of DejaVu Sans that these texts use."""
    return "".join(
        _embedded_face(characters, bold=bold)
        for bold in (False, True)
        if (characters := "".join(printable(text.text) for text in texts if text.bold == bold))
    )


def _embedded_face(characters: str, *, bold: bool) -> str:
    from fontTools import subset, ttLib  # type: ignore[import-untyped]

    options = subset.Options(hinting=False, layout_features=["kern", "mark"])
    options.drop_tables += ["FFTM", "MATH"]
    options.name_IDs += [13, 14]  # its licence
    stream = BytesIO()
    with ttLib.TTFont(font_file(bold=bold), recalcTimestamp=False) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=characters)
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(stream)
    source = "data:font/woff;base64," + base64.b64encode(stream.getvalue()).decode()
    weight = 700 if bold else 400
    return f'@font-face{{font-family:"{FAMILY}";font-weight:{weight};src:url("{source}")}}'


def _candidates() -> Iterator[str]:
    """Yield the system's font families. matplotlib's bundled ones map letters to symbols."""
    _add_new_fonts()
    bundled = str(font_file(bold=False).parent)
    names = {entry.name for entry in fontManager.ttflist if not entry.fname.startswith(bundled)}
    yield from (name for name in _PREFERRED if name in names)
    others = (name for name in names if "lastresort" not in name.lower().replace(" ", ""))
    yield from sorted(others, key=lambda name: ("Sans" not in name, name))


@cache
def _add_new_fonts() -> None:
    """Register the fonts that were installed after matplotlib cached its list."""
    registered = {entry.fname for entry in fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - registered):
        try:
            fontManager.addfont(path)
        except (OSError, RuntimeError, ValueError):
            continue  # a bitmap font, or a damaged one


def _is_postscript(family: str) -> bool:
    """Return whether the font has PostScript outlines, judging by its `maxp` table's version."""
    table = _face(family).get_sfnt_table("maxp")
    return table is None or table["version"][0] == 0


@lru_cache(maxsize=4096)
def _covered(family: str, wanted: frozenset[str]) -> frozenset[str]:
    try:
        face = _face(family)
    except (OSError, RuntimeError, ValueError):
        return frozenset()
    return frozenset(c for c in wanted if face.scalable and face.get_char_index(ord(c)))


def _face(family: str) -> FT2Font:
    path = fontManager.findfont(FontProperties(family=[family]), fallback_to_default=False)
    return font_manager.get_font(path)

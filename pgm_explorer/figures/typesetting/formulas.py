r"""Typeset formulas as marks. The `latex` module explains how to write one. For example:

lines = typeset(analysis, [rf"\beta_0 = {live(0.693)}"], canvas)
if lines is None:
    return notice(PENDING, canvas)
...
marks += lines[0].marks(x, baseline, formula_size(canvas), canvas.theme.ink)
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.marks import Lettering, Mark, Shapes, Stamp
from pgm_explorer.figures.typesetting.glyphs import LOCK, Setting, advance, set_formula
from pgm_explorer.figures.typesetting.latex import SIGNS, Parsed, parse, priors_written
from pgm_explorer.scene.analysis import Analysis

PENDING = "Typesetting…"
_CACHE_SIZE = 1000

# Keyed by (template, rooms). The key (template, None) holds the template's latest setting.
_settings: dict[tuple[str, tuple[str, ...] | None], Setting] = {}


@dataclass(frozen=True, eq=False)
class Typeset:
    """A typeset formula with its numbers. Lengths are in text sizes: multiply them by `size`."""

    setting: Setting
    parsed: Parsed

    @property
    def width(self) -> float:
        return self.setting.width

    @property
    def ascent(self) -> float:
        return self.setting.ascent

    @property
    def descent(self) -> float:
        return self.setting.descent

    def marks(self, x: float, y: float, size: float, colour: str) -> list[Mark]:
        """Draw the formula with its baseline starting at (x, y). Untinted parts get `colour`."""
        setting, colours = self.setting, (colour, *self.parsed.colours)
        stamps: dict[int, list[Stamp]] = defaultdict(list)
        for tint, outline in setting.outlines.items():
            stamps[tint].append(Stamp(outline, 0, 0, size))
        for index, text in enumerate(self.parsed.texts):
            stamps[setting.slots[index].tint] += _slot_stamps(setting, index, text, size)
        return [
            Shapes(Lettering(x, y, tint_stamps), colours[tint], role="formula")
            for tint, tint_stamps in stamps.items()
        ]


def formula_size(canvas: Canvas) -> int:
    """Return the size at which a formula looks as large as ordinary text."""
    return round(1.3 * canvas.text)


def typeset(analysis: Analysis, formulas: Sequence[str], canvas: Canvas) -> list[Typeset] | None:
    """Typeset the formulas, or return None while a worker typesets new ones.

    A slide does not change, so its slots are no wider than their numbers. On screen, a number that
    outgrows its slot is drawn smaller until the next pause, when the slot is widened.
    """
    as_p = analysis.scene.priors_as_p
    parsed_formulas = [
        parse(priors_written(formula, as_p), not canvas.style.live) for formula in formulas
    ]
    keys = tuple((parsed.template, parsed.rooms) for parsed in parsed_formulas)
    settings = [_settings.get(key) for key in keys]
    if None in settings:
        settings = [
            s or _settings.get((key[0], None)) for s, key in zip(settings, keys, strict=True)
        ]
        # One new formula costs a late frame, which is better than a blank in the middle of a drag.
        new = {key for key, setting in zip(keys, settings, strict=True) if setting is None}
        quick = len(new) == 1 and bool(_settings) and not LOCK.locked()
        name = ("typeset", keys[0][0])
        exact = analysis.deferred(name, keys, lambda a: _typeset_all(a, keys), slow=not quick)
        settings = list(exact or settings)
    lines = [Typeset(s, parsed) for s, parsed in zip(settings, parsed_formulas, strict=True) if s]
    return lines if len(lines) == len(parsed_formulas) else None


def _typeset_all(analysis: Analysis, keys: Sequence[tuple[str, tuple[str, ...]]]) -> list[Setting]:
    settings = []
    for done, key in enumerate(keys):
        analysis.progress(done / len(keys))
        setting = _settings.get(key) or set_formula(*key)
        with LOCK:
            _settings[key] = _settings[key[0], None] = setting
            while len(_settings) > _CACHE_SIZE:
                del _settings[next(iter(_settings))]
        settings.append(setting)
    return settings


@lru_cache(maxsize=512)
def _slot_stamps(setting: Setting, index: int, text: str, size: float) -> list[Stamp]:
    """Fill a slot with text. Digits are centred, so that a change of sign does not move them."""
    slot, room, letters = setting.slots[index], setting.rooms[index], setting.letters
    width, available = advance(text, letters), advance(room, letters)
    spare = advance(room.lstrip(SIGNS), letters) - advance(text.lstrip(SIGNS), letters)
    text_size = size * slot.scale
    x = slot.x * size + max(available - width - max(spare, 0) / 2, 0) * text_size
    if width > available + 1e-6:
        text_size *= available / width
    stamps = []
    for character in text:
        outline, step = letters.get(character, letters["?"])
        if outline.polygons:
            stamps.append(Stamp(outline, x, slot.y * size, text_size))
        x += step * text_size
    return stamps

r"""Writing formulas. A formula is a string of LaTeX, in which `live` and `tinted` may be used:

    rf"{tinted(r'\pi_1', colour)} = {live(0.25)}"

Numbers and colours can then change without the formula being typeset again. Keep the user's text
out of formulas, since the maths font lacks most alphabets: draw it as `Text` beside them.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pgm_explorer.base.formatting import MINUS, number

SIGNS = f"{MINUS}+ "
_LIVE = re.compile(r"\\live\{([^{}]*)\}\{([^{}]*)\}")
_TINT = re.compile(r"\\color\{(#[0-9a-fA-F]{6})\}")
_PRIOR = re.compile(r"\\pi_(\w|\{(?:[^{}]|\{[^{}]*\})*\})")
_RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_POWER = re.compile(f"[{_RAISED}]+")
_LOWERED = str.maketrans(_RAISED, "-0123456789")
# Every digit is equally wide, and so are the signs.
_SHAPE = str.maketrans("123456789¹²³⁴⁵⁶⁷⁸⁹+<>=", "0" * 9 + "⁰" * 9 + MINUS * 4)
_USUAL_ROOM = "0.0000"
_AS_LATEX = str.maketrans({MINUS: "-", "×": r" \times ", "∞": r"\infty ", ",": "{,}", "%": r"\%"})
_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)

_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_SYMBOLS = {
    MINUS: "-",
    "×": r"\times",
    "±": r"\pm",
    "≤": r"\le",
    "≥": r"\ge",
    "≈": r"\approx",
    "Σ": r"\Sigma",
    "·": r"\cdot",
    "→": r"\to",
    "∑": r"\sum",
} | {
    letter: "\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}


def rounded(value: float) -> str:
    """Three or four significant digits, whichever gives the usual width: 0.123, 1.234, 12.34."""
    return number(value, 4 if value == 0 or 0.9995 <= abs(value) < 9999.5 else 3)


def live(value: float | str, *, signed: bool = True) -> str:
    """A slot for a number, which keeps its width while the number changes.

    A float is rounded, and has room for a minus sign if it is `signed`. An int is shown in full.
    A string of digits, signs and Latin letters is shown as it is.
    """
    if isinstance(value, float):
        text = rounded(value)
        return _slot(text, (MINUS if signed or value < 0 else "") + _room(text))
    text = value if isinstance(value, str) else f"{value:,}".replace("-", MINUS)
    return _slot(text, text.translate(_SHAPE))


def term(value: float, written: Callable[[float], str] = rounded) -> str:
    """A slot for a later term of a sum, which brings its own + or −."""
    text = written(abs(float(value)))
    return _slot(f" {MINUS if value < 0 else '+'} {text}", f" {MINUS} {_room(text)}")


def tinted(latex: str, colour: str) -> str:
    return rf"{{\color{{{colour}}}{latex}}}"


def priors_written(latex: str, as_p: bool) -> str:
    """Formulas write a prior as π. This gives P(C) in its place, if that is wanted."""
    return _PRIOR.sub(r"P(C_\1)", latex) if as_p else latex


def matrix(rows: Iterable[Iterable[str]]) -> str:
    body = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def plain(formula: str) -> str:
    """As LaTeX for a document: with its present numbers, and without colours."""

    def written(slot: re.Match[str]) -> str:
        if slot[1].strip(SIGNS).isalpha():
            return rf"\text{{{slot[1]}}}"
        text = _POWER.sub(lambda power: f"^{{{power[0].translate(_LOWERED)}}}", slot[1])
        return text.translate(_AS_LATEX)

    return _TINT.sub("", _LIVE.sub(written, formula))


def escaped(text: str) -> str | None:
    """The user's text for LaTeX's text mode, or None if pdfLaTeX has no letter for some of it."""
    pieces = [_typeset(c) for c in unicodedata.normalize("NFC", " ".join(text.split()))]
    return None if None in pieces else _unligatured("".join(filter(None, pieces)))


def literal(text: str) -> str:
    """Like `escaped`, but a letter that pdfLaTeX lacks is given by its number, as in [U+4E2D]."""
    letters = unicodedata.normalize("NFC", " ".join(text.split()))
    pieces = (f"[U+{ord(c):04X}]" if (own := _typeset(c)) is None else own for c in letters)
    return _unligatured("".join(pieces))


def _unligatured(latex: str) -> str:
    """TeX would join -- into a dash, and some other pairs into other signs."""
    return re.sub(r"([-,'`])(?=\1)|[!?](?=`)", r"\g<0>{}", latex)


def align_block(title: str, names: Mapping[str, str], lines: Sequence[str]) -> str:
    """Lines for a document, under a key to the symbols that `names` stand for."""
    keys, remarks = [], ""
    for symbol, name in names.items():
        if (text := escaped(name)) is None:
            remarks += f"% {symbol} is {' '.join(name.split())}\n"
        else:
            keys.append(rf"{symbol} = \text{{{text}}}")
    body = " \\\\\n".join(
        " ".join(filter(None, line.split(" "))) for line in (*in_rows(keys), *lines)
    )
    packages = "amsmath and cancel" if r"\cancel" in body else "amsmath"
    return (
        f"% {title}. This needs {packages}.\n{remarks}\\begin{{align*}}\n{body}\n\\end{{align*}}\n"
    )


def in_rows(formulas: Sequence[str]) -> list[str]:
    """Lines of an `align_block`, with three short formulas to each."""
    return ["& " + r" \qquad ".join(formulas[i : i + 3]) for i in range(0, len(formulas), 3)]


def _typeset(character: str) -> str | None:
    if unicodedata.category(character) == "Cf":
        return ""
    if character.isascii():
        return character.translate(_ESCAPES) if character.isprintable() else " "
    if character in _SYMBOLS:
        return rf"\ensuremath{{{_SYMBOLS[character]}}}"
    kind, base = unicodedata.decomposition(character), unicodedata.normalize("NFKD", character)
    if kind.startswith(("<sub>", "<super>")) and (inner := escaped(base)):
        return rf"\text{'sub' if 'sub' in kind else 'super'}script{{{inner}}}"
    if len(base) == 2 and base[0].isascii() and base[1] in _ACCENTS:
        return rf"\{_ACCENTS[base[1]]}{{{base[0]}}}"
    return character if character in "ßæÆœŒøØłŁı–—‘’“”°€£…" else None


class Parsed(NamedTuple):
    template: str  # with \text{@0@} for each slot, and \color{#000001} for each colour
    colours: tuple[str, ...]  # the first is number 1
    texts: tuple[str, ...]
    rooms: tuple[str, ...]  # text as wide as each slot should be


@lru_cache(maxsize=256)
def parse(formula: str, tight: bool) -> Parsed:
    """`tight` slots are no wider than their present numbers."""
    pieces = _LIVE.split(formula)
    texts = tuple(pieces[1::3])
    rooms = tuple(text.translate(_SHAPE) for text in texts) if tight else tuple(pieces[2::3])
    return Parsed(*_template(tuple(pieces[0::3])), texts, rooms)


@lru_cache(maxsize=256)
def _template(between_slots: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    first, *rest = between_slots
    latex = first + "".join(rf"\text{{@{i}@}}{piece}" for i, piece in enumerate(rest))
    colours = tuple(dict.fromkeys(_TINT.findall(latex)))
    return _TINT.sub(lambda tint: rf"\color{{#{colours.index(tint[1]) + 1:06}}}", latex), colours


def _slot(text: str, room: str) -> str:
    return rf"\live{{{text}}}{{{room}}}"


def _room(text: str) -> str:
    digits = text.lstrip(SIGNS)
    return _USUAL_ROOM if len(digits) <= len(_USUAL_ROOM) else digits.translate(_SHAPE)

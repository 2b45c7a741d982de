r"""Helpers for writing LaTeX. A formula is a string of it that may use `live` and `tinted`:

    rf"{tinted(r'\pi_1', colour)} = {live(0.25)}"

Numbers and colours can then change without the formula being typeset again. Keep the user's text
out of formulas, since the maths font lacks most alphabets: draw it as `Text` beside them.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pgm_explorer.base.formatting import MINUS, listed, number

SIGNS = f"{MINUS}+ "
_LIVE = re.compile(r"\\live\{([^{}]*)\}\{([^{}]*)\}")
_TINT = re.compile(r"\\color\{(#[0-9a-fA-F]{6})\}")
_PRIOR = re.compile(r"\\pi_(\w|\{(?:[^{}]|\{[^{}]*\})*\})")
_SUPERSCRIPTS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_POWER = re.compile(f"[{_SUPERSCRIPTS}]+")
_FROM_SUPERSCRIPTS = str.maketrans(_SUPERSCRIPTS, "-0123456789")
# Every digit is equally wide, and so are the signs.
_SAME_WIDTH = str.maketrans("123456789¹²³⁴⁵⁶⁷⁸⁹+<>=", "0" * 9 + "⁰" * 9 + MINUS * 4)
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

# A character together with the combining accents that follow it.
_CLUSTER = re.compile(".[\u0300-\u036f]*")
_ACCENTS_ABOVE = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c",
        "`'^~=u.\"rHv",
        strict=True,
    )
)
_ACCENTS = _ACCENTS_ABOVE | {
    "\u0323": "d",
    "\u0326": "textcommabelow",
    "\u0327": "c",
    "\u0328": "k",
    "\u0331": "b",
}
# pdfLaTeX reads these from UTF-8 as they are. The first group needs the T1 font encoding.
_T1_CHARACTERS = "ÐðÞþĐđŊŋ«»‹›‚„"
_TEXT_CHARACTERS = (
    f"{_T1_CHARACTERS}ßẞæÆœŒøØłŁıȷƒµ¡¿‐‑‒–—―‘’“”…•◦§¶†‡※‽⁎¦‖␣␢◯♪¨¯´¸ˇ˘˙˛˝ªº©®™℠℗№℞℧℮°℃‰‱⁒¼½¾⁄"
    "¢£¤¥€฿₡₤₦₩₫₱"
)
# Maths commands, by character.
_SYMBOLS = {
    MINUS: "-",
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
    **dict(
        pair.split(":")
        for pair in r"""
            ×:\times ÷:\div ±:\pm ∓:\mp ·:\cdot ⋅:\cdot ∘:\circ ≤:\le ≥:\ge ≠:\ne ≈:\approx
            ≡:\equiv ∼:\sim ∝:\propto ≪:\ll ≫:\gg ∑:\sum ∏:\prod ∫:\int √:\surd ∞:\infty
            ∂:\partial ∇:\nabla ∈:\in ∉:\notin ⊂:\subset ⊆:\subseteq ∩:\cap ∪:\cup ∅:\emptyset
            ∀:\forall ∃:\exists ¬:\neg ∧:\wedge ∨:\vee ⊥:\perp ⊤:\top ∣:\mid ′:{}' ℓ:\ell
            ⟨:\langle ⟩:\rangle 〈:\langle 〉:\rangle ←:\leftarrow →:\to ↑:\uparrow ↓:\downarrow
            ↔:\leftrightarrow ⇒:\Rightarrow ⇔:\Leftrightarrow ς:\varsigma ϕ:\phi ϵ:\epsilon
            Γ:\Gamma Δ:\Delta Θ:\Theta Λ:\Lambda Ξ:\Xi Π:\Pi Σ:\Sigma Υ:\Upsilon Φ:\Phi Ψ:\Psi
            Ω:\Omega
        """.split()  # noqa: SIM905 - a literal would take a line for each symbol
    ),
    **{
        letter: "\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
        for letter in "αβγδεζηθικλμνξπρστυφχψω"
    },
}
# Without Latin Modern, as in a minimal TeX, the default fonts have the same characters.
FONT_PACKAGES = r"""\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}"""


def rounded(value: float) -> str:
    """Round to three or four significant digits, to keep one width: 0.123, 1.234, 12.34."""
    return number(value, 4 if value == 0 or 0.9995 <= abs(value) < 9999.5 else 3)


def live(value: float | str, *, signed: bool = True) -> str:
    """Return a slot for a number, which keeps its width while the number changes.

    A float is rounded, and has room for a minus sign if it is `signed`. An int is shown in full. A
    string of digits, signs and Latin letters is shown as it is.
    """
    if isinstance(value, float):
        text = rounded(value)
        return _slot(text, (MINUS if signed or value < 0 else "") + _room(text))
    text = value if isinstance(value, str) else f"{value:,}".replace("-", MINUS)
    return _slot(text, text.translate(_SAME_WIDTH))


def term(value: float, written: Callable[[float], str] = rounded) -> str:
    """Return a slot for a term of a sum after the first, including its + or −."""
    text = written(abs(float(value)))
    return _slot(f" {MINUS if value < 0 else '+'} {text}", f" {MINUS} {_room(text)}")


def tinted(latex: str, colour: str) -> str:
    return rf"{{\color{{{colour}}}{latex}}}"


def priors_written(latex: str, as_p: bool) -> str:
    """Rewrite each prior π_k as P(C_k) if `as_p` is set."""
    return _PRIOR.sub(r"P(C_\1)", latex) if as_p else latex


def matrix(rows: Iterable[Iterable[str]]) -> str:
    body = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def plain(formula: str) -> str:
    """Convert a formula to standard LaTeX, with its current numbers and without colours."""

    def written(slot: re.Match[str]) -> str:
        if slot[1].strip(SIGNS).isalpha():
            return rf"\text{{{slot[1]}}}"
        text = _POWER.sub(lambda power: f"^{{{power[0].translate(_FROM_SUPERSCRIPTS)}}}", slot[1])
        return text.translate(_AS_LATEX)

    return _TINT.sub("", _LIVE.sub(written, formula))


def escaped(text: str) -> str | None:
    """Escape the user's text for LaTeX. Return None if pdfLaTeX lacks one of its characters."""
    pieces = [_cluster_latex(cluster) for cluster in _clusters(text)]
    return None if None in pieces else _break_ligatures("".join(filter(None, pieces)))


def literal(text: str) -> str:
    """Escape like `escaped`, but write a character that pdfLaTeX lacks as its code: [U+4E2D]."""
    pieces = []
    for cluster in _clusters(text):
        if (latex := _cluster_latex(cluster)) is None:
            latex = "".join(_cluster_latex(c) or f"[U+{ord(c):04X}]" for c in cluster)
        pieces.append(latex)
    return _break_ligatures("".join(pieces))


def _clusters(text: str) -> list[str]:
    return _CLUSTER.findall(unicodedata.normalize("NFC", " ".join(text.split())))


def _break_ligatures(latex: str) -> str:
    """Stop TeX from joining -- into a dash, and other such pairs into other signs."""
    return re.sub(r"([-,'`])(?=\1)|[!?](?=`)", r"\g<0>{}", latex)


def align_block(title: str, names: Mapping[str, str], lines: Sequence[str]) -> str:
    """Return an align* environment of the lines, under a key that names each symbol."""
    keys, remarks = [], ""
    for symbol, name in names.items():
        if (text := escaped(name)) is None:
            remarks += f"% {symbol} is {' '.join(name.split())}\n"
        else:
            keys.append(rf"{symbol} = \text{{{text}}}")
    body = " \\\\\n".join(
        " ".join(filter(None, line.split(" "))) for line in (*in_rows(keys), *lines)
    )
    packages = ["amsmath"]
    if r"\cancel" in body:
        packages.append("cancel")
    if re.search(rf"[{_T1_CHARACTERS}˛]|\\k\{{", body):
        packages.append("fontenc with the option T1")
    heading = f"% {title}. This needs {listed(packages)}."
    return f"{heading}\n{remarks}\\begin{{align*}}\n{body}\n\\end{{align*}}\n"


def in_rows(formulas: Sequence[str]) -> list[str]:
    """Arrange short formulas as lines of an `align_block`, three to a line."""
    return ["& " + r" \qquad ".join(formulas[i : i + 3]) for i in range(0, len(formulas), 3)]


def _cluster_latex(cluster: str) -> str | None:
    """Return text-mode LaTeX for a character and its accents, or None if pdfLaTeX has none."""
    letter, *accents = list(unicodedata.normalize("NFD", cluster))
    is_latin = letter.isalpha() and (letter.isascii() or letter in "æÆøØ")
    if is_latin and len(accents) == 1 and accents[0] in _ACCENTS:
        if letter in "ij" and accents[0] in _ACCENTS_ABOVE:
            letter = "\\" + letter  # the accent replaces the dot
        return rf"\{_ACCENTS[accents[0]]}{{{letter}}}"
    return _character_latex(cluster) if len(cluster) == 1 else None


def _character_latex(character: str) -> str | None:
    if unicodedata.category(character) == "Cf":
        return ""
    if character.isascii():
        return character.translate(_ESCAPES) if character.isprintable() else " "
    if character in _TEXT_CHARACTERS:
        return character
    if character in _SYMBOLS:
        return rf"\ensuremath{{{_SYMBOLS[character]}}}"
    kind = unicodedata.decomposition(character).partition(" ")[0]
    if kind not in ("<sub>", "<super>", "<compat>", "<wide>"):
        return None
    latex = escaped(unicodedata.normalize("NFKC", character))
    if latex and kind in ("<sub>", "<super>"):
        return rf"\text{kind.strip('<>')}script{{{latex}}}"
    return latex  # a ligature or a full-width form, written with ordinary letters


class Parsed(NamedTuple):
    template: str  # with \text{@0@} for each slot, and \color{#000001} for each colour
    colours: tuple[str, ...]  # the first is number 1
    texts: tuple[str, ...]
    rooms: tuple[str, ...]  # text as wide as each slot should be


@lru_cache(maxsize=256)
def parse(formula: str, tight: bool) -> Parsed:
    """Split a formula into its template and numbers. `tight` slots just fit their numbers."""
    pieces = _LIVE.split(formula)
    texts = tuple(pieces[1::3])
    rooms = tuple(text.translate(_SAME_WIDTH) for text in texts) if tight else tuple(pieces[2::3])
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
    return _USUAL_ROOM if len(digits) <= len(_USUAL_ROOM) else digits.translate(_SAME_WIDTH)

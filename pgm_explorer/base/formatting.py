"""Formatting of numbers, lists and users' text for display."""

import math
import re
import unicodedata
from collections.abc import Sequence

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_MAGNITUDE

MINUS = "−"
ISOLATE, END_ISOLATE = "\u2068", "\u2069"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

# The comma in 12,000 may be a decimal mark or may separate thousands. That in 0,125 cannot.
_AMBIGUOUS_NUMBER = re.compile(r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?![\d.,eE])")

_LN_10 = math.log(10)
_MAX_EXPONENT = 99_999
# XML forbids the first two. The others would reverse the direction of the text around them.
_UNSAFE_CHARACTERS = "\ufffe\uffff\u202a\u202b\u202c\u202d\u202e\u2066\u2067"
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def number(value: float, digits: int = 3) -> str:
    """Format a value with `digits` significant digits and a true minus sign.

    Trailing zeros are kept, so that a changing number keeps its width.
    """
    if math.isnan(value):
        return "undefined"
    sign = MINUS if value < 0 else ""
    if math.isinf(value):
        return f"{sign}∞"
    mantissa, power = f"{abs(value):.{digits - 1}e}".split("e")
    exponent = int(power)
    if -3 <= exponent <= 4:
        return f"{sign}{abs(value):.{max(digits - 1 - exponent, 0)}f}"
    return f"{sign}{mantissa}×{power_of_ten(exponent)}"


def typed_number(text: str) -> float | None:
    """Parse a typed number, such as 0.5, 0,5 or 1/2. Return None if it is invalid or too large."""
    if _AMBIGUOUS_NUMBER.search(text):
        return None
    numerator, slash, denominator = text.replace(MINUS, "-").replace(",", ".").partition("/")
    try:
        value = float(numerator) / (float(denominator) if slash else 1)
    except (ValueError, ZeroDivisionError):
        return None
    return value if abs(value) <= MAX_MAGNITUDE else None


def require_unambiguous(text: str) -> None:
    """Refuse a typed number such as 12,000, and say how to type each of its two readings."""
    if match := _AMBIGUOUS_NUMBER.search(text):
        whole, digits = match.groups()
        decimal = f"{whole}.{digits}".rstrip("0").rstrip(".")
        raise InputError(
            f"“{match[0]}” could mean {whole}{digits} or {decimal}. Type the one that you mean."
        )


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def percent(share: float) -> str:
    """Format a share as a percentage with one decimal, never rounding it to 0% or 100%."""
    if 0 < share < 1:
        share = min(max(share, 0.001), 0.999)
    return f"{share:.1%}" if share < 1 else "100%"


def probability(value: float) -> str:
    """Format a probability setting with two decimals, or up to four digits if it needs more."""
    return f"{value:.2f}" if round(value, 2) == value else f"{value:.4g}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Return a count with its noun in the right number: '1 point', '1,200 points'."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def isolated(text: str) -> str:
    """Wrap right-to-left text in Unicode isolates, so that it cannot reorder a sentence."""
    if text.isascii() or ISOLATE in text:
        return text
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)
    return f"{ISOLATE}{text.replace(END_ISOLATE, '')}{END_ISOLATE}" if right_to_left else text


def printable(text: str) -> str:
    """Return one line that any file can hold, with each control character as a space or �."""
    return text if text.isprintable() else "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character.isspace() and unicodedata.category(character) != "Zs":
        return " "
    if unicodedata.category(character) in ("Cc", "Cs") or character in _UNSAFE_CHARACTERS:
        return "�"
    return character


def listed(items: Sequence[str], most: int = 6) -> str:
    """Join items as in a sentence: 'A', 'A and B', 'A, B and 4 more'."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    items = [isolated(item) for item in items]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def from_log(log: float, digits: int = 3) -> str:
    """Format exp(log), even beyond the range of a float, as a density far from its class is."""
    if math.isinf(log):
        return "∞" if log > 0 else "0"
    if not abs(log) > 700:
        return number(math.exp(log), digits)
    exponent, fraction = divmod(log / _LN_10, 1)
    if abs(exponent) > _MAX_EXPONENT:
        return f"{'>' if log > 0 else '<'} {power_of_ten(int(math.copysign(_MAX_EXPONENT, log)))}"
    mantissa, carry = f"{10**fraction:.{digits - 1}e}".split("e")
    return f"{mantissa}×{power_of_ten(int(exponent) + int(carry))}"


def capitalised(text: str) -> str:
    """Upper-case the first letter and, unlike `str.capitalize`, leave the others alone."""
    return text[:1].upper() + text[1:]


def subscript(value: int) -> str:
    return str(value).translate(_SUBSCRIPTS)


def shortened(text: str, most: int = 40) -> str:
    """Shorten a cell to one line of at most `most` characters, to quote it in a message."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def inert(text: str, guard: str = "'") -> str:
    """Put a guard before text that a spreadsheet would run as a formula.

    Text that already has an apostrophe there gets another, so that reading it back restores it.
    """
    return guard + text if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def plain_maths(text: str) -> str:
    """Write the LaTeX between $ signs as plain text, with Greek letters as themselves."""

    def letter(command: re.Match[str]) -> str:
        name = command[1]
        case = "CAPITAL" if name[0].isupper() else "SMALL"
        try:  # Unicode spells lambda without the b
            return unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('MBD', 'MD')}")
        except KeyError:
            return "" if name.startswith("math") else name

    def formula(maths: re.Match[str]) -> str:
        return re.sub(r"[\\{}]", "", re.sub(r"\\([A-Za-z]+)", letter, maths[1]))

    return re.sub(r"\$([^$]*\\[^$]*)\$", formula, text)

"""Classifying a single cell as blank, missing, a number or text."""

import re
import unicodedata
from enum import Enum, auto
from string import ascii_letters

# These never name a class.
_NULL = frozenset(["", "?", "~", "nan", "NaN", "NAN", "<NA>", "NaT", "<null>", "\\N"])
# These mean a missing number, but may be the name of a class. They are in lower case.
_NO_NUMBER = frozenset(
    [
        *("na", "n/a", "n.a.", "n.a", "nd", "n.d.", "k.a.", "null", "none", "nil", "missing"),
        *("-", "--", "---", "–", "—", "−", ".", "..", "...", "…", ":", "*", "nan", "-nan"),
        *("inf", "+inf", "-inf", "−inf", "infinity", "+infinity", "-infinity", "∞", "-∞"),
    ]
)
# Spreadsheets translate their errors: #DIV/0!, #WERT!, #¡VALOR!, #NAME?, #N/A, #NV.
_SHEET_ERROR = re.compile(r"#(?:[¡¿]?[^\W\d_][\w/.]*[!?]|N/[AD]|NV|##+)|Err:\d{3}")
_BOUND = re.compile(
    r"(?:[<>]=?|[≤≥])\s*(?:[-−]?[.,]?\d[\d.,]*(?:e[+-]?\d+)?|[LU]?LO[DQ]|[MR]?[DR]L)|BDL|BLO?Q",
    re.IGNORECASE,
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
_MINUSES = "−–‒‐‑﹣－"
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_TO_ASCII = _INVISIBLE | _FULL_WIDTH | dict.fromkeys(map(ord, _MINUSES), "-")

# With a decimal point. Digits may be grouped by threes, or by twos as in India.
_NUMBER = re.compile(
    r"(?P<digits>[+-]?(?:\d+(?:\.\d*)?|\.\d+"
    r"|[1-9]\d{0,2}(?P<gap>[,'’\s])(?:\d{3}(?P=gap))*\d{3}(?:\.\d*)?"
    r"|[1-9]\d?(?:,\d\d)+,\d{3}(?:\.\d*)?))"
    r"(?:(?:[eE]|[dD](?=[+-]))(?P<power>[+-]?\d+))?"
)
UNITS = "%‰$€£¥₹°"
_UNIT = re.compile(rf"^([+(-]?)\s*[{UNITS}]\s*|\s*[{UNITS}](?=\)?$)")


class Kind(Enum):
    BLANK = auto()
    MISSING = auto()
    NUMBER = auto()
    TEXT = auto()


def kind_of(cell: str) -> Kind:
    cell = cell.strip()
    if not cell:
        return Kind.BLANK
    if is_missing(cell):
        return Kind.MISSING
    cell = without_unit(cell)
    is_number = normalise_number(cell) is not None or normalise_number(swap_marks(cell)) is not None
    return Kind.NUMBER if is_number else Kind.TEXT


def is_null(cell: str) -> bool:
    """Tell whether a trimmed cell is missing in any column."""
    return cell in _NULL or _SHEET_ERROR.fullmatch(cell) is not None


def is_missing(cell: str) -> bool:
    """Tell whether a trimmed cell stands for a missing number."""
    return cell.lower() in _NO_NUMBER or is_null(cell) or is_stata_missing(cell)


def is_stata_missing(cell: str) -> bool:
    """Tell whether a trimmed cell is one of the missing values of Stata and SAS: ., .a to .z."""
    return cell == "." or (len(cell) == 2 and cell[0] == "." and cell[1] in ascii_letters)


def is_bound(cell: str) -> bool:
    """Tell whether a trimmed cell gives only a limit, as <5 and <LOD do."""
    return _BOUND.fullmatch(cell) is not None


def normalise_number(cell: str) -> str | None:
    """Rewrite a number that has a decimal point so that `float` takes it, or return None."""
    cell = (cell if cell.isascii() else cell.translate(_TO_ASCII)).strip()
    if cell[:2] == '="' and cell[-1] == '"':
        cell = cell[2:-1]  # written to keep a spreadsheet from changing it
    elif cell[:1] == "(" and cell[-1] == ")" and ("." in cell or "," in cell):
        cell = "-" + cell[1:-1].strip()  # as in accounts; (1) is more often a footnote
    elif cell[-1:] == "-" and ("." in cell or "," in cell):
        cell = "-" + cell[:-1]  # as SAP writes it; 1- is more often a grade
    match = _NUMBER.fullmatch(cell)
    if match is None:
        return None
    digits = match["digits"].replace(match["gap"] or ",", "")
    return f"{digits}e{match['power']}" if match["power"] else digits


def swap_marks(text: str) -> str:
    """Exchange points and commas, to convert between the two ways of writing numbers."""
    return text.replace(".", "\x01").replace(",", ".").replace("\x01", ",")


def without_unit(cell: str) -> str:
    return _UNIT.sub(r"\1", cell.strip(), count=1)


def clean_name(cell: str) -> str:
    """Normalise a name's accents and spaces, and remove invisible characters."""
    name = " ".join(unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).split())
    # The apostrophe keeps a spreadsheet from taking the name as a formula.
    return name[1:] if re.match(r"'+[=+\-@]", name) else name


def cell_text(value: object) -> str:
    """Write a value from a binary file as a text file would have it."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if not isinstance(value, float):
        return str(value).replace("\0", "")
    text = repr(value).removesuffix(".0")
    # A fourth decimal keeps 1.125 from being read as 1125.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text

"""The reader's guesses that a user can override, and its limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed

MAX_BYTES = 10**9  # of a file, and of what a workbook unpacks to
MAX_ROWS = 10_000_000
MAX_COLUMNS = 2000
MAX_SHEET_CELLS = 50_000_000  # empty ones included, since a sheet is unpacked as a rectangle

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252, Western",
    "cp1250": "Windows-1250, Central European",
    "cp1251": "Windows-1251, Cyrillic",
    "cp1253": "Windows-1253, Greek",
    "cp1254": "Windows-1254, Turkish",
    "mac-roman": "Mac Roman",
    "gb18030": "GB 18030, Chinese",
    "big5": "Big5, Chinese",
    "cp932": "Shift JIS, Japanese",
    "cp949": "EUC-KR, Korean",
}
# The window recognises the note about a guessed encoding by this last sentence.
ENCODING_ADVICE = "If the letters are wrong, choose another encoding."

Mark = Literal["point", "comma"]

SPACES = " "  # any run of spaces and tabs
WIDE_SPACES = "  "  # a run of two or more, so that a cell may hold single ones
SEPARATORS = {
    ",": "comma",
    ";": "semicolon",
    "\t": "tab",
    "|": "vertical bar",
    SPACES: "spaces",
    WIDE_SPACES: "two or more spaces",
}


@dataclass(frozen=True)
class ReadOptions:
    """The user's choices of how to read a file. None leaves a choice to the reader."""

    decimal: Mark | None = None
    encoding: str | None = None
    sheet: str | None = None  # a name, or else a number from 1
    separator: str | None = None
    header: bool | None = None  # whether a row names the columns
    first_line: int | None = None  # of the header, or of the data if there is none
    not_missing: tuple[float, ...] = ()  # numbers such as 999 that are values, not missing codes


GUESS = ReadOptions()


def find_sheet(sheets: Sequence[str], reference: str, source: str) -> str:
    """Return the sheet with this name, or else with this 1-based number."""
    by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_name = {sheet.casefold(): sheet for sheet in sheets}
    if sheet := by_name.get(reference.casefold()) or by_number.get(reference):
        return sheet
    raise InputError(f"{source} has no sheet {reference}. Its sheets are {listed(sheets, 12)}.")


def check_shape(rows: int, columns: int, name: str) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"{name} has {columns:,} columns, more than the limit of {MAX_COLUMNS:,}.")
    if rows > MAX_ROWS:
        raise InputError(f"{name} has more than the limit of {MAX_ROWS:,} rows.")


def check_cells(cells: int, name: str) -> None:
    """Refuse too many cells in a format where a few bytes can stand for many."""
    if cells > MAX_SHEET_CELLS:
        raise InputError(f"{name} has more than the limit of {MAX_SHEET_CELLS:,} cells.")

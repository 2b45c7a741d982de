"""The reader's guesses that a user can override, and its limits."""

from dataclasses import dataclass
from typing import Literal

MAX_BYTES = 10**9  # of a file, and of what a workbook unpacks to
MAX_ROWS = 10_000_000
MAX_COLUMNS = 2000
MAX_SHEET_CELLS = 50_000_000  # empty ones included, since a sheet is unpacked as a rectangle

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
    """None leaves the choice to the reader."""

    decimal: Mark | None = None
    encoding: str | None = None
    sheet: str | None = None  # a name, or else a number from 1
    separator: str | None = None
    header: bool | None = None  # whether a row names the columns
    first_line: int | None = None  # of the header, or of the data if there is none


GUESS = ReadOptions()

"""Guessing the separator and the quote from the start of a text."""

import re
from collections import Counter
from functools import cache

from pgm_explorer.tables.options import SEPARATORS, SPACES, WIDE_SPACES
from pgm_explorer.tables.raw.splitting import Dialect, Row, batches
from pgm_explorer.tables.spelling import Kind, kind_of

COMMENT_MARKS = ("#", "%", "//")
_WRAPPED = re.compile(r'^"((?:[^"\n]|"")*+)"$', re.MULTILINE)
_SAMPLE_LINES = 120
_SAMPLE_CELLS = 1500
# Spaces are also found inside cells, so they must fit clearly better than a real separator.
_HANDICAPS = {SPACES: 0.8, WIDE_SPACES: 0.8, "|": 0.95}


def declared_separator(text: str) -> tuple[str | None, str]:
    """What Excel's `sep=` line says, and the text with that line left blank."""
    match = re.match(r'"?sep=(\\t|[^\w"\n])"?[,;\t ]*(?=\n|$)', text, re.IGNORECASE)
    return (match[1].replace("\\t", "\t"), text[match.end() :]) if match else (None, text)


def is_wrapped(text: str) -> bool:
    """Whether each whole line is in quotes, as a spreadsheet saves a CSV that it did not split."""
    lines = [line for line in text.split("\n")[:_SAMPLE_LINES] if line]
    return len(lines) > 1 and all(map(_WRAPPED.fullmatch, lines))


def unwrapped(text: str) -> str:
    return _WRAPPED.sub(lambda match: match[1].replace('""', '"'), text)


def guess_dialect(text: str, separator: str | None = None) -> Dialect:
    """The one that cuts the rows most evenly, into cells that look most like values."""
    lines = [line for line in text.split("\n") if line.strip()]
    lines = [line for line in lines if not line.lstrip().startswith(COMMENT_MARKS)] or lines
    first = next((i for i, line in enumerate(lines) if re.search(r"\d", line)), 0)
    if len(lines) - first > 3:
        lines = lines[max(first - 3, 0) :]  # without most of any description
    if len(lines) > _SAMPLE_LINES:
        # Some come from further down, in case the file opens with pages of description.
        half = _SAMPLE_LINES // 2
        lines = lines[:half] + lines[half:][-half:]
    sample = "\n".join(lines)
    if separator:
        return _dialect(sample, separator)
    present = [each for each in SEPARATORS if each in sample or each == SPACES]
    dialects = [_dialect(sample, each) for each in present]
    scores = [_score(next(batches([sample], d)).rows(), d.separator) for d in dialects]
    return dialects[scores.index(max(scores))] if max(scores) else Dialect(",")


def _dialect(sample: str, separator: str) -> Dialect:
    """Weka and others quote with apostrophes. Those in ordinary words do not come in pairs."""
    if "'" not in sample:
        return Dialect(separator)
    edge = re.escape(separator[0]) + "\\n"
    start = rf"(?<![^{edge}]) ?"
    opened = len(re.findall(start + "'", sample))
    closed = len(re.findall(rf"{start}'(?:\\.|[^'\\\n])*' ?(?![^{edge}])", sample))
    if closed > max(0.9 * opened, len(re.findall(start + '"', sample))):
        return Dialect(separator, "'", "\\")
    return Dialect(separator)


def _score(rows: list[Row], separator: str) -> float:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.0
    width = max(widths, key=lambda each: (widths[each], each))
    even = [row for row in rows if len(row) == width]
    # Some writers leave out the empty cells at the end of a row.
    evenness = (len(even) + (widths.total() - len(even)) / 2) / len(rows)
    cells = [cell for row in even[:: len(even) * width // _SAMPLE_CELLS + 1] for cell in row]
    quality = cache(lambda cell: _quality(cell.strip(), separator))
    return evenness * sum(map(quality, cells)) / len(cells) * _HANDICAPS.get(separator, 1.0)


def _quality(cell: str, separator: str) -> float:
    kind = kind_of(cell)
    if kind is not Kind.TEXT:
        return 1.0 if kind is Kind.NUMBER else 0.7
    parts = re.split(r"[\s,;|]+", cell, maxsplit=8)
    if len(parts) == 1:
        return 0.7
    if any(mark in cell for mark in {"\t", ";", "|"} - {separator}):
        return 0.1
    # Numbers inside a cell suggest that it is several cells.
    numbers = sum(kind_of(part) is Kind.NUMBER for part in parts)
    return (0.5 if "," in cell else 0.65) * (1 - 0.9 * numbers / len(parts))

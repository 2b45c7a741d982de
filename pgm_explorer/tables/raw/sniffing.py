"""Guessing the separator and the quote from the start of a text."""

import re
from collections import Counter
from functools import cache

from pgm_explorer.tables.cell_values import Kind, kind_of
from pgm_explorer.tables.options import SEPARATORS, SPACES, WIDE_SPACES
from pgm_explorer.tables.raw.splitting import Dialect, Row, batches, split_documents

COMMENT_MARKS = ("#", "%", "//")
_WRAPPED = re.compile(r'^"((?:[^"\n]|"")*+)"$', re.MULTILINE)
_SAMPLE_LINES = 120
_SAMPLE_CELLS = 1500
_PROSE_SAMPLE = 2**18  # characters: a few dozen rows, even if each is a cell of many lines
_PROSE_SEPARATORS = "\t;|,"  # a tie goes to the least likely in prose
# Spaces are also found inside cells, so they must fit clearly better than a real separator.
_WEIGHTS = {SPACES: 0.8, WIDE_SPACES: 0.8, "|": 0.95}


def declared_separator(text: str) -> tuple[str | None, str]:
    """Return the separator in Excel's `sep=` line, and the text with that line left blank."""
    match = re.match(r'"?sep=(\\t|[^\w"\n])"?[,;\t ]*(?=\n|$)', text, re.IGNORECASE)
    return (match[1].replace("\\t", "\t"), text[match.end() :]) if match else (None, text)


def is_wrapped(text: str) -> bool:
    """Return whether each line is in quotes, as when a spreadsheet saves a CSV file unsplit."""
    lines = [line for line in text.split("\n")[:_SAMPLE_LINES] if line]
    return len(lines) > 1 and all(map(_WRAPPED.fullmatch, lines))


def unwrapped(text: str) -> str:
    return _WRAPPED.sub(lambda match: match[1].replace('""', '"'), text)


def guess_dialect(text: str, separator: str | None = None, *, prose: bool = False) -> Dialect:
    """Choose the dialect that splits the rows most evenly, into cells that look like values.

    In `prose`, spaces never separate, no line is a comment, and a cell may hold anything.
    """
    if prose:
        end = text.find("\n", _PROSE_SAMPLE)
        sample, candidates = text if end < 0 else text[:end], list(_PROSE_SEPARATORS)
    else:
        sample = _data_lines(text)
        candidates = [mark for mark in SEPARATORS if mark in sample or mark == SPACES]
    if separator:
        return _dialect(sample, separator)

    def score(candidate: str) -> float:
        if prose:
            return _evenness(
                [row for row in split_documents(sample, candidate).rows() if any(row)]
            )[0]
        evenness, even = _evenness(next(batches([sample], _dialect(sample, candidate))).rows())
        return evenness and evenness * _mean_quality(even, candidate) * _WEIGHTS.get(candidate, 1.0)

    scores = {candidate: score(candidate) for candidate in candidates}
    best = max(scores, key=scores.__getitem__)
    return _dialect(sample, best) if scores[best] else Dialect(",")


def _data_lines(text: str) -> str:
    """Return a sample of the lines, without comments."""
    lines = [line for line in text.split("\n") if line.strip()]
    lines = [line for line in lines if not line.lstrip().startswith(COMMENT_MARKS)] or lines
    first = next((i for i, line in enumerate(lines) if re.search(r"\d", line)), 0)
    if len(lines) - first > 3:
        lines = lines[max(first - 3, 0) :]  # without most of any description
    if len(lines) > _SAMPLE_LINES:
        # Some come from further down, in case the file opens with pages of description.
        half = _SAMPLE_LINES // 2
        lines = lines[:half] + lines[half:][-half:]
    return "\n".join(lines)


def _dialect(sample: str, separator: str) -> Dialect:
    """Take apostrophes as quotes, as Weka does, if they come in pairs around cells."""
    if "'" not in sample:
        return Dialect(separator)
    edge = re.escape(separator[0]) + "\\n"
    start = rf"(?<![^{edge}]) ?"
    opened = len(re.findall(start + "'", sample))
    closed = len(re.findall(rf"{start}'(?:\\.|[^'\\\n])*' ?(?![^{edge}])", sample))
    if closed > max(0.9 * opened, len(re.findall(start + '"', sample))):
        return Dialect(separator, "'", "\\")
    return Dialect(separator)


def _evenness(rows: list[Row]) -> tuple[float, list[Row]]:
    """Return a score from 0 to 1, and the rows that have the commonest number of cells."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(widths, key=lambda length: (widths[length], length), default=None)
    even = [row for row in rows if len(row) == width]
    # The others count half: a writer may leave out empty last cells, or not quote a separator.
    return (len(even) + widths.total()) / (2 * len(rows) or 1), even


def _mean_quality(rows: list[Row], separator: str) -> float:
    cells = [cell for row in rows[:: len(rows) * len(rows[0]) // _SAMPLE_CELLS + 1] for cell in row]
    quality = cache(lambda cell: _quality(cell.strip(), separator))
    return sum(map(quality, cells)) / len(cells)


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

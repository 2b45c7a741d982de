"""Finding the header and the first row of data among the first rows of a file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import median

from pgm_explorer.tables.options import ReadOptions
from pgm_explorer.tables.sniffing import COMMENT_MARKS
from pgm_explorer.tables.spelling import Kind, is_nothing, kind_of
from pgm_explorer.tables.splitting import Row
from pgm_explorer.tables.vocabulary import Naming, class_naming, is_unit_or_type

_LONGEST_NAME = 60


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]  # one for each column, blank where the file gives none
    numeric: tuple[bool, ...]  # by the first rows
    first_line: int  # of the data
    header: tuple[str, ...] = ()  # as it is written, in case it comes again
    header_line: int | None = None
    titles: tuple[int, ...] = ()  # the lines above the table
    units: tuple[int, ...] = ()  # the lines between the header and the data
    flags: tuple[str, ...] = ()  # the last of those, where Orange gives each column's role


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].lstrip().startswith(COMMENT_MARKS) and not is_nothing(row[0])


def find_layout(rows: Sequence[Row], lines: Sequence[int], options: ReadOptions) -> Layout | None:
    """None if every row is empty."""
    numbered = [
        (line, [cell.strip() for cell in row])
        for line, row in zip(lines, rows, strict=True)
        if line >= (options.first_line or 0) and "".join(row).strip()
    ]
    if not numbered:
        return None
    lines, rows = zip(*numbered, strict=True)
    body = _Body(rows)
    solid = next((i for i, row in enumerate(rows) if body.is_solid(row)), None)
    if options.header is False:
        header = None
    elif options.header and options.first_line:
        header = 0
    else:
        header = _find_header(rows, lines, body, solid)
        if header is None and options.header:
            header = solid or 0

    start = 0 if header is None else header + 1
    if header is not None or not (options.first_line or options.header is False):
        is_data = body.is_data if header is None else body.is_data_under_header
        while solid is not None and start < solid and not is_data(rows[start]):
            start += 1
    first_line = lines[start] if start < len(lines) else lines[-1] + 1
    if header is None:
        names = ("",) * body.width
        return Layout(names, body.numeric, first_line, titles=tuple(lines[:start]))
    names = body.aligned(rows[header])
    return Layout(
        names,
        body.numeric + (False,) * (len(names) - body.width),
        first_line,
        tuple(rows[header]),
        lines[header],
        tuple(lines[:header]),
        tuple(lines[header + 1 : start]),
        tuple(rows[start - 1]) if start > header + 1 else (),
    )


class _Body:
    """What the rows of data look like. They are taken to be most of the sample."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.kind = cache(kind_of)
        rows = [row for row in rows if not is_comment(row)] or rows
        with_numbers = [row for row in rows if Kind.NUMBER in map(self.kind, row)]
        if 4 * sum(map(_filled, with_numbers)) >= sum(map(_filled, rows)):
            rows = with_numbers
        weights: Counter[int] = Counter()
        for row in rows:
            weights[len(row)] += _filled(row)
        self.width = max(weights, key=weights.__getitem__)
        self.rows = [row for row in rows if len(row) == self.width]
        self.typical = median(map(_filled, self.rows))
        self.columns = [Counter(column) for column in zip(*self.rows, strict=True)]
        self.numeric = tuple(map(self._is_numeric, self.columns))

    def _is_numeric(self, column: Counter[str]) -> bool:
        kinds = Counter(map(self.kind, column.elements()))
        return kinds[Kind.NUMBER] > kinds[Kind.TEXT]

    def count(self, row: Row, kind: Kind) -> int:
        """How many of the cells in numeric columns are of this kind."""
        pairs = zip(row, self.numeric, strict=False)
        return sum(numeric and self.kind(cell) is kind for cell, numeric in pairs)

    def recurs(self, row: Row) -> bool:
        """Whether a word in this row is a value of its column, as a class name would be."""
        copies = self.rows.count(row)  # a header may be repeated
        return any(
            not numeric and self.kind(cell) is Kind.TEXT and column[cell] > copies
            for cell, column, numeric in zip(row, self.columns, self.numeric, strict=False)
        )

    def is_solid(self, row: Row) -> bool:
        """Whether this is beyond doubt a row of data."""
        if _filled(row) < 0.75 * self.typical or (is_comment(row) and row not in self.rows):
            return False
        if not any(self.numeric):
            return self.recurs(row) or max(map(len, row)) > _LONGEST_NAME
        if self.count(row, Kind.TEXT) or not self.count(row, Kind.NUMBER):
            return False
        return not self.has_numbers_for_names(row)

    def is_data(self, row: Row) -> bool:
        """Whether a row above the first solid one is data with some cells amiss."""
        if is_comment(row) or self.has_numbers_for_names(row):
            return False
        if self.count(row, Kind.NUMBER) and self.recurs(row):
            return True
        texts = self.count(row, Kind.TEXT)
        if len(row) < self.width or _filled(row) < 2:
            return self.recurs(row) and not texts
        if not texts:
            return self.recurs(row) or self.count(row, Kind.NUMBER) > self.count(row, Kind.BLANK)
        return self.count(row, Kind.NUMBER) > 2 * texts and not _names_classes(row)

    def is_data_under_header(self, row: Row) -> bool:
        if is_comment(row) or _is_units(row):
            return self.recurs(row)
        if self.recurs(row) or self.count(row, Kind.NUMBER) or not any(self.numeric):
            return True
        return not self.count(row, Kind.TEXT) and self.count(row, Kind.MISSING) > 0

    def has_numbers_for_names(self, row: Row) -> bool:
        """pandas names columns 0, 1, 2, and statistics offices name them by years."""
        if len(row) != self.width or self.recurs(row):
            return False
        at = [j for j, cell in enumerate(row) if self.kind(cell) is Kind.NUMBER]
        if len(at) < 2 or row not in self.rows[:3]:
            return False
        if _names_classes(row):
            return True
        if not all(re.fullmatch(r"[0-9]{1,9}", row[j]) for j in at):
            return False
        first = int(row[at[0]])
        if [int(row[j]) for j in at] != list(range(first, first + len(at))):
            return False
        others = [other for other in self.rows if other != row]
        fractions = [j for j in at if 2 * sum(not o[j].isdecimal() for o in others) > len(others)]
        if len(at) < _filled(row):  # the words decide, if their columns hold classes
            odd = any(2 * len(self.columns[j]) <= len(others) for j in range(at[-1] + 1, len(row)))
            return bool(self.count(row, Kind.TEXT)) or (len(fractions) > 1 and odd) or first > 1800
        return first <= 1 and (len(at) > 4 or len(fractions) > 1)

    def aligned(self, header: Row) -> tuple[str, ...]:
        """The header's cells, one over each column."""
        names = self.uncommented(header)
        if len(names) == self.width - 1 and any(self.columns[-1]) and self._has_row_names():
            names = ["", *names]  # as R's write.table leaves them
        return (*names, *[""] * (self.width - len(names)))

    def uncommented(self, row: Row) -> Row:
        """numpy.savetxt writes its header as a comment. A lone # may also name a column."""
        if not is_comment(row):
            return row
        if first := row[0].lstrip("#%/").strip():
            return [first, *row[1:]] if row[0][0] != "%" else row
        return row[1:] if len(row) > self.width else row

    def _has_row_names(self) -> bool:
        first = self.columns[0]
        whole = all(cell.isdecimal() for cell in first)
        return len(first) == len(self.rows) and (whole or not self.numeric[0])


def _find_header(
    rows: Sequence[Row], lines: Sequence[int], body: _Body, solid: int | None
) -> int | None:
    """Of the rows above the data, the one that is most like a row of names."""
    used = sum(any(column) for column in body.columns)

    def able(row: Row) -> bool:
        names = body.uncommented(row)
        if is_comment(row) and len(names) != body.width:
            return False
        enough = _filled(names) >= min(max(2, min(used, body.typical) / 2), used)
        return enough and not body.is_data(row) and not body.recurs(row)

    def merit(i: int) -> tuple[object, ...]:
        names = body.aligned(rows[i])
        named = [name for name, column in zip(names, body.columns, strict=False) if any(column)]
        if not named[0]:
            named[0] = "the names of rows"
        return (
            abs(len(body.uncommented(rows[i])) - body.width) <= 1,
            not _is_units(rows[i]),
            not is_comment(rows[i]),
            _filled(named),
            len(set(named)),
            _names_classes(rows[i]),
            -body.count(rows[i], Kind.NUMBER),
            lines[i] - i,  # the later of two blocks that an empty line parts
            -i,
        )

    above = range(min(len(rows), 5) if solid is None else solid)
    candidates = [i for i in above if able(rows[i])]
    if not any(body.numeric):
        # Among rows of text, one whose class is rare looks like names too.
        return next((i for i in candidates if _filled(rows[i]) >= body.typical), None)
    return max(candidates, key=merit, default=None)


def _is_units(row: Row) -> bool:
    filled = [cell for cell in row if cell]
    return 3 * sum(map(is_unit_or_type, filled)) > 2 * len(filled)


def _names_classes(row: Row) -> bool:
    return any(cell.isalpha() and class_naming(cell) > Naming.NOT for cell in row)


def _filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")

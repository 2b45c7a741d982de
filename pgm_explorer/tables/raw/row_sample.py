"""Column types inferred from a sample of rows, and tests of a row against them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import dropwhile, pairwise
from statistics import median

from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.tables.cell_values import Kind, is_null, kind_of
from pgm_explorer.tables.header_words import (
    TEXT_NAMES,
    TOPIC_NAMES,
    ClassHint,
    class_hint,
    is_known_name,
    is_unit_or_type,
    words,
)
from pgm_explorer.tables.raw.sniffing import COMMENT_MARKS
from pgm_explorer.tables.raw.splitting import Row

_LONGEST_NAME = 60
_MANY_ROWS = 20  # among which a class of one document would be a surprise
_YEAR = r"(1[89]|20)\d\d"


class RowSample:
    """The width and column types of the data rows, assumed to be most of the sample."""

    def __init__(self, rows: Sequence[Row], spaced: bool, prose: bool = False) -> None:
        self.kind, self.spaced, self.prose = cache(kind_of), spaced, prose
        textual_widths = set()
        if not prose:
            rows = [row for row in rows if not is_comment(row)] or rows
            with_numbers = [row for row in rows if Kind.NUMBER in map(self.kind, row)]
            textual_widths = {len(row) for row in rows if Kind.NUMBER not in map(self.kind, row)}
            rest = rows[rows.index(with_numbers[0]) :] if len(with_numbers) > 3 else rows
            if 4 * sum(map(count_filled, with_numbers)) >= sum(map(count_filled, rest)):
                rows = with_numbers
        weights: Counter[int] = Counter()
        for row in rows:
            weights[len(row)] += count_filled(row)
        self.width = max(weights, key=weights.__getitem__)
        if spaced and self.width not in textual_widths:
            self.width = self._least_width(rows)
        self.rows = [row for row in rows if len(row) == self.width]
        self.typical = median(map(count_filled, self.rows))
        self.columns = [Counter(column) for column in zip(*self.rows, strict=True)]
        self.used = max(j for j, column in enumerate(self.columns, 1) if any(column))
        self.numeric = tuple(map(self._is_numeric, self.columns))

    def _least_width(self, rows: Sequence[Row]) -> int:
        """Find the width of a table separated by spaces, where a name may be several words."""
        shapes = Counter((len(row), [*map(self.kind, row)].count(Kind.TEXT)) for row in rows)
        texts = next(texts for (width, texts), _ in shapes.most_common() if width == self.width)
        shorter = (
            width
            for (width, text_count), count in shapes.items()
            if text_count and count > 1 and width - text_count == self.width - texts
        )
        return min([self.width, *shorter])

    def _is_numeric(self, column: Counter[str]) -> bool:
        kinds = Counter(map(self.kind, column.elements()))
        return kinds[Kind.NUMBER] > kinds[Kind.TEXT]

    def count(self, row: Row, kind: Kind) -> int:
        """Count the cells of this kind in the numeric columns."""
        pairs = zip(row, self.numeric, strict=False)
        return sum(numeric and self.kind(cell) is kind for cell, numeric in pairs)

    def recurs(self, row: Row) -> bool:
        """Return whether a word in this row is repeated in its column, as a class would be."""
        copies = self.rows.count(row)  # a header may be repeated
        return any(
            not numeric and self.kind(cell) is Kind.TEXT and column[cell] > copies
            for cell, column, numeric in zip(row, self.columns, self.numeric, strict=False)
        )

    def is_surely_data(self, row: Row) -> bool:
        """Return whether this is beyond doubt a row of data."""
        if self.prose:
            return count_filled(row) > 1 and not (is_comment(row) or self.could_be_header(row))
        if count_filled(row) < 0.75 * self.typical or (is_comment(row) and row not in self.rows):
            return False
        if not any(self.numeric):
            return self.recurs(row) or max(map(len, row)) > _LONGEST_NAME
        if self.count(row, Kind.TEXT) or not self.count(row, Kind.NUMBER):
            return False
        return not self.has_numbers_for_names(row)

    def could_be_header(self, row: Row) -> bool:
        if self.prose:
            return count_filled(row) > 1 and self._is_unlike_a_document(row)
        names, used = self.uncommented(row), sum(any(column) for column in self.columns)
        if is_comment(row) and len(names) != self.width:
            return False
        if self.spaced and len(names) > self.width:
            return False  # there is no telling which words belong together
        enough = count_filled(names) >= min(max(2, min(used, self.typical) / 2), used)
        # The class column may be named after a class, as in x, y, spam.
        all_text = self.count(row, Kind.TEXT) == sum(self.numeric) > 1
        return enough and not self.is_data(row) and (all_text or not self.recurs(row))

    def _is_unlike_a_document(self, row: Row) -> bool:
        """Look for evidence of a header, since names and documents are both text."""
        longest = max(len(cell.split()) for cell in row)
        if longest > 4:
            return False
        usual_names = {cell.lower() for cell in row if is_known_name(cell)}
        if (len(usual_names) > 1 and usual_names & TEXT_NAMES) or row in (
            ["0", "1"],
            ["", "0", "1"],
        ):
            return True  # even if a name is also a class, as spam is, or the 1 that pandas writes
        others = [other for other in dropwhile(is_comment, self.rows) if other != row]
        columns = [set(column) for column in zip(*others, strict=True)]
        classes = [values if len(values) <= MAX_CLASSES else set() for values in columns]
        if any(cell and cell in values for cell, values in zip(row, classes, strict=False)):
            return False
        if usual_names - TOPIC_NAMES or (len(others) > 1 and self.count(row, Kind.TEXT)):
            return True
        # As a document it would be alone in its class. Among a few typed ones that does happen.
        hinted = len(others) >= _MANY_ROWS or not TEXT_NAMES.isdisjoint(words(" ".join(row)))
        repeating = any(1 < len(values) <= len(others) / 2 for values in classes)
        return repeating and longest <= (2 if hinted else 1)

    def is_data(self, row: Row) -> bool:
        """Return whether a row above the first sure row of data is data with some bad cells."""
        if is_comment(row) or self.has_numbers_for_names(row):
            return False
        if self.count(row, Kind.NUMBER) and self.recurs(row):
            return True
        texts = self.count(row, Kind.TEXT)
        if len(row) < self.width or count_filled(row) < 2:
            return self.recurs(row) and not texts
        if not texts:
            return self.recurs(row) or 2 * self.count(row, Kind.BLANK) < sum(self.numeric)
        return self.count(row, Kind.NUMBER) > 2 * texts and not names_classes(row)

    def is_data_under_header(self, row: Row) -> bool:
        if is_comment(row) or is_units(row):
            return self.recurs(row)
        if self.recurs(row) or self.count(row, Kind.NUMBER) or not any(self.numeric):
            return True
        # pandas puts the name of an index in a row of its own.
        return not self.count(row, Kind.TEXT) and any(row[1:])

    def has_numbers_for_names(self, row: Row) -> bool:
        """Return whether this is a header of numbers, such as years or pandas' 0, 1, 2."""
        if len(row) != self.width or self.recurs(row):
            return False
        at = [j for j, cell in enumerate(row) if self.kind(cell) is Kind.NUMBER]
        if len(at) < 2 or row not in self.rows[:3]:
            return False
        if names_classes(row):
            return True
        if not all(re.fullmatch(r"[0-9]{1,9}", row[j]) for j in at):
            return False
        numbers = [int(row[j]) for j in at]
        others = [other for other in self.rows if other != row]
        if numbers != sorted(set(numbers)) or not others:
            return False

        def unlike(pattern: str) -> int:
            """Count the columns of numbers in which most other rows do not match."""
            matches = (sum(bool(re.fullmatch(pattern, other[j])) for other in others) for j in at)
            return sum(2 * count < len(others) for count in matches)

        if all(re.fullmatch(_YEAR, row[j]) for j in at):
            return unlike(r"\d{4}") == len(at)
        fractional = unlike(r"-?\d+") > 1
        if numbers[0] > 1 or numbers[-1] - numbers[0] >= len(at):
            return False
        if len(at) < count_filled(row):  # the words decide, if their columns hold classes
            few = any(2 * len(column) <= len(others) for column in self.columns[at[-1] + 1 :])
            return bool(self.count(row, Kind.TEXT)) or (fractional and few) or len(at) > 4
        could_be_a_class = numbers[0] == 1 and self.columns[-1][row[-1]] > 1
        return len(at) > 4 or (fractional and not could_be_a_class)

    def has_split_numbers(self, names: Sequence[str]) -> bool:
        """Return whether numbers were split at commas, which pushes the class past its name."""
        named = max((j for j, name in enumerate(names) if name), default=self.width)
        last = self.used - 1
        if named >= last or self.numeric[last] or not self.numeric[named]:
            return False
        whole = [all(cell.lstrip("-").isdecimal() for cell in column) for column in self.columns]
        halves = any(left and right for left, right in pairwise(whole))
        return halves and (last > named + 1 or names_classes([names[named]]))

    def aligned(self, header: Row) -> tuple[str, ...]:
        """Return the header's cells, one for each column."""
        names = list(self.uncommented(header))
        if len(names) == self.used - 1 and self._has_row_names(names):
            names = ["", *names]  # as R's write.table leaves them
        while len(names) > self.width and not names[-1]:
            names.pop()
        return (*names, *[""] * (self.width - len(names)))

    def uncommented(self, row: Row) -> Row:
        """Remove the comment mark that numpy.savetxt puts before a header, unless # is a name."""
        if not is_comment(row):
            return row
        if first := row[0].lstrip("#%/;").strip():
            return [first, *row[1:]] if row[0][0] != "%" and first[:3] != "of " else row
        return row[1:] if len(row) > self.width else row

    def _has_row_names(self, names: Row) -> bool:
        if not self.numeric[0] and self.numeric[self.used - 1]:
            return not names_classes(names[:1])
        first = self.columns[0]
        whole = all(cell.isdecimal() for cell in first)
        return len(first) == len(self.rows) and (whole or not self.numeric[0])


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].lstrip().startswith((*COMMENT_MARKS, ";")) and not is_null(row[0])


def is_units(row: Row) -> bool:
    filled = [cell for cell in row if cell]
    return 3 * sum(map(is_unit_or_type, filled)) > 2 * len(filled)


def names_classes(row: Row) -> bool:
    return any(cell.isalpha() and class_hint(cell) > ClassHint.NOT for cell in row)


def count_filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")

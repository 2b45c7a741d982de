"""Collecting the data rows into columns, and recording the lines that are not data."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.tables.cell_values import Kind, kind_of
from pgm_explorer.tables.cells import NUL, Cells
from pgm_explorer.tables.options import SPACES, check_shape
from pgm_explorer.tables.raw.layout import TableLayout
from pgm_explorer.tables.raw.regular import RegularLines
from pgm_explorer.tables.raw.row_sample import is_comment
from pgm_explorer.tables.raw.splitting import Batch, PlainLines, Row

_SUMMARY = re.compile(r"(grand )?totals?|sum|summe|gesamt|insgesamt|mean|average", re.IGNORECASE)
_LONGEST_FOOTER = 50  # rows
_SHORTEST_RUN = 200  # rows, and more than a footer may have
_COMMENT = ("comment", "comments")
_REPEAT = ("repeat of the header", "repeats of the header")
_FOOTER = ("line under the table", "lines under the table")
_REMARK = ("remark after the last column", "remarks after the last column")


class RowCollector:
    """The data rows of a table, sorted into columns as they are read.

    A row that cannot be matched to the columns is kept blank, so that it counts as skipped.
    """

    def __init__(self, layout: TableLayout, separator: str | None, name: str) -> None:
        self._layout, self._separator, self._name = layout, separator, name
        self._width = len(layout.names)
        header_rows = [row for row in (layout.header, *layout.unit_rows) if row]
        self._header_rows = [[cell for cell in row if cell] for row in header_rows]
        self._header_start = "|".join(re.escape(row[0]) for row in header_rows)
        self._lines: list[Integers] = []
        self._count = 0
        self.columns = [Cells() for _ in layout.names]
        self.ignored: dict[tuple[str, str], list[int]] = defaultdict(list)  # by noun and plural
        self.ragged: list[int] = []

    @property
    def lines(self) -> Integers:
        return np.concatenate([np.empty(0, np.int32), *self._lines], dtype=np.int32)

    def collect(self, batches: Iterable[Batch]) -> None:
        cells: list[str] = []
        lines = np.empty(0, int)
        regular = RegularLines(self.columns)
        for batch, regular_lines in self._with_regular_lines(batches):
            if regular_lines:
                self._store(cells, lines)
                cells, lines = [], lines[:0]
                self._count_rows(batch.lines)
                regular.add(regular_lines, len(batch.lines))
                continue
            more_cells, more_lines = self._rectangular(batch)
            cells += more_cells
            lines = np.concatenate([lines, more_lines])
            # The last rows wait, since they may turn out to be a footer.
            if (ready := len(lines) - _LONGEST_FOOTER) > _SHORTEST_RUN:
                self._store(cells, lines[:ready])
                cells, lines = cells[ready * self._width :], lines[ready:]
        regular.flush()
        end = self._end_of_data(cells)
        if end < len(lines):
            self.ignored[_FOOTER] = lines[end:].tolist()
            self.ragged = [line for line in self.ragged if line < lines[end]]
        self._store(cells, lines[:end])

    def _suspect_start(self, row_break: str, cell_break: str) -> re.Pattern[str]:
        """Return a pattern for the start of any row that may be empty, a comment or a header."""
        end = re.escape(cell_break)
        return re.compile(rf"{row_break}\s*(?:[#%;{end}]|//|(?:{self._header_start})\s*{end})")

    def _with_regular_lines(
        self, batches: Iterable[Batch]
    ) -> Iterator[tuple[Batch, PlainLines | None]]:
        """Pair each batch with its lines if they are regular and cannot hold the footer."""
        checked = ((batch, self._regular_lines(batch)) for batch in batches)
        end = (Batch.of([], []), None)
        for (batch, lines), (_, next_lines) in pairwise(chain(checked, [end])):
            yield batch, lines if next_lines else None

    def _regular_lines(self, batch: Batch) -> PlainLines | None:
        """Return the batch's lines if there are many, and each is certainly a row of data."""
        plain = batch.content
        if (
            isinstance(plain, PlainLines)
            and len(batch.lines) > _SHORTEST_RUN
            and batch.lines[0] >= self._layout.first_line
            and self._width > 1
            and (batch.widths == self._width).all()
            and not self._suspect_start("\n", plain.separator).search("\n" + plain.text)
        ):
            return plain
        return None

    def _count_rows(self, lines: Integers) -> None:
        self._count += len(lines)
        check_shape(self._count, 0, self._name)
        self._lines.append(lines.astype(np.int32))

    def _store(self, cells: list[str], lines: Integers) -> None:
        self._count_rows(lines)
        for j, column in enumerate(self.columns):
            column.extend(cells[j : len(lines) * self._width : self._width])

    def _rectangular(self, batch: Batch) -> tuple[list[str], Integers]:
        """Return the cells of the data rows, with one for each column, and the rows' lines."""
        cells, widths, lines = batch.cells, batch.widths, batch.lines
        starts = np.cumsum(widths) - widths
        early = lines < self._layout.first_line
        irregular = early | (widths != self._width)
        rest = np.flatnonzero(~irregular)
        firsts = (
            [cells[i] for i in starts[rest].tolist()] if irregular.any() else cells[:: self._width]
        )
        joined, suspect = NUL + NUL.join(firsts) + NUL, self._suspect_start(NUL, NUL)
        position = row = 0
        while len(rest) and (match := suspect.search(joined, position)):
            row += joined.count(NUL, position, match.start() + 1)
            position = match.start() + 1
            irregular[rest[row - 1]] = True
        if not irregular.any():
            return cells, lines

        kept_cells: list[str] = []
        kept = np.ones(len(lines), bool)
        done = 0
        for i in np.flatnonzero(irregular).tolist():
            start = int(starts[i])
            kept_cells += cells[done:start]
            done = start + int(widths[i])
            fitted = None if early[i] else self._fit_row(cells[start:done], int(lines[i]))
            kept_cells += fitted or ()
            kept[i] = fitted is not None
        return kept_cells + cells[done:], lines[kept]

    def _fit_row(self, row: Row, line: int) -> Row | None:
        """Return the row with one cell for each column, or None if it is not data."""
        filled = [cell for cell in map(str.strip, row) if cell]
        if not filled:
            return None
        if filled in self._header_rows:
            self.ignored[_REPEAT].append(line)
            return None
        if is_comment(row) and (
            self._layout.numeric[0] or len(row) != self._width or len(filled) == 1
        ):
            self.ignored[_COMMENT].append(line)
            return None
        if len(row) > self._width:
            fitted = self._fit_long_row(row, filled, line)
        elif len(row) < self._width and len(filled) > 1 and not self._is_only_cut_short(row):
            fitted = None
        else:
            fitted = row + [""] * (self._width - len(row))
        if fitted is None:
            self.ragged.append(line)
        return fitted or [""] * self._width

    def _is_only_cut_short(self, row: Row) -> bool:
        numeric, last = self._layout.numeric, len(row) - 1
        if self._separator and self._separator[0] == SPACES:
            # Between spaces an empty cell leaves no trace, so any of them may be the one missing.
            return (
                all(numeric[: last + 1]) and not any(numeric[last + 1 :]) and self._fits_types(row)
            )
        return not (numeric[last] and kind_of(row[last]) is Kind.TEXT)

    def _fit_long_row(self, row: Row, filled: Row, line: int) -> Row | None:
        width, numeric = self._width, self._layout.numeric
        extra = [cell for cell in row[width:] if cell.strip()]
        if not extra:
            return row[:width]
        if self._separator == "\t" and len(filled) == width and self._fits_types(filled):
            return filled  # tabs doubled to line the columns up
        if self._separator and not is_comment(extra):
            joins = [self._joined(row, at) for at in range(width) if not numeric[at]]
            if len(possible := [joined for joined in joins if joined]) == 1:
                return possible[0]
        if self._fits_types(row[:width]) and kind_of(extra[0]) is Kind.TEXT:
            self.ignored[_REMARK].append(line)
            return row[:width]
        return None

    def _joined(self, row: Row, at: int) -> Row | None:
        """Rejoin a text in column `at` that holds unquoted separators, or return None."""
        stop = at + len(row) - self._width + 1
        # After a last comma, a remark is as likely as the rest of a name.
        if stop == len(row) and self._separator != SPACES and not row[-1].startswith(" "):
            return None
        if any(kind_of(cell) is not Kind.TEXT for cell in row[at:stop]):
            return None
        joined = [*row[:at], (self._separator or "").join(row[at:stop]), *row[stop:]]
        return joined if self._fits_types(joined) else None

    def _fits_types(self, row: Row) -> bool:
        """Return whether no cell has slipped into a column of the other kind."""
        return all(
            kind_of(cell) is not (Kind.TEXT if numeric else Kind.NUMBER)
            for cell, numeric in zip(row, self._layout.numeric, strict=False)
        )

    def _end_of_data(self, cells: list[str]) -> int:
        """Count the rows that come before any totals, sources and footnotes."""
        width = self._width
        end = len(cells) // width
        while end > 1 and any(self._layout.numeric):
            row = cells[(end - 1) * width : end * width]
            filled = [j for j, cell in enumerate(row) if cell.strip()]
            if not filled:
                break
            j = filled[0]
            is_footnote = j == 0 and kind_of(row[0]) is Kind.TEXT and len(filled) == 1
            if not (is_footnote or _SUMMARY.fullmatch(row[j].strip(" :"))):
                break
            if row[j] in cells[j : (end - 1) * width : width] or row[j] in self.columns[j]:
                break
            end -= 1
        return end

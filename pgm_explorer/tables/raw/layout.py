"""Finding the header and the first row of data among the first rows of a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pgm_explorer.tables.cell_values import Kind
from pgm_explorer.tables.options import SPACES, ReadOptions
from pgm_explorer.tables.raw.headings import Role, are_orange_rows
from pgm_explorer.tables.raw.row_sample import (
    RowSample,
    count_filled,
    is_comment,
    is_units,
    names_classes,
)
from pgm_explorer.tables.raw.splitting import Row


@dataclass(frozen=True)
class TableLayout:
    names: tuple[str, ...]  # one for each column, blank where the file gives none
    numeric: tuple[bool, ...]  # judged by the first rows
    first_line: int  # of the data
    header: tuple[str, ...] = ()  # as it is written, in case it comes again
    header_line: int | None = None
    titles: tuple[int, ...] = ()  # the lines above the table
    units: tuple[int, ...] = ()  # the lines between the header and the data
    unit_rows: tuple[Row, ...] = ()  # what those lines hold
    split_numbers: bool = False  # commas in the numbers seem to have been taken for separators
    mismatch: tuple[int, int] | None = None  # how many names and cells, if they cannot be paired
    roles: Mapping[int, Role] = field(default_factory=dict)  # as the file declares them
    # The values that the file lists for each column that it declares to be a category.
    levels: Mapping[int, tuple[str, ...]] = field(default_factory=dict)


def find_layout(
    rows: Sequence[Row], lines: Sequence[int], options: ReadOptions, *, prose: bool = False
) -> TableLayout | None:
    """Guess the layout, or return None if every row is empty.

    In `prose`, a row is a document unless it is clearly a header.
    """
    numbered = [
        (line, [cell.strip() for cell in row])
        for line, row in zip(lines, rows, strict=True)
        if line >= (options.first_line or 0) and "".join(row).strip()
    ]
    if not numbered:
        return None
    lines, rows = zip(*numbered, strict=True)
    sample = RowSample(rows, options.separator == SPACES, prose)
    first_data = next((i for i, row in enumerate(rows) if sample.is_surely_data(row)), None)
    if options.header is False:
        header = None
    elif (options.header and options.first_line) or are_orange_rows(rows[1:]):
        header = 0
    else:
        header = _find_header(rows, lines, sample, first_data)
        if header is None and options.header:
            header = first_data or 0

    start = 0 if header is None else header + 1
    if header is not None and are_orange_rows(rows[start:]):
        start += 2
    elif not prose and (header is not None or not (options.first_line or options.header is False)):
        is_data = sample.is_data if header is None else sample.is_data_under_header
        while first_data is not None and start < first_data and not is_data(rows[start]):
            start += 1
    first_line = lines[start] if start < len(lines) else lines[-1] + 1
    mismatch = None if header is None or prose else _mismatch(rows[header], rows[start:], sample)
    if header is None or (mismatch and not options.header and _may_be_title(rows[header], sample)):
        names = ("",) * sample.width
        return TableLayout(names, sample.numeric, first_line, titles=tuple(lines[:start]))
    names = sample.aligned(rows[header])
    split = options.separator == "," and sample.has_split_numbers(names)
    return TableLayout(
        names,
        sample.numeric + (False,) * (len(names) - sample.width),
        first_line,
        tuple(rows[header]),
        lines[header],
        tuple(lines[:header]),
        tuple(lines[header + 1 : start]),
        tuple(rows[header + 1 : start]),
        split,
        mismatch,
    )


def _mismatch(header: Row, data: Sequence[Row], sample: RowSample) -> tuple[int, int] | None:
    """Count the names and the cells, if they differ so that any name may be misplaced."""
    names = sample.aligned(header)
    named = max((j for j, name in enumerate(names, 1) if name), default=0)
    # Most rows may leave out their last cells, so the longest row limits the names.
    too_many = named > max([sample.width, *map(len, data)])
    too_few = named < sample.width and 2 * sample.columns[-1][""] < len(sample.rows)
    # A blank name holds its column's place. After the class, it may be a spreadsheet's padding.
    placed = len(header) >= sample.width and not names_classes([names[named - 1]])
    return (named, sample.width) if too_many or (too_few and not placed) else None


def _may_be_title(row: Row, sample: RowSample) -> bool:
    """Tell whether a row may be a sentence that was split at its spaces, or the table's size."""
    return sample.spaced or all(map(str.isdecimal, row))


def _find_header(
    rows: Sequence[Row], lines: Sequence[int], sample: RowSample, first_data: int | None
) -> int | None:
    """Return the index of the row above the data that is most like a row of names."""

    def rank(i: int) -> tuple[object, ...]:
        names = sample.aligned(rows[i])
        named = [name for name, column in zip(names, sample.columns, strict=False) if any(column)]
        if not named[0]:
            named[0] = "the names of rows"
        return (
            abs(len(sample.uncommented(rows[i])) - sample.width) <= 1,
            not is_units(rows[i]),
            not is_comment(rows[i]),
            count_filled(named),
            len(set(named)),
            names_classes(rows[i]),
            -sample.count(rows[i], Kind.NUMBER),
            lines[i] - i,  # the later of two blocks separated by an empty line
            -i,
        )

    above = range(min(len(rows), 5) if first_data is None else first_data)
    candidates = [i for i in above if sample.could_be_header(rows[i])]
    if sample.prose:
        return min(candidates, key=lambda i: is_comment(rows[i]), default=None)
    if not any(sample.numeric):
        # Among rows of text, one whose class is rare looks like names too.
        return next((i for i in candidates if count_filled(rows[i]) >= sample.typical), None)
    return max(candidates, key=rank, default=None)

"""Guessing which column holds the documents and which their classes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, isolated
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.tables.cell_values import Kind, kind_of
from pgm_explorer.tables.documents.rows import DocumentRows
from pgm_explorer.tables.header_words import (
    SPLIT_NAMES,
    TEXT_NAMES,
    TOPIC_NAMES,
    ClassHint,
    class_hint,
    is_known_name,
    names_count,
    names_identifier,
    names_prediction,
    names_split,
    names_time_or_place,
    names_truth,
    words,
)
from pgm_explorer.tables.options import GUESS, ReadOptions
from pgm_explorer.tables.raw.headings import headings
from pgm_explorer.tables.raw.layout import TableLayout, find_layout
from pgm_explorer.tables.raw.splitting import Row
from pgm_explorer.tables.table import find_column, titled

_SAMPLE = 400  # rows
_HEADER_SAMPLE = 2000  # rows
_YEAR_OR_DATE = re.compile(r"(19|20)\d\d([-/.].*)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}")
_FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]\d*")
_FEW_ROWS = 4  # so few that each may have a class of its own
_MOST_RIVALS = 4
_TOP = 20  # rows, among which the header is


@dataclass(frozen=True)
class DocumentColumns:
    """The columns of a table of documents, with the indices of its text and its class."""

    names: tuple[str, ...]
    text: int
    label: int | None  # None if the documents have no classes
    rows: list[int]  # which of the table's rows are data
    notes: tuple[str, ...]


def choose_columns(
    table: DocumentRows,
    source: str,
    text: str | None,
    label: str | None,
    like: Sequence[str] = (),
    *,
    classes_optional: bool = False,
) -> DocumentColumns:
    """Find the header, and the columns that are given or else guessed, as in `read_documents`."""
    layout = _layout(table, [name for name in (text, label, *like) if name])
    header = [*layout.header, *[""] * (table.width - len(layout.header))]
    names = tuple(heading.name for heading in headings(header))
    if like and set(like) <= set(header):
        text, label = text or like[0], label or like[1]
    elif classes_optional and like and like[0] in header:
        text = text or like[0]
    below = range(layout.first_line - 1, len(table.cells))
    repeat = table.cells[layout.header_line - 1] if layout.header_line else None
    data = [i for i in below if table.cells[i] != repeat]
    rows = [table.cells[i] for i in data if len(table.cells[i]) == table.width]
    if not rows:
        raise InputError(f"{source} has no rows of data.")

    text_at = find_column(names, text, source) if text else None
    try:
        label_at = find_column(names, label, source) if label else None
    except InputError:
        if not classes_optional:
            raise
        label_at = None
    if text_at is None:
        text_at = 0 if table.width == 1 else _guess_text(rows, names, label_at, source)
    rivals: list[int] = []
    if label_at is None and classes_optional:
        # Where the header is the training file's, only its name can make a column the class.
        by_name = bool(layout.header and (label or (like and like[0] in header)))
        label_at = _optional_label(rows, names, text_at, by_name)
    elif label_at is None:
        label_at, *rivals = _guess_label(rows, names, text_at, source)
    if text_at == label_at:
        raise InputError(f"{titled(names[text_at])} cannot be both the text and the class.")
    notes = []
    if label_at is not None and table.width > 2 and not (text and label):
        notes.append(f"Took the text from {names[text_at]} and the class from {names[label_at]}.")
    if rivals:
        others = " or ".join(isolated(names[j]) for j in rivals[:_MOST_RIVALS])
        notes.append(f"The class could also be {others}.")
    if titles := (layout.header_line or 1) - 1:
        notes.append(f"Ignored {counted(titles, 'line')} above the table.")
    if ignored := len(layout.units) + len(below) - len(data):
        notes.append(f"Ignored {counted(ignored, 'row')} of types or repeated names.")
    unnamed = [j for j in range(text_at + 1, table.width) if not header[j] and j != label_at]
    if layout.header and (spilled := sum(any(row[j] for j in unnamed) for row in rows)):
        notes.append(f"Ignored text in columns with no name, in {counted(spilled, 'row')}.")
    return DocumentColumns(names, text_at, label_at, data, tuple(notes))


def _layout(table: DocumentRows, asked: Sequence[str]) -> TableLayout:
    """Find the header, which is sure to be there if the first row has a name that was asked for.

    The layout's line numbers count the rows of `table`, from 1.
    """
    cells, wanted = table.cells, {name.casefold() for name in asked if not name.isdecimal()}
    if table.width == 1:
        name = cells[0][0].strip()
        if table.headed or name.casefold() in wanted or is_known_name(name):
            return TableLayout((name,), (False,), 2, (name,), 1)
        return TableLayout((), (), 1)
    top = next((i for i, row in enumerate(cells[:_TOP]) if sum(map(bool, row)) > 1), 0)
    named = table.headed or any(cell.strip().casefold() in wanted for cell in cells[top])
    # Sample the whole file, since it may be sorted by class.
    step = len(cells) // _HEADER_SAMPLE + 1
    at = [*range(len(cells))[:_TOP], *range(_TOP, len(cells), step)]
    options = ReadOptions(header=True, first_line=top + 1) if named else GUESS
    layout = find_layout([cells[i] for i in at], [i + 1 for i in at], options, prose=True)
    return layout or TableLayout((), (), 1)


def _class_hint(name: str) -> ClassHint:
    likely = not TOPIC_NAMES.isdisjoint(words(name)[-1:])
    return max(class_hint(name), ClassHint.LIKELY if likely else ClassHint.NOT)


def _guess_text(rows: Sequence[Row], names: Sequence[str], label: int | None, source: str) -> int:
    """Return the column whose distinct cells hold the most words."""
    sample = rows[:: len(rows) // _SAMPLE + 1]

    def rank(j: int) -> float:
        cells = {row[j].strip() for row in sample}
        if names[j].lower() in TEXT_NAMES:
            return 3 * sum(len(cell.split()) for cell in cells) + len(sample)
        if j == label or class_hint(names[j]) >= ClassHint.LIKELY or names_identifier(names[j]):
            return 0
        size = sum(len(c.split()) for c in cells if len(c) > 40 or kind_of(c) is Kind.TEXT)
        categories = size <= len(cells) <= min(MAX_CLASSES, len(sample) / 4)
        # Dates and times have many words, but differ only in their numbers.
        forms = {re.sub(r"\b\d+\b", "", cell) for cell in cells}
        return 0 if categories else size * len(forms) / len(cells)

    best = max(reversed(range(len(names))), key=rank)
    if not rank(best):
        raise InputError(
            f"{source} has no column that looks like documents. Choose the text column."
        )
    return best


def _optional_label(
    rows: Sequence[Row], names: Sequence[str], text: int, by_name: bool
) -> int | None:
    """Guess the class column of a table that may have none."""

    def holds_classes(j: int) -> bool:
        if _class_hint(names[j]):
            return True
        values = {row[j].strip() for row in rows} - {""}
        if by_name or names_identifier(names[j]) or not 0 < len(values) <= MAX_CLASSES:
            return False
        names_of_classes = len(rows) <= _FEW_ROWS and all(" " not in value for value in values)
        return len(values) < len(rows) or names_of_classes

    candidates = [j for j in range(len(names)) if j != text and holds_classes(j)]
    return next(iter(_likeliest_labels(rows, names, candidates)), None)


def _guess_label(rows: Sequence[Row], names: Sequence[str], text: int, source: str) -> list[int]:
    others = [j for j in range(len(names)) if j != text]
    if not (labels := _likeliest_labels(rows, names, others)):
        raise InputError(
            f"{source} has no column that looks like classes: text or whole numbers, "
            f"with at most {MAX_CLASSES} different values."
        )
    return labels


def _likeliest_labels(
    rows: Sequence[Row], names: Sequence[str], candidates: Sequence[int]
) -> list[int]:
    """Return the likeliest class column, followed by any that could as well be the class."""
    if len(candidates) == 1:
        return [*candidates]
    cells = {j: [row[j].strip() for row in rows] for j in candidates}
    values = {j: set(cells[j]) - {""} for j in candidates}
    qualified = [
        j
        for j in candidates
        if 0 < len(values[j]) <= MAX_CLASSES and not any(map(_FRACTION.fullmatch, values[j]))
    ]

    def is_numeric(j: int) -> bool:
        return all(kind_of(value) is Kind.NUMBER for value in values[j])

    def rank(j: int) -> tuple[object, ...]:
        """Return the tests that a class column should pass, the most important first."""
        name, repeats = names[j], 2 * len(values[j]) <= len(rows)
        partners = (k for k in qualified if not names_prediction(names[k]))
        return (
            len(values[j]) > 1 and (repeats or not names_identifier(name)),
            not (names_prediction(name) and any(values[j] <= values[k] for k in partners)),
            not (names_split(name) or {value.lower() for value in values[j]} <= SPLIT_NAMES),
            _class_hint(name),
            names_truth(name),
            repeats or len(rows) <= _FEW_ROWS,
            not (names_time_or_place(name) or all(map(_YEAR_OR_DATE.fullmatch, values[j]))),
            not (names_count(name) and is_numeric(j)),
            not names_identifier(name),
            2 * cells[j].count("") < len(rows),
        )

    def same_grouping(j: int, k: int) -> bool:
        pairs = set(zip(cells[j], cells[k], strict=True))
        return len(pairs) == len(set(cells[j])) == len(set(cells[k]))

    if not qualified:
        return []
    ranks = {j: rank(j) for j in qualified}
    best = max(qualified, key=lambda j: (ranks[j], -len(values[j])))
    twins = [j for j in qualified if same_grouping(j, best)]
    rivals = [j for j in qualified if ranks[j] == ranks[best] and j not in twins]
    if is_numeric(best) and 2 * len(values[best]) <= len(rows):
        # Of two columns that give the same classes, the one with names reads better than codes.
        best = next((j for j in twins if not is_numeric(j)), best)
    return [best, *rivals]

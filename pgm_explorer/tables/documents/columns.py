"""Guessing which column holds the documents and which their classes, and whether they are named."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.tables.documents.rows import Rows
from pgm_explorer.tables.header_words import Naming, class_naming, names_identifier, words
from pgm_explorer.tables.raw.first_rows import is_comment
from pgm_explorer.tables.raw.headings import headings
from pgm_explorer.tables.raw.splitting import Row
from pgm_explorer.tables.spelling import Kind, kind_of
from pgm_explorer.tables.table import find_column, titled

_TEXT_NAMES = {"text", "message", "document", "review", "sentence", "body", "content", "tweet"}
_TEXT_NAMES |= {"sms", "email", "comment", "headline", "phrase", "texte", "texto", "текст"}
_CLASS_NAMES = {"sentiment", "polarity", "topic", "spam", "liked", "language", "emotion", "tag"}
_NUMBERED = re.compile(r"(v|x|col|column|var|field)[ _]?\d+", re.IGNORECASE)
_ORANGE_FLAG = re.compile(r"|class|meta|ignore|(meta )?\w+=\w+")
_SAMPLE = 400  # rows
_MANY = 20  # rows, among which a class of one document would be a surprise


@dataclass(frozen=True)
class Columns:
    names: tuple[str, ...]
    text: int
    label: int
    rows: list[int]  # which of the table's rows are data
    notes: tuple[str, ...]


def choose_columns(
    table: Rows, source: str, text: str | None, label: str | None, like: Sequence[str] = ()
) -> Columns:
    top = _top_row(table.cells[:20])
    first = [cell.strip() for cell in table.cells[top]]
    first += [""] * (table.width - len(first))
    aside = _header_rows(table.cells, top)
    below = [i for i in range(top + 1, len(table.cells)) if i not in aside]
    rest = [table.cells[i] for i in below if len(table.cells[i]) == table.width]
    asked = [name for name in (text, label, *like) if name and not name.isdecimal()]
    headed = table.headed or _is_header(first, rest, asked)
    names = tuple(heading.name for heading in headings(first if headed else [""] * table.width))
    if headed and like and set(like) <= set(first):
        text, label = text or like[0], label or like[1]
    rows = rest if headed else [first, *rest]
    if not rows:
        raise InputError(f"{source} has no rows of data.")

    text_at, label_at = (find_column(names, n, source) if n else None for n in (text, label))
    if text_at is None:
        text_at = _guess_text(rows, names, label_at, source)
    if label_at is None:
        label_at = _guess_label(rows, names, text_at, source)
    if text_at == label_at:
        raise InputError(f"{titled(names[text_at])} cannot be both the text and the class.")
    notes = []
    if table.width > 2 and not (text and label):
        notes.append(f"Took the text from {names[text_at]} and the class from {names[label_at]}.")
    if headed and top:
        notes.append(f"Ignored {counted(top, 'line')} above the table.")
    if headed and aside:
        notes.append(f"Ignored {counted(len(aside), 'row')} of types or repeated names.")
    unnamed = [j for j in range(text_at + 1, table.width) if not first[j] and j != label_at]
    if headed and (spilled := sum(any(row[j] for j in unnamed) for row in rows)):
        notes.append(f"Ignored text in columns with no name, in {counted(spilled, 'row')}.")
    data = below if headed else list(range(len(table.cells)))
    return Columns(names, text_at, label_at, data, tuple(notes))


def _top_row(rows: Sequence[Row]) -> int:
    """Only titles come before it. A line like a comment may be a document, unless names follow."""
    full = [i for i, row in enumerate(rows) if sum(map(bool, row)) > 1] or [0]
    plain = next((i for i in full if not is_comment(rows[i])), full[0])
    return plain if _are_names(rows[plain]) else full[0]


def _header_rows(rows: Sequence[Row], top: int) -> set[int]:
    """The rows that go with a header: its repeats where files were joined, and Orange's two."""
    found = set()
    if _are_names(rows[top]):
        found = {i for i in range(top + 1, len(rows)) if rows[i] == rows[top]}
    if len(rows) > top + 3:
        types, flags = rows[top + 1 : top + 3]
        if "string" in types and all(map(_ORANGE_FLAG.fullmatch, flags)):
            found |= {top + 1, top + 2}
    return found


def _are_names(row: Row) -> bool:
    named = [cell for cell in map(str.strip, row) if _is_name(cell)]
    return len(named) > 1 and all(len(cell.split()) <= 2 for cell in row)


def _is_header(first: Row, rest: Sequence[Row], asked: Sequence[str]) -> bool:
    if not {name.casefold() for name in asked}.isdisjoint(cell.casefold() for cell in first):
        return True
    if any(len(cell.split()) > 4 for cell in first):
        return False
    columns = [Counter(row[j].strip() for row in rest) for j in range(len(first))]
    few = [(cell, c) for cell, c in zip(first, columns, strict=True) if len(c) <= MAX_CLASSES]
    recurs = any(cell and column[cell] for cell, column in few)
    named = [cell for cell in first if _is_name(cell)]
    if recurs:  # a column of 0 and 1 may be named 1, and one of ham and spam may be named spam
        by_pandas = first in (["0", "1"], ["", "0", "1"])
        return by_pandas or (any(cell.lower() in _TEXT_NAMES for cell in first) and len(named) > 1)
    if any(cell.lower() not in _CLASS_NAMES for cell in named):
        return True
    if len(rest) > 1 and any(
        kind_of(cell) is Kind.TEXT and all(map(str.isdecimal, column))
        for cell, column in zip(first, columns, strict=True)
    ):
        return True
    # Or else its class would have this one document, while each of the others has several.
    # Among a few typed documents that does happen, so there a name must look like one.
    hinted = not _TEXT_NAMES.isdisjoint(word for cell in first for word in words(cell))
    longest = 2 if hinted or len(rest) >= _MANY else 1
    brief = all(len(cell.split()) <= longest for cell in first)
    return brief and any(len(column) > 1 and 2 * len(column) <= len(rest) for _, column in few)


def _is_name(cell: str) -> bool:
    if len(words(cell)) > 2:
        return False
    known = cell.lower() in _TEXT_NAMES | _CLASS_NAMES or bool(_NUMBERED.fullmatch(cell))
    return known or (" " not in cell and class_naming(cell) >= Naming.LIKELY)


def _class_naming(name: str) -> Naming:
    likely = not _CLASS_NAMES.isdisjoint(words(name)[-1:])
    return max(class_naming(name), Naming.LIKELY if likely else Naming.NOT)


def _guess_text(rows: Sequence[Row], names: Sequence[str], label: int | None, source: str) -> int:
    """The column with the most words in its different cells."""
    sample = rows[:: len(rows) // _SAMPLE + 1]

    def merit(j: int) -> float:
        cells = {row[j].strip() for row in sample}
        if names[j].lower() in _TEXT_NAMES:
            return 3 * sum(len(cell.split()) for cell in cells) + len(sample)
        if j == label or class_naming(names[j]) >= Naming.LIKELY or names_identifier(names[j]):
            return 0
        size = sum(len(c.split()) for c in cells if len(c) > 40 or kind_of(c) is Kind.TEXT)
        categories = size <= len(cells) <= min(MAX_CLASSES, len(sample) / 4)
        # Dates and times have many words, but differ only in their numbers.
        forms = {re.sub(r"\b\d+\b", "", cell) for cell in cells}
        return 0 if categories else size * len(forms) / len(cells)

    best = max(reversed(range(len(names))), key=merit)
    if not merit(best):
        raise InputError(f"{source} has no column that looks like documents.")
    return best


def _guess_label(rows: Sequence[Row], names: Sequence[str], text: int, source: str) -> int:
    others = [j for j in range(len(names)) if j != text]
    if len(others) == 1:
        return others[0]
    merits = {}
    for j in others:
        values = Counter(row[j].strip() for row in rows)
        blank = values.pop("", 0)
        fractions = any(re.fullmatch(r"-?\d*[.,]\d*[1-9]\d*", value) for value in values)
        if 0 < len(values) <= MAX_CLASSES and not fractions:
            plausible = len(values) > 1 and not names_identifier(names[j])
            merits[j] = (plausible, _class_naming(names[j]), 2 * blank < len(rows), -len(values))
    if not merits:
        raise InputError(f"{source} has no column with {MAX_CLASSES} classes or fewer.")
    return max(merits, key=merits.__getitem__)

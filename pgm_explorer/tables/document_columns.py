"""Guessing which column holds the documents and which their classes, and whether they are named."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.wording import counted
from pgm_explorer.tables.headings import headings
from pgm_explorer.tables.prose import Rows
from pgm_explorer.tables.spelling import Kind, kind_of
from pgm_explorer.tables.splitting import Row
from pgm_explorer.tables.table import find_column
from pgm_explorer.tables.vocabulary import Naming, class_naming, names_identifier, words

_TEXT_NAMES = {"text", "message", "document", "review", "sentence", "body", "content", "tweet"}
_TEXT_NAMES |= {"sms", "email", "comment", "headline", "phrase", "texte", "texto", "текст"}
_CLASS_NAMES = {"sentiment", "polarity", "topic", "spam", "liked", "language", "emotion", "tag"}
_NUMBERED = re.compile(r"(v|x|col|column|var|field)[ _]?\d+", re.IGNORECASE)
_SAMPLE = 400  # rows


@dataclass(frozen=True)
class Columns:
    names: tuple[str, ...]
    text: int
    label: int
    start: int  # the first row of data
    notes: tuple[str, ...]


def choose_columns(
    table: Rows, source: str, text: str | None, label: str | None, like: Sequence[str] = ()
) -> Columns:
    # Above the first row with two cells there can only be titles.
    top = next((i for i, row in enumerate(table.cells[:20]) if sum(map(bool, row)) > 1), 0)
    first = [cell.strip() for cell in table.cells[top]]
    first += [""] * (table.width - len(first))
    rest = [row for row in table.cells[top + 1 :] if len(row) == table.width]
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
        raise InputError(f"Column {names[text_at]} cannot be both the text and the class.")
    notes = []
    if table.width > 2 and not (text and label):
        notes.append(f"Took the text from {names[text_at]} and the class from {names[label_at]}.")
    if headed and top:
        notes.append(f"Ignored {counted(top, 'line')} above the table.")
    unnamed = [j for j in range(text_at + 1, table.width) if not first[j] and j != label_at]
    if headed and (spilled := sum(any(row[j] for j in unnamed) for row in rows)):
        notes.append(f"Ignored text in columns with no name, in {counted(spilled, 'row')}.")
    return Columns(names, text_at, label_at, top + 1 if headed else 0, tuple(notes))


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
    # Or else its class would have this one document, while each of the others has several.
    brief = all(len(cell.split()) <= 2 for cell in first)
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
        return 0 if categories else size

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

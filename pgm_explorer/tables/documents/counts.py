"""Documents that a file holds as counts of words, converted back to text."""

import re
from collections.abc import Sequence

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.tables.documents.rows import DocumentRows
from pgm_explorer.tables.header_words import TEXT_NAMES, class_hint, names_identifier
from pgm_explorer.tables.options import MAX_BYTES
from pgm_explorer.tables.raw.headings import headings
from pgm_explorer.tables.table import find_column

_SAMPLE = 400  # rows
_COUNT = re.compile(r"\s*(\d{1,7})(\.0*)?\s*")
_FEWEST_WORDS = 3


def counts_as_text(table: DocumentRows, source: str, label: str | None) -> DocumentRows:
    """Turn a matrix of word counts into texts and classes. Return any other table unchanged."""
    header, *body = table.cells
    if len(body) < 2 or table.width < 2 or any(len(row) != table.width for row in table.cells):
        return table
    columns = list(zip(*body[:: len(body) // _SAMPLE + 1], strict=True))
    if table.width == 2:
        return _of_vectors(table, columns, source)
    counts = [j for j, cells in enumerate(columns) if all(map(_COUNT.fullmatch, cells))]
    others = [j for j in range(table.width) if j not in counts]
    if len(others) > 3 or any(_is_prose(header[j], columns[j], len(counts)) for j in others):
        return table
    named = table.headed or not all(_COUNT.fullmatch(header[j]) for j in counts)
    names = [heading.name for heading in headings(header if named else [""] * table.width)]
    at = find_column(names, label, source) if label else _class_column(names, columns, others)
    # Only the first column can number the rows: any other "id" or "no" is a word.
    counts = [
        j for j in counts if j != at and (j or (header[j] and not names_identifier(names[j])))
    ]
    cells = [cell for j in counts for cell in columns[j]]
    if len(counts) < _FEWEST_WORDS or 10 * sum(not float(cell) for cell in cells) < len(cells):
        return table
    vocabulary = [re.sub(r"\W+", "_", names[j]) for j in counts]
    rows = [(row[at], [row[j] for j in counts]) for row in table.cells[named:]]
    note = (
        f"Read {counted(len(counts), 'column')} as counts of words, and {names[at]} as the class."
    )
    return _written_out(table, vocabulary, rows, note, source)


def _of_vectors(table: DocumentRows, columns: list[tuple[str, ...]], source: str) -> DocumentRows:
    """Convert a table in which one cell of each row holds all its counts, separated by spaces."""
    for j, cells in enumerate(columns):
        sizes = {len(cell.split()) for cell in cells}
        if len(sizes) == 1 and min(sizes) >= _FEWEST_WORDS and _is_vector(" ".join(cells)):
            rows = [(row[1 - j], row[j].split()) for row in table.cells if _is_vector(row[j])]
            vocabulary = [f"word{n + 1}" for n in range(min(sizes))]
            note = f"Read the numbers as counts of words, named word1 to {vocabulary[-1]}."
            return _written_out(table, vocabulary, rows, note, source)
    return table


def _is_vector(cell: str) -> bool:
    return all(map(_COUNT.fullmatch, cell.split()))


def _is_prose(name: str, cells: Sequence[str], n_counts: int) -> bool:
    """Tell documents from titles, which differ only in a number or are short beside many counts."""
    forms = {re.sub(r"\d+", "", cell) for cell in cells}
    spaces_per_cell = sum(form.count(" ") for form in forms) / len(cells)
    return name.lower() in TEXT_NAMES or spaces_per_cell > (4 if n_counts >= 20 else 0.8)


def _class_column(names: list[str], columns: list[tuple[str, ...]], texts: list[int]) -> int:
    """Prefer a column of text, then one at either end. A name says little: it may be a word."""

    def rank(j: int) -> tuple[object, ...]:
        ends = j in (0, len(names) - 1)
        varied = 1 < len(set(columns[j])) <= min(MAX_CLASSES, len(columns[j]) - 1)
        return varied, j in texts, ends, class_hint(names[j]), j

    return max(range(len(names)), key=rank)


def _written_out(
    table: DocumentRows,
    vocabulary: list[str],
    rows: list[tuple[str, list[str]]],
    note: str,
    source: str,
) -> DocumentRows:
    """Write out each row's words, each as often as it is counted."""
    cells, lines, size = [["class", "text"]], table.lines[-len(rows) :], 0
    for line, (label, counts) in zip(lines, rows, strict=True):
        if len(counts) != len(vocabulary) or not all(
            c == "0" or _COUNT.fullmatch(c) for c in counts
        ):
            raise InputError(f"Line {line} of {source} does not hold a count for each word.")
        used = [
            (word + " ", int(float(c)))
            for word, c in zip(vocabulary, counts, strict=True)
            if c != "0"
        ]
        if (size := size + sum(len(word) * count for word, count in used)) > MAX_BYTES:
            raise InputError(
                f"{source} counts more text than the limit of {MAX_BYTES // 10**9} GB."
            )
        cells.append([label, "".join(word * count for word, count in used)])
    return DocumentRows(cells, [0, *lines], 2, (*table.notes, note), headed=True)

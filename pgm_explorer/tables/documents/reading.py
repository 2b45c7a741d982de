"""Labelled documents from a table, or from a folder with a subfolder for each class."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.tables.columns.labels import read_levels
from pgm_explorer.tables.documents.columns import DocumentColumns, choose_columns
from pgm_explorer.tables.documents.counts import counts_as_text
from pgm_explorer.tables.documents.folders import FolderContents, read_folder, read_zipped_folder
from pgm_explorer.tables.documents.markup import remove_markup
from pgm_explorer.tables.documents.rows import DocumentRows, read_rows, rejoined
from pgm_explorer.tables.options import GUESS, ReadOptions
from pgm_explorer.tables.raw.decoding import check_start
from pgm_explorer.tables.table import at_lines, titled, too_many_classes

_WORD_GAP = re.compile(r"[^\W\d_][,.!?]? [^\W\d_]")


@dataclass(frozen=True, eq=False)
class Documents:
    """The texts of a table or a folder, with notes on how they were read."""

    texts: dict[str, list[str]]  # by class, in the order of the classes
    skipped: int = 0
    notes: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()  # the names of a table's columns
    chosen: tuple[str, ...] = ()  # the names of its text column and its class column
    unlabelled: tuple[str, ...] = ()  # the texts with no class, if classes are optional


def read_documents(
    path: Path,
    text: str | None = None,
    label: str | None = None,
    options: ReadOptions = GUESS,
    progress: Progress = unwatched,
    like: Sequence[str] = (),
    *,
    classes_optional: bool = False,
) -> Documents:
    """Read the documents of a table, a folder or a zipped folder.

    `like` holds the text and class columns of the training file. Columns that are not given are
    those of `like` if the header has them, and are otherwise guessed. With `classes_optional`,
    documents that have no class are returned in `unlabelled`, and not skipped or refused.
    """
    needs_table = text or label or options.sheet
    reading = options.encoding, progress, classes_optional
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        if needs_table:
            raise InputError(f"{path.name} is a folder, so it has no columns or sheets to choose.")
        return _of_folder(read_folder(path, path.resolve().name or str(path), *reading))
    if not needs_table and (contents := read_zipped_folder(path, *reading)):
        return _of_folder(contents)

    table = read_rows(path, options, progress, one_column=classes_optional)
    if not text and (written_out := counts_as_text(table, path.name, label)) is not table:
        table, label = written_out, None
    chosen = choose_columns(table, path.name, text, label, like, classes_optional=classes_optional)
    if chosen.label is None:
        return _without_classes(table, chosen, path.name, like)
    return _with_classes(table, chosen, path.name, classes_optional)


def documents_if_prose(
    path: Path, label: str | None, options: ReadOptions, progress: Progress
) -> Documents | None:
    """Read a table's documents if a column holds sentences, and not merely short names."""
    try:
        if not os.path.isfile(path):  # noqa: PTH113 - a pipe cannot be read a second time
            return None
        # Checking the start avoids reading a large table of numbers a second time.
        start = check_start(path, options.encoding)
        if start is not None and 2 * len(_WORD_GAP.findall(start)) < start.count("\n"):
            return None
        documents = read_documents(path, None, label, options, progress)
    except InputError:
        return None
    sample = [text for texts in documents.texts.values() for text in texts[:100]]
    gaps = sum(len(_WORD_GAP.findall(text)) for text in set(sample))
    return documents if gaps > len(sample) else None


def _of_folder(contents: FolderContents) -> Documents:
    texts, unlabelled, skipped, notes = contents
    notes += remove_markup(*texts.values(), unlabelled)
    return Documents(texts, skipped, notes, unlabelled=tuple(unlabelled))


def _with_classes(
    table: DocumentRows, chosen: DocumentColumns, source: str, classes_optional: bool
) -> Documents:
    label = chosen.label
    assert label is not None
    rows, lines = [table.cells[i] for i in chosen.rows], [table.lines[i] for i in chosen.rows]
    # A row that is cut short may be a stray line, so it cannot bring a new class.
    classes = {row[label] for row in rows if len(row) == table.width}
    rows = [row + [""] * (table.width - len(row)) for row in rows]
    levels = read_levels(row[label] if row[label] in classes else "" for row in rows)
    names = chosen.names[chosen.text], chosen.names[label]
    if levels is None:
        raise too_many_classes(names[1])
    if not (levels.names or classes_optional):
        raise InputError(f"{titled(names[1])} of {source} is empty, so there are no classes.")
    texts: dict[str, list[str]] = {name: [] for name in levels.names}
    unlabelled, skipped_lines = [], []
    for row, line, code in zip(rows, lines, levels.codes.tolist(), strict=True):
        if code >= 0:
            texts[levels.names[code]].append(row[chosen.text].strip())
        elif classes_optional:
            unlabelled.append(row[chosen.text].strip())
        else:
            skipped_lines.append(line)
    notes = *table.notes, *chosen.notes, *levels.notes, *remove_markup(*texts.values(), unlabelled)
    if skipped_lines:
        skipped = counted(len(skipped_lines), "row")
        notes += (f"Skipped {skipped} with no class ({at_lines(skipped_lines)}).",)
    return Documents(texts, len(skipped_lines), notes, chosen.names, names, tuple(unlabelled))


def _without_classes(
    table: DocumentRows, chosen: DocumentColumns, source: str, like: Sequence[str]
) -> Documents:
    # With no header and no row numbers, the separators are the punctuation of plain lines.
    headerless = len(chosen.rows) == len(table.cells)
    if headerless and table.separator and not all(row[0].isdecimal() for row in table.cells):
        lines = [[rejoined(row, table.separator)] for row in table.cells]
        table = replace(table, cells=lines, width=1)
        chosen = choose_columns(table, source, None, None, like, classes_optional=True)
    rows = (table.cells[i] for i in chosen.rows)
    texts = [row[chosen.text].strip() if chosen.text < len(row) else "" for row in rows]
    notes = *table.notes, *chosen.notes, *remove_markup(texts)
    return Documents({}, notes=notes, columns=chosen.names, unlabelled=tuple(texts))

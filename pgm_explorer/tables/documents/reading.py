"""Labelled documents from a table, or from a folder with a subfolder for each class."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, listed
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.tables.columns.labels import in_class_order, read_levels
from pgm_explorer.tables.documents.columns import Columns, choose_columns
from pgm_explorer.tables.documents.counts import spelled_out
from pgm_explorer.tables.documents.rows import Rows, read_rows, rejoined
from pgm_explorer.tables.header_words import words
from pgm_explorer.tables.options import GUESS, MAX_BYTES, ReadOptions
from pgm_explorer.tables.raw.decoding import check_start, encoding_notes, read_text
from pgm_explorer.tables.table import at_lines, shortened, titled, too_many_classes

_SYSTEM_FILES = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)
_SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation", "dev"}
_NO_CLASS = re.compile(
    r"_?(unsup(ervised)?|un[-_ ]?label+ed|no[-_ ]?(label|class)s?|unclassified|unsorted"
    r"|to[-_ ]?(classify|predict|label))([-_ ]?(data|docs|documents|texts?))?",
    re.IGNORECASE,
)
_WORD_GAP = re.compile(r"[^\W\d_][,.!?]? [^\W\d_]")


@dataclass(frozen=True, eq=False)
class Documents:
    texts: dict[str, list[str]]  # by class, in the classes' order
    skipped: int = 0
    notes: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()  # of a table
    chosen: tuple[str, ...] = ()  # of those, the text's and the class's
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
    """Read the documents of a table or a folder.

    `like` holds the text and class columns of the training file. Columns that are not given are
    those of `like` if the header has them, and are otherwise guessed. With `classes_optional`,
    documents that have no class are returned in `unlabelled`, and not skipped or refused.
    """
    if not os.path.isdir(path):  # noqa: PTH112 - Path's own raises on a name that is too long
        return _of_table(path, text, label, options, progress, like, classes_optional)
    if text or label or options.sheet:
        raise InputError(f"{path.name} is a folder, so it has no columns or sheets to choose.")
    return _of_folder(path, options.encoding, progress, classes_optional)


def documents_if_prose(
    path: Path, label: str | None, options: ReadOptions, progress: Progress
) -> Documents | None:
    """The documents, if a column holds sentences. A column of short names does not count."""
    try:
        if not os.path.isfile(path):  # noqa: PTH113 - a pipe cannot be read a second time
            return None
        # Checking the start avoids reading a large table of numbers a second time.
        start = check_start(path, options.encoding)
        if start is not None and 2 * len(_WORD_GAP.findall(start)) < start.count("\n"):
            return None
        found = read_documents(path, None, label, options, progress)
    except InputError:
        return None
    sample = [text for own in found.texts.values() for text in own[:100]]
    gaps = sum(len(_WORD_GAP.findall(text)) for text in set(sample))
    return found if gaps > len(sample) else None


def _of_table(
    path: Path,
    text: str | None,
    label: str | None,
    options: ReadOptions,
    progress: Progress,
    like: Sequence[str],
    classes_optional: bool,
) -> Documents:
    table = read_rows(path, options, progress, one_column=classes_optional)
    if not text and (spelled := spelled_out(table, path.name, label)) is not table:
        table, label = spelled, None
    chosen = choose_columns(table, path.name, text, label, like, classes_optional=classes_optional)
    if chosen.label is None:
        return _without_classes(table, chosen, path.name, like)
    rows, lines = [table.cells[i] for i in chosen.rows], [table.lines[i] for i in chosen.rows]
    # A row that is cut short may be a stray line, so it cannot bring a new class.
    known = {row[chosen.label] for row in rows if len(row) == table.width}
    rows = [row + [""] * (table.width - len(row)) for row in rows]
    levels = read_levels(row[chosen.label] if row[chosen.label] in known else "" for row in rows)
    names = chosen.names[chosen.text], chosen.names[chosen.label]
    if levels is None:
        raise too_many_classes(names[1])
    if not (levels.names or classes_optional):
        raise InputError(f"{titled(names[1])} of {path.name} is empty, so there are no classes.")
    texts: dict[str, list[str]] = {name: [] for name in levels.names}
    unlabelled, skipped_lines = [], []
    for row, line, code in zip(rows, lines, levels.codes.tolist(), strict=True):
        if code >= 0:
            texts[levels.names[code]].append(row[chosen.text].strip())
        elif classes_optional:
            unlabelled.append(row[chosen.text].strip())
        else:
            skipped_lines.append(line)
    notes = [*table.notes, *chosen.notes, *levels.notes]
    if skipped_lines:
        skipped = counted(len(skipped_lines), "row")
        notes.append(f"Skipped {skipped} with no class ({at_lines(skipped_lines)}).")
    return Documents(
        texts, len(skipped_lines), tuple(notes), chosen.names, names, tuple(unlabelled)
    )


def _without_classes(table: Rows, chosen: Columns, source: str, like: Sequence[str]) -> Documents:
    # With no header and no row numbers, the separators are the punctuation of plain lines.
    headerless = len(chosen.rows) == len(table.cells)
    if headerless and table.separator and not all(row[0].isdecimal() for row in table.cells):
        lines = [[rejoined(row, table.separator)] for row in table.cells]
        table = replace(table, cells=lines, width=1)
        chosen = choose_columns(table, source, None, None, like, classes_optional=True)
    rows = (table.cells[i] for i in chosen.rows)
    texts = tuple(row[chosen.text].strip() if chosen.text < len(row) else "" for row in rows)
    notes = (*table.notes, *chosen.notes)
    return Documents({}, notes=notes, columns=chosen.names, unlabelled=texts)


def _of_folder(
    folder: Path, encoding: str | None, progress: Progress, classes_optional: bool
) -> Documents:
    title = folder.resolve().name or str(folder)
    entries = _entries(folder)
    subfolders = [entry for entry in entries if entry.is_dir()]
    if not (subfolders or classes_optional):
        raise InputError(f"{title} needs a subfolder of documents for each class.")
    splits = {split: own for own in subfolders for split in _SPLITS & {*words(own.name)}}
    if (training := splits.get("train") or splits.get("training")) and len(splits) == len(
        subfolders
    ):
        found = _of_folder(Path(training), encoding, progress, classes_optional)
        others = [own.name for own in subfolders if own is not training]
        left = f" {listed(others)} may be given as the test set." if others else ""
        return replace(found, notes=(f"Read the classes in {training.name}.{left}", *found.notes))
    if len(subfolders) > MAX_CLASSES:
        raise InputError(f"{title} has over {MAX_CLASSES} subfolders, too many to be classes.")
    faults: list[str] = []
    unclassed = [entry.name for entry in subfolders if _NO_CLASS.fullmatch(entry.name)]
    classes = [entry for entry in subfolders if entry.name not in unclassed]
    texts: dict[str, list[str]] = {entry.name: [] for entry in classes}
    files = [(texts[entry.name], path) for entry in classes for path in _files(entry, faults)]
    loose = [entry for entry in entries if not entry.is_dir()]
    unlabelled: list[str] = []
    if classes_optional:
        sources = [entry for entry in subfolders if entry.name in unclassed]
        files += [(unlabelled, path) for entry in sources for path in _files(entry, faults)]
        if not subfolders:
            files, loose = [(unlabelled, path) for path in _files(folder, faults)], []
    size, encodings = 0, Counter[str]()
    for done, (destination, path) in enumerate(files):
        progress(done / len(files))
        try:
            text, used = read_text(path, encoding)
        except InputError as error:
            faults.append(str(error))
            continue
        destination.append(text.strip())
        encodings[used] += 1
        if (size := size + len(text)) > MAX_BYTES:
            raise InputError(f"{title} holds more text than the limit of {MAX_BYTES // 10**9} GB.")
    if not (any(texts.values()) or unlabelled):
        where = f"The subfolders of {title} hold" if subfolders else f"{title} holds"
        if unclassed and not (classes or classes_optional):
            raise InputError(f"{title} needs a subfolder of documents for each class.")
        raise InputError(" ".join([f"{where} no documents that can be read.", *faults[:1]]))

    notes = []
    if faults:
        first = " ".join(list(Counter(faults))[:3])
        notes.append(f"Skipped {counted(len(faults), 'unreadable file')}. {first}")
    if loose:
        ignored = listed([shortened(entry.name) for entry in loose], 3)
        notes.append(f"Ignored what is in no class's subfolder: {ignored}.")
    if unclassed and not classes_optional:
        notes.append(
            f"Left out {listed(unclassed)}, because the name says that the documents there have "
            "no class. If they are a class, rename the folder."
        )
    if empty := [name for name, own in texts.items() if not own]:
        notes.append(f"Left out the subfolders with no documents: {listed(empty)}.")
    for used, count in encodings.items():
        notes += encoding_notes(used, encoding, f"The text of {counted(count, 'file')}")
    names = in_class_order(name for name, own in texts.items() if own)
    return Documents(
        {_printable(name): texts[name] for name in names},
        len(faults),
        tuple(notes),
        unlabelled=tuple(unlabelled),
    )


def _printable(name: str) -> str:
    """A folder's name may hold bytes that are not text."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _entries(folder: Path | os.DirEntry[str]) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as found:
            entries = [entry for entry in found if not _SYSTEM_FILES.fullmatch(entry.name)]
    except OSError as error:
        raise InputError(f"Cannot read {folder.name}: {error.strerror}.") from error
    return sorted(entries, key=lambda entry: entry.name)


def _files(folder: Path | os.DirEntry[str], faults: list[str]) -> Iterator[Path]:
    """At any depth. Links to folders are not followed, since they may run in a circle."""
    try:
        entries = _entries(folder)
    except InputError as error:
        faults.append(str(error))
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _files(entry, faults)
        elif os.path.isfile(entry):  # noqa: PTH113 - false, not an error, for a link in a circle
            yield Path(entry)
        else:
            faults.append(f"{entry.name} is not an ordinary file.")

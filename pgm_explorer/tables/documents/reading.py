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
from pgm_explorer.tables.documents.columns import choose_columns
from pgm_explorer.tables.documents.counts import spelled_out
from pgm_explorer.tables.documents.rows import read_rows
from pgm_explorer.tables.header_words import words
from pgm_explorer.tables.options import GUESS, MAX_BYTES, ReadOptions
from pgm_explorer.tables.raw.decoding import check_start, encoding_notes, read_text
from pgm_explorer.tables.table import at_lines, shortened, titled, too_many_classes

_SYSTEM_FILES = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)
_SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation", "dev"}
_WORD_GAP = re.compile(r"[^\W\d_][,.!?]? [^\W\d_]")


@dataclass(frozen=True, eq=False)
class Documents:
    texts: dict[str, list[str]]  # by class, in the classes' order
    skipped: int = 0
    notes: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()  # of a table
    chosen: tuple[str, ...] = ()  # of those, the text's and the class's


def read_documents(
    path: Path,
    text: str | None = None,
    label: str | None = None,
    options: ReadOptions = GUESS,
    progress: Progress = unwatched,
    like: Sequence[str] = (),
) -> Documents:
    """Columns that are not given are those of `like` if the header has them, or else guessed."""
    if not os.path.isdir(path):  # noqa: PTH112 - Path's own raises on a name that is too long
        return _of_table(path, text, label, options, progress, like)
    if text or label or options.sheet:
        raise InputError(f"{path.name} is a folder, so it has no columns or sheets to choose.")
    return _of_folder(path, options.encoding, progress)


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
) -> Documents:
    table = read_rows(path, options, progress)
    if not text and (spelled := spelled_out(table, path.name, label)) is not table:
        table, label = spelled, None
    chosen = choose_columns(table, path.name, text, label, like)
    rows, lines = [table.cells[i] for i in chosen.rows], [table.lines[i] for i in chosen.rows]
    # A row that is cut short may be a stray line, so it cannot bring a new class.
    known = {row[chosen.label] for row in rows if len(row) == table.width}
    rows = [row + [""] * (table.width - len(row)) for row in rows]
    levels = read_levels(row[chosen.label] if row[chosen.label] in known else "" for row in rows)
    names = chosen.names[chosen.text], chosen.names[chosen.label]
    if levels is None:
        raise too_many_classes(names[1])
    if not levels.names:
        raise InputError(f"{titled(names[1])} of {path.name} is empty, so there are no classes.")
    texts: dict[str, list[str]] = {name: [] for name in levels.names}
    unlabelled = []
    for row, line, code in zip(rows, lines, levels.codes.tolist(), strict=True):
        if code < 0:
            unlabelled.append(line)
        else:
            texts[levels.names[code]].append(row[chosen.text].strip())
    notes = [*table.notes, *chosen.notes, *levels.notes]
    if unlabelled:
        skipped = counted(len(unlabelled), "row")
        notes.append(f"Skipped {skipped} with no class ({at_lines(unlabelled)}).")
    return Documents(texts, len(unlabelled), tuple(notes), chosen.names, names)


def _of_folder(folder: Path, encoding: str | None, progress: Progress) -> Documents:
    title = folder.resolve().name or str(folder)
    entries = _entries(folder)
    subfolders = [entry for entry in entries if entry.is_dir()]
    if not subfolders:
        raise InputError(f"{title} needs a subfolder of documents for each class.")
    splits = {split: own for own in subfolders for split in _SPLITS & {*words(own.name)}}
    if (training := splits.get("train") or splits.get("training")) and len(splits) == len(
        subfolders
    ):
        found = _of_folder(Path(training), encoding, progress)
        others = [own.name for own in subfolders if own is not training]
        left = f" {listed(others)} may be given as the test set." if others else ""
        return replace(found, notes=(f"Read the classes in {training.name}.{left}", *found.notes))
    if len(subfolders) > MAX_CLASSES:
        raise InputError(f"{title} has over {MAX_CLASSES} subfolders, too many to be classes.")
    faults: list[str] = []
    files = [(own.name, path) for own in subfolders for path in _files(own, faults)]
    texts: dict[str, list[str]] = {own.name: [] for own in subfolders}
    size, encodings = 0, Counter[str]()
    for done, (name, path) in enumerate(files):
        progress(done / len(files))
        try:
            text, used = read_text(path, encoding)
        except InputError as error:
            faults.append(str(error))
            continue
        texts[name].append(text.strip())
        encodings[used] += 1
        if (size := size + len(text)) > MAX_BYTES:
            raise InputError(f"{title} holds more text than the limit of {MAX_BYTES // 10**9} GB.")
    if not any(texts.values()):
        raise InputError(" ".join([f"The subfolders of {title} hold no documents.", *faults[:1]]))

    notes = []
    if faults:
        first = " ".join(list(Counter(faults))[:3])
        notes.append(f"Skipped {counted(len(faults), 'unreadable file')}. {first}")
    if loose := [shortened(entry.name) for entry in entries if not entry.is_dir()]:
        notes.append(f"Ignored what is in no class's subfolder: {listed(loose, 3)}.")
    if empty := [name for name, own in texts.items() if not own]:
        notes.append(f"Left out the subfolders with no documents: {listed(empty)}.")
    for used, count in encodings.items():
        notes += encoding_notes(used, encoding, f"The text of {counted(count, 'file')}")
    names = in_class_order(name for name, own in texts.items() if own)
    return Documents({_printable(name): texts[name] for name in names}, len(faults), tuple(notes))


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


def _files(folder: os.DirEntry[str], faults: list[str]) -> Iterator[Path]:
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

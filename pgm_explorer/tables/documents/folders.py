"""Documents from a folder, or a zipped one, that has a subfolder for each class."""

import os
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, listed, shortened
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress
from pgm_explorer.tables.columns.labels import in_class_order
from pgm_explorer.tables.documents.markup import refuse_formatted
from pgm_explorer.tables.header_words import SPLIT_NAMES, words
from pgm_explorer.tables.options import MAX_BYTES
from pgm_explorer.tables.raw.archives import ARCHIVE_ERRORS, TABLE_ENDING, WORKBOOK_PARTS
from pgm_explorer.tables.raw.decoding import (
    encoding_notes,
    read_bytes,
    text_encoding,
    text_pieces,
)

Entry = Path | zipfile.Path

_SYSTEM_FILES = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini|", re.IGNORECASE)
_NO_CLASS = re.compile(
    r"_?(unsup(ervised)?|un[-_ ]?label+ed|no[-_ ]?(label|class)s?|unclassified|unsorted"
    r"|to[-_ ]?(classify|predict|label))([-_ ]?(data|docs|documents|texts?))?",
    re.IGNORECASE,
)


class FolderContents(NamedTuple):
    texts: dict[str, list[str]]  # by class, in the order of the classes
    unlabelled: list[str]
    skipped: int
    notes: tuple[str, ...]


def read_zipped_folder(
    path: Path, encoding: str | None, progress: Progress, classes_optional: bool
) -> FolderContents | None:
    """Read a zip file as a folder of classes, or return None if the file is anything else."""
    if not os.path.isfile(path):  # noqa: PTH113 - a pipe cannot be read a second time
        return None
    try:
        archive = zipfile.ZipFile(path)
    except ARCHIVE_ERRORS:
        return None  # if it is a damaged one, the reader of tables says so
    with archive:
        if _holds_tables(archive.namelist()):
            return None
        folder: Entry = zipfile.Path(archive)
        while len(subfolders := _subfolders(folder)) == 1:
            folder = subfolders[0]
        training = _training_folder(subfolders)
        if len(_subfolders(training) if training else subfolders) < 2:
            return None
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise _too_large(path.name)
        return read_folder(folder, path.name, encoding, progress, classes_optional)


def refuse_packed_folder(members: Sequence[str], source: str) -> None:
    """Refuse an archive with folders of documents, of which one would be read as a table."""
    sizes = Counter(PurePosixPath(member).parent for member in members)
    if sum(size > 1 for size in sizes.values()) > 1 and not _holds_tables(members):
        raise InputError(f"{source} holds folders of documents. Unpack it, and open the folder.")


def _holds_tables(members: Sequence[str]) -> bool:
    """Tell whether an archive is a workbook, or has a table in one of its folders."""
    return any(
        member in WORKBOOK_PARTS or ("/" in member and TABLE_ENDING.search(member))
        for member in members
    )


def read_folder(
    folder: Entry, title: str, encoding: str | None, progress: Progress, classes_optional: bool
) -> FolderContents:
    """Read each subfolder as a class. Messages call the folder `title`."""
    subfolders = _subfolders(folder)
    if training := _training_folder(subfolders):
        contents = read_folder(training, training.name, encoding, progress, classes_optional)
        note = f"Read the classes in {training.name}."
        if others := [entry.name for entry in subfolders if entry is not training]:
            note += f" You can give {listed(others)} as the test set."
        return contents._replace(notes=(note, *contents.notes))
    unclassed = [entry for entry in subfolders if _is_unclassed(entry.name, len(subfolders))]
    classes = [entry for entry in subfolders if entry not in unclassed]
    if not (classes or classes_optional):
        raise InputError(f"{title} needs a subfolder of documents for each class.")
    if len(classes) > MAX_CLASSES:
        raise InputError(f"{title} has over {MAX_CLASSES} subfolders, too many to be classes.")

    reader = _FileReader(title, encoding)
    sources = [*classes, *(unclassed if subfolders else [folder])] if classes_optional else classes
    groups = reader.read(sources, progress)
    if not any(groups):
        where = f"The subfolders of {title} hold" if subfolders else f"{title} holds"
        raise InputError(" ".join([f"{where} no documents that can be read.", *reader.faults[:1]]))
    texts = {_printable(entry.name): group for entry, group in zip(classes, groups, strict=False)}

    notes = []
    if reader.faults:
        reasons = " ".join(list(dict.fromkeys(reader.faults))[:3])
        notes.append(f"Skipped {counted(len(reader.faults), 'unreadable file')}. {reasons}")
    if subfolders and (loose := [e.name for e in _entries(folder) if not _is_folder(e)]):
        ignored = listed([shortened(name) for name in loose], 3)
        notes.append(f"Ignored the files that are not in the subfolder of a class: {ignored}.")
    if unclassed and not classes_optional:
        notes.append(
            f"Left out {listed([entry.name for entry in unclassed])}, because the name says that "
            "the documents there have no class. If they are a class, rename the folder."
        )
    if empty := [name for name, group in texts.items() if not group]:
        notes.append(f"Left out the subfolders with no documents: {listed(empty)}.")
    for used, decoded in reader.by_encoding.items():
        subject = f"The text of {counted(len(decoded), 'file')}"
        notes += encoding_notes(used, encoding, subject, texts=decoded)
    return FolderContents(
        {name: texts[name] for name in in_class_order(texts) if texts[name]},
        [text for group in groups[len(classes) :] for text in group],
        len(reader.faults),
        tuple(notes),
    )


def _is_unclassed(name: str, subfolders: int) -> bool:
    """Tell whether a subfolder's name says that its documents have no class."""
    # Beside two classes or more, a folder called test holds the documents to classify.
    return bool(_NO_CLASS.fullmatch(name)) or (name.lower() == "test" and subfolders != 2)


def _training_folder(subfolders: Sequence[Entry]) -> Entry | None:
    """Return the training set, if the subfolders are sets such as train and test."""
    sets = [entry for entry in subfolders if not _NO_CLASS.fullmatch(entry.name)]
    splits = {split: entry for entry in sets for split in SPLIT_NAMES & {*words(entry.name)}}
    return splits.get("train") or splits.get("training") if len(splits) == len(sets) else None


class _FileReader:
    """A reader of text files, which records their encodings and why any could not be read."""

    def __init__(self, title: str, encoding: str | None) -> None:
        self._title, self._encoding = title, encoding
        self.faults: list[str] = []
        self.by_encoding: dict[str, list[str]] = {}

    def read(self, folders: Sequence[Entry], progress: Progress) -> list[list[str]]:
        """Return the texts in each folder."""
        files = [(k, file) for k, folder in enumerate(folders) for file in self._files(folder)]
        groups: list[list[str]] = [[] for _ in folders]
        size = 0
        for done, (k, file) in enumerate(files):
            progress(done / len(files))
            try:
                groups[k].append(self._text(file))
            except InputError as error:
                self.faults.append(str(error))
                continue
            if (size := size + len(groups[k][-1])) > MAX_BYTES:
                raise _too_large(self._title)
        return groups

    def _files(self, folder: Entry) -> Iterator[Entry]:
        """Yield the files at any depth. Links to folders are not followed, as they may loop."""
        try:
            entries = _entries(folder)
        except InputError as error:
            self.faults.append(str(error))
            return
        for entry in entries:
            if _is_folder(entry) and not (isinstance(entry, Path) and entry.is_symlink()):
                yield from self._files(entry)
            elif not isinstance(entry, Path) or os.path.isfile(entry):  # noqa: PTH113 - never raises
                yield entry
            else:
                self.faults.append(f"{entry.name} is not an ordinary file.")

    def _text(self, file: Entry) -> str:
        data = read_bytes(file) if isinstance(file, Path) else _unzipped(file)
        refuse_formatted(data, file.name)
        encoding = self._encoding or text_encoding(data, file.name)
        text = "".join(text_pieces(data, encoding, file.name)).strip()
        self.by_encoding.setdefault(encoding, []).append(text)
        return text


def _unzipped(member: zipfile.Path) -> bytes:
    try:
        return member.read_bytes()
    except ARCHIVE_ERRORS as error:
        raise InputError(f"{member.name} is damaged or has a password.") from error


def _entries(folder: Entry) -> list[Entry]:
    try:
        entries: list[Entry] = list(folder.iterdir())
    except OSError as error:
        raise InputError(f"Cannot read {folder.name}: {error.strerror}.") from error
    visible = (entry for entry in entries if not _SYSTEM_FILES.fullmatch(entry.name))
    return sorted(visible, key=lambda entry: entry.name)


def _subfolders(folder: Entry) -> list[Entry]:
    return [entry for entry in _entries(folder) if _is_folder(entry)]


def _is_folder(entry: Entry) -> bool:
    return os.path.isdir(entry) if isinstance(entry, Path) else entry.is_dir()  # noqa: PTH112 - never raises


def _printable(name: str) -> str:
    """Escape the bytes of a folder's name that are not text."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _too_large(title: str) -> InputError:
    return InputError(f"{title} holds more text than the limit of {MAX_BYTES // 10**9} GB.")

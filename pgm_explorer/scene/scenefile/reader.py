"""Reading a scene file. Its bytes may be anything, so every part is checked."""

import json
import math
import zlib
from pathlib import Path
from tokenize import TokenError
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.lib.format import read_array_header_1_0, read_magic
from numpy.typing import NDArray

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress
from pgm_explorer.base.reading import unreadable
from pgm_explorer.scene.data.computed import evaluation_order
from pgm_explorer.scene.data.dataset import names_read
from pgm_explorer.scene.data.points import Points, Rows
from pgm_explorer.scene.edits.lecture import sharing_points
from pgm_explorer.scene.lecture import MOST_SLIDES, Lecture
from pgm_explorer.scene.scenefile import archive
from pgm_explorer.scene.scenefile.archive import Fault, PointsEntry, member
from pgm_explorer.scene.scenefile.checks import check, check_grouping
from pgm_explorer.scene.scenefile.codec import Converters, decode
from pgm_explorer.scene.scenefile.migrations import (
    Grouping,
    json_to_version_2,
    pop_logarithms,
    to_version_3,
    with_logarithm_columns,
)
from pgm_explorer.scene.state import Scene

_MOST_BLOCKS = 100_000
_PIECE_BYTES = 2**20
# What zipfile and zlib raise for bytes that make no sense. A wild offset gives an OSError.
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)


def read(path: Path, progress: Progress) -> Lecture:
    try:
        stream = path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from error
    with stream:
        try:
            if (start := stream.read(2)) != b"PK":
                raise InputError(f"{path.name} is {'not a scene file' if start else 'empty'}.")
            with ZipFile(stream) as zipped:
                return _Reader(zipped, path, progress).lecture()
        except InputError:
            raise
        except Fault as fault:
            raise InputError(f"{path.name} is damaged: {fault}.") from fault
        except _ZIP_ERRORS as error:
            raise InputError(f"{path.name} is damaged: it is cut short or garbled.") from error


class _Reader:
    def __init__(self, zipped: ZipFile, path: Path, progress: Progress) -> None:
        self._zipped, self._path, self._progress = zipped, path, progress
        self._total = sum(entry.file_size for entry in zipped.infolist())
        self._done = 0
        self._copied = 0  # the bytes of values that formulas have changed
        self._blocks: list[Rows] = []
        self._known: dict[str, Any] = {}  # values that a later scene may refer to, by path

    def lecture(self) -> Lecture:
        converters: Converters = {
            Points: self._points,
            Integers: self._labels,
            tuple[str, ...]: self._strings,
        }
        version, entries = self._index()
        scenes: list[Scene] = []
        for index, data in enumerate(entries):
            where = archive.scene_place(index)
            if version < 3:
                scene = sharing_points(_older_scene(data, version, converters, where), scenes)
            else:
                scene = decode(data, Scene, converters, where)
            check(scene)
            computed = self._with_formulas(scene)
            # The filter's marks are not stored, so each slide has just been given its own.
            scenes.append(computed if computed is scene else sharing_points(computed, scenes))
        return Lecture(tuple(scenes))

    def _with_formulas(self, scene: Scene) -> Scene:
        """Compute the formulas, which checks them and marks the rows that are filtered out."""
        try:
            evaluation_order(scene.dataset)
            for formula in (scene.dataset.row_filter, scene.split.test_where):
                names_read(formula)
            computed = scene.recomputed(lambda _: self._progress(self._done / self._total))
        except InputError as error:
            raise Fault(f"a formula is wrong. {str(error).rstrip('.')}") from error
        check(computed)
        # Slides that share one stored table could otherwise each make a copy of it.
        pairs = zip(scene.points.blocks, computed.points.blocks, strict=True)
        self._copied += sum(new.values.nbytes for old, new in pairs if new.values is not old.values)
        if self._copied > self._total + archive.MOST_GROWTH_BYTES:
            raise Fault("its formulas do not give the values that it stores")
        return computed

    def _index(self) -> tuple[int, list[object]]:
        """Return the format version and the JSON of each scene."""
        name, foreign = self._path.name, InputError(f"{self._path.name} is not a scene file.")
        if archive.INDEX not in self._zipped.namelist():
            raise foreign
        entry = self._entry(archive.INDEX)
        if entry.file_size > archive.MOST_INDEX_BYTES:
            most = archive.MOST_INDEX_BYTES // 10**6
            raise InputError(f"{name} unpacks to more than {most} MB of text, which is the limit.")
        try:
            with self._zipped.open(entry) as source:
                index = json.loads(source.read(entry.file_size))
        except (ValueError, RecursionError) as error:
            raise Fault(f"{archive.INDEX} is not valid JSON") from error
        if not isinstance(index, dict) or index.get("format") != archive.FORMAT:
            raise foreign
        version = index.get("version")
        if type(version) is not int or not 1 <= version < 10**6:
            raise Fault("it has no version number")
        if version > archive.VERSION:
            raise InputError(
                f"{name} was saved by a newer PGM Explorer, in format version {version}. "
                f"This one reads up to version {archive.VERSION}: update it to open the file."
            )
        if self._total > self._path.stat().st_size + archive.MOST_GROWTH_BYTES:
            most = archive.MOST_GROWTH_BYTES // 10**9
            raise InputError(
                f"{name} grows by more than {most} GB when unpacked, which is the limit."
            )
        more = index.get("more", [])
        if not isinstance(more, list) or len(more) >= MOST_SLIDES:
            raise Fault(f"more is not a list of under {MOST_SLIDES} scenes")
        return version, [index.get("scene"), *more]

    def _points(self, data: object, where: str) -> Points:
        entry = decode(data, PointsEntry, {}, where)
        if len(entry.blocks) > _MOST_BLOCKS or min(entry.blocks, default=1) < 1:
            raise Fault(f"{where}.blocks is out of range")
        shared = entry.shared or (-1,) * len(entry.blocks)
        if len(shared) != len(entry.blocks) or not all(-1 <= p < len(self._blocks) for p in shared):
            raise Fault(f"{where}.shared is out of range")
        sizes = [size for size, place in zip(entry.blocks, shared, strict=True) if place < 0]
        count = sum(sizes)
        shifts = self._array(f"{where}.shifts", archive.SHIFT_TYPE, (MAX_CLASSES + 1, None))
        arrays = {
            name: self._array(
                f"{where}.{name}", dtype, (count, shifts.shape[1]) if name == "values" else (count,)
            )
            for name, dtype in archive.ROW_TYPES.items()
        }
        # numpy's logic is only right for flags whose byte is 0 or 1.
        rows = Rows(**arrays | {"held_out": arrays["held_out"].view(np.uint8) != 0})
        stored = [rows[end - size : end] for size, end in zip(sizes, np.cumsum(sizes), strict=True)]
        self._blocks += stored
        remaining = iter(stored)
        blocks = tuple(next(remaining) if place < 0 else self._blocks[place] for place in shared)
        if any(block.values.shape[1] != shifts.shape[1] for block in blocks):
            raise Fault(f"{where} shares points with other columns")
        return Points(blocks, shifts, entry.next_id)

    def _labels(self, data: object, where: str) -> Integers:
        if data == member(where):
            self._known[member(where)] = self._array(where, archive.LABEL_TYPE, (None,))
        labels = self._known.get(str(data))
        if not isinstance(labels, np.ndarray):
            raise Fault(f"{where} does not name {member(where)}")
        return labels

    def _strings(self, data: object, where: str) -> tuple[str, ...]:
        match data:
            case {"same_as": str(first)} if isinstance(self._known.get(first), tuple):
                return tuple(self._known[first])
        self._known[where] = decode(data, tuple[str, ...], {}, where)
        return tuple(self._known[where])

    def _array(self, where: str, dtype: str, wanted: tuple[int | None, ...]) -> NDArray[Any]:
        """Read an array, once its header agrees with the index and with the member's size."""
        entry = self._entry(member(where))
        with self._zipped.open(entry) as source:
            try:
                read_magic(source)
                shape, by_column, stored_type = read_array_header_1_0(source)
            except (ValueError, TypeError, SyntaxError, TokenError) as error:
                raise Fault(f"{entry.filename} is not an array") from error
            if (
                stored_type != dtype
                or len(shape) != len(wanted)
                or any(size not in (None, n) for n, size in zip(shape, wanted, strict=True))
                or math.prod(shape) * stored_type.itemsize != entry.file_size - source.tell()
            ):
                raise Fault(f"{entry.filename} has the wrong type or size")
            raw = np.empty(entry.file_size - source.tell(), np.uint8)
            for start in range(0, len(raw), _PIECE_BYTES):
                piece = raw[start : start + _PIECE_BYTES]
                if len(data := source.read(len(piece))) < len(piece):
                    raise EOFError
                piece[:] = np.frombuffer(data, np.uint8)
                self._done += len(piece)
                self._progress(self._done / self._total)
        return np.ascontiguousarray(
            raw.view(stored_type).reshape(shape, order="F" if by_column else "C")
        )

    def _entry(self, name: str) -> ZipInfo:
        try:
            entry = self._zipped.getinfo(name)
        except KeyError:
            raise Fault(f"{name} is missing") from None
        # zipfile puts no bound on what the other methods unpack in one go.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Fault(f"{name} is neither stored nor deflated")
        return entry


def _older_scene(data: object, version: int, converters: Converters, where: str) -> Scene:
    if version == 1:
        json_to_version_2(data)
    entries = data.pop("groupings", []) if isinstance(data, dict) else []
    logarithms = pop_logarithms(data)
    scene = decode(data, Scene, converters, where)
    groupings = decode(entries, tuple[Grouping, ...], converters, f"{where}.groupings".lstrip("."))
    check(scene)
    for grouping in groupings:
        check_grouping(grouping)
    return to_version_3(with_logarithm_columns(scene, logarithms), groupings)

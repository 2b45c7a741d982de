"""From a scene to the bytes of its file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np
from numpy.lib.format import write_array_header_1_0
from numpy.typing import NDArray

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.scene.data.points import Points, Rows
from pgm_explorer.scene.edits.columns import without_deleted
from pgm_explorer.scene.edits.lecture import sharing_points
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import archive
from pgm_explorer.scene.scenefile.archive import Fault, PointsEntry, member
from pgm_explorer.scene.scenefile.checks import check
from pgm_explorer.scene.scenefile.codec import Converters, encode
from pgm_explorer.scene.state import Scene

_LONG = 1000  # a list of texts with more characters than this is stored only once


@dataclass(frozen=True)
class _Array:
    """An array that is written part by part, so that saving makes no second copy of the points."""

    name: str
    dtype: str
    parts: Sequence[NDArray[Any]]


def write(lecture: Lecture, path: Path, progress: Progress) -> None:
    try:
        scenes: list[Scene] = []
        for scene in lecture.scenes:
            check(scene)
            scenes.append(sharing_points(without_deleted(scene), scenes))
        index, arrays = _taken_apart(Lecture(tuple(scenes)))
    except Fault as fault:
        raise InputError(f"Cannot save {path.name}: {fault}.") from fault
    total, done = sum(part.nbytes for array in arrays for part in array.parts), 0
    with atomic_write(path) as stream, ZipFile(stream, "w") as zipped:
        zipped.writestr(_entry(archive.INDEX, ZIP_DEFLATED), index, compresslevel=1)
        for array in arrays:
            shape = (sum(map(len, array.parts)), *array.parts[0].shape[1:])
            # Coordinates hardly shrink, and ids are slow to, so only the bytes are compressed.
            small = np.dtype(array.dtype).itemsize == 1
            entry = _entry(array.name, ZIP_DEFLATED if small else ZIP_STORED)
            entry.file_size = sum(part.nbytes for part in array.parts)  # decides on Zip64
            with zipped.open(entry, "w") as target:
                header = {"descr": array.dtype, "fortran_order": False, "shape": shape}
                write_array_header_1_0(target, header)
                for part in array.parts:
                    target.write(part.astype(array.dtype, copy=False).tobytes())
                    done += part.nbytes
                    progress(done / total)


def _taken_apart(lecture: Lecture) -> tuple[bytes, list[_Array]]:
    """Return the index and the arrays. What scenes share is stored where it first occurs."""
    arrays = []
    stored: list[Rows] = []
    texts: dict[tuple[str, ...], str] = {}

    def points(value: Points, where: str) -> Any:
        places = {block: place for place, block in enumerate(stored)}
        shared = tuple(places.get(block, -1) for block in value.blocks)
        new = [block for block in value.blocks if block not in places]
        stored.extend(new)
        blocks = (Rows.joined([], value.width), *new)
        for name, dtype in archive.ROW_TYPES.items():
            parts = [getattr(block, name) for block in blocks]
            arrays.append(_Array(member(f"{where}.{name}"), dtype, parts))
        arrays.append(_Array(member(f"{where}.shifts"), archive.SHIFT_TYPE, [value.shifts]))
        entry = PointsEntry(
            tuple(map(len, value.blocks)), value.next_id, shared if len(new) < len(shared) else ()
        )
        return encode(entry, PointsEntry, {}, where)

    def strings(value: tuple[str, ...], where: str) -> Any:
        items = [encode(item, str, {}, where) for item in value]
        if sum(map(len, items)) > _LONG and (first := texts.setdefault(value, where)) != where:
            return {"same_as": first}
        return items

    converters: Converters = {Points: points, tuple[str, ...]: strings}
    first, *more = (
        encode(scene, Scene, converters, archive.scene_place(index))
        for index, scene in enumerate(lecture.scenes)
    )
    index = {"format": archive.FORMAT, "version": archive.VERSION, "scene": first, "more": more}
    # A name from a file system may hold lone surrogates. Escaped, they are valid JSON.
    text = json.dumps(index, ensure_ascii=False, indent=1).encode(errors="backslashreplace")
    if len(text) > archive.MOST_INDEX_BYTES:
        raise Fault(f"its text takes more than {archive.MOST_INDEX_BYTES // 10**6} MB")
    return text, arrays


def _entry(name: str, compression: int) -> ZipInfo:
    """Return an archive entry that records neither the time nor the operating system."""
    entry = ZipInfo(name)
    entry.compress_type, entry.create_system, entry.external_attr = compression, 3, 0o644 << 16
    return entry

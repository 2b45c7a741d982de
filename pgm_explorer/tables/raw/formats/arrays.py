"""MATLAB's and NumPy's files of arrays, as rows of text. Nothing is ever unpickled."""

import math
import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.base.progress import Progress
from pgm_explorer.tables.cell_values import cell_text
from pgm_explorer.tables.header_words import words
from pgm_explorer.tables.options import check_cells, check_shape
from pgm_explorer.tables.raw.layout import TableLayout
from pgm_explorer.tables.raw.splitting import Batch

Arrays = dict[str, NDArray[Any]]
_CLASS_NAMES = {"y", "t", "label", "labels", "target", "targets", "class", "classes", "species"}
_FOR_TESTING = re.compile(r"(^|_|^[xy])(test|val|valid|validation)($|_|[xy]$|data|label)", re.I)
_FEW_ROWS = 10  # a lone matrix with no more, and far more columns, lies on its side
_BATCH_CELLS = 50_000


def holds_arrays(data: bytes) -> bool:
    if data.startswith(b"PK\x03\x04"):  # the name of the first member follows its header
        return data[30 : 30 + int.from_bytes(data[26:28], "little")].endswith(b".npy")
    return data.startswith((b"MATLAB 5", b"MATLAB 7", b"\x93NUMPY"))


def read_arrays(data: bytes, name: str, progress: Progress) -> tuple[TableLayout, Iterator[Batch]]:
    """The arrays that have a row for each point, side by side."""
    if data.startswith(b"MATLAB 7"):
        raise InputError(f"{name} is in MATLAB's HDF5 format. Save it again with save(..., '-v7').")
    try:
        arrays = _matlab(data, name) if data.startswith(b"MATLAB") else _numpy(data, name)
    except InputError:
        raise
    except Exception as error:  # both libraries raise many kinds on a damaged file
        if "pickle" in str(error).lower():
            raise InputError(
                f"{name} holds Python objects, which are unsafe to load. Save plain arrays."
            ) from error
        raise InputError(f"{name} is damaged.") from error

    used = _aligned(arrays, name)
    label = next((key for key in used if _names_classes(key) and len(used) > 1), None)
    columns = {
        heading: column
        for key, array in used.items()
        for heading, column in _columns(key, array, len(used) == 1)
    }
    check_shape(len(next(iter(columns.values()))), len(columns), name)
    stacked = used["class"][:, 0] if "class" in used.keys() - arrays.keys() else ()
    left = [
        key for key in arrays if key not in used and key not in stacked and arrays[key].size > 1
    ]
    layout = TableLayout(
        tuple(columns),
        tuple(column.dtype.kind in "fiu" for column in columns.values()),
        first_line=1,
        label=list(columns).index(label) if label in columns else None,
        notes=(f"Read {listed([*used])}, and left out {listed(left)}.",) * bool(left),
    )
    return layout, _batches(list(columns.values()), progress)


def _matlab(data: bytes, name: str) -> Arrays:
    from scipy.io import loadmat, whosmat

    check_cells(sum(math.prod(shape) for _, shape, _ in whosmat(BytesIO(data))), name)
    return dict(_fields(loadmat(BytesIO(data), simplify_cells=True)))


def _fields(record: dict[str, Any]) -> Iterator[tuple[str, NDArray[Any]]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value)
        elif hasattr(value, "toarray"):
            check_cells(math.prod(value.shape), key)
            yield key, value.toarray()
        elif isinstance(value, np.ndarray):
            texts = value.dtype == object and all(isinstance(cell, str) for cell in value.flat)
            yield key, value.astype(str) if texts else value


def _numpy(data: bytes, name: str) -> Arrays:
    if data.startswith(b"PK"):
        with ZipFile(BytesIO(data)) as archive:
            check_cells(sum(member.file_size for member in archive.infolist()) // 8, name)
    loaded = np.load(BytesIO(data), allow_pickle=False)
    arrays = {"X": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
    records = [array for array in arrays.values() if array.dtype.names]
    return {key: records[0][key] for key in records[0].dtype.names or ()} if records else arrays


def _aligned(arrays: Arrays, name: str) -> Arrays:
    """The largest array, and the others that are as long, each with a point to a row."""
    tables = {
        key: array.reshape(len(array), -1)
        for key, array in arrays.items()
        if array.ndim in (1, 2) and array.size > 1 and array.dtype.kind in "fiubUS"
    }
    # Where a file holds several sets, the one for training is meant.
    tables = {k: v for k, v in tables.items() if not _FOR_TESTING.search(k)} or tables
    if not tables:
        raise InputError(f"{name} holds no matrix with a row for each point.")
    widths = {array.shape[1] for array in tables.values()}
    if (
        len(tables) > 1
        and len(widths) == 1
        and min(widths) > 1
        and not {"y", "t"} & {*map(str.lower, tables)}
    ):
        # A matrix for each class.
        classes = np.repeat([*tables], [len(array) for array in tables.values()])
        return {"x": np.vstack([*tables.values()]), "class": classes[:, None]}
    main = max(tables.values(), key=np.size)
    others = [max(each.shape) for each in tables.values() if each is not main]
    # MATLAB's users often give each point a column.
    length, width = main.shape
    if length not in others and (width in others or (length <= _FEW_ROWS and width > 3 * length)):
        length = width
    used = {k: v if len(v) == length else v.T for k, v in tables.items() if length in v.shape}
    return dict(sorted(used.items(), key=lambda item: _names_classes(item[0])))


def _names_classes(key: str) -> bool:
    return not _CLASS_NAMES.isdisjoint(words(key.lower().replace("train", " ")))


def _columns(key: str, array: NDArray[Any], alone: bool) -> Iterator[tuple[str, NDArray[Any]]]:
    if array.shape[1] == 1:
        yield key, array[:, 0]
    else:
        stem = "column " if alone else f"{key}_" if key[-1].isdigit() or len(key) > 1 else key
        yield from ((f"{stem}{j + 1}", column) for j, column in enumerate(array.T))


def _batches(columns: list[NDArray[Any]], progress: Progress) -> Iterator[Batch]:
    count, step = len(columns[0]), max(_BATCH_CELLS // len(columns), 1)
    for start in range(0, count, step):
        progress(start / count)
        parts = (column[start : start + step].tolist() for column in columns)
        rows = [list(map(cell_text, row)) for row in zip(*parts, strict=True)]
        yield Batch.of(rows, range(start + 1, start + 1 + len(rows)))

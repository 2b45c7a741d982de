"""Loading MATLAB's and NumPy's files of arrays. Nothing is ever unpickled."""

import math
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress
from pgm_explorer.tables.options import check_cells
from pgm_explorer.tables.raw.assembly import CellGrid
from pgm_explorer.tables.raw.formats.arrays import NamedArrays, grid_of_arrays
from pgm_explorer.tables.raw.signatures import is_numpy


def read_array_file(data: bytes, name: str, progress: Progress) -> CellGrid:
    if data.startswith(b"MATLAB 7"):
        raise InputError(f"{name} is in MATLAB's HDF5 format. Save it again with save(..., '-v7').")
    try:
        arrays = _load_numpy(data, name) if is_numpy(data) else _load_matlab(data, name)
    except InputError:
        raise
    except Exception as error:  # both libraries raise many kinds on a damaged file
        if "pickle" in str(error).lower():
            raise InputError(
                f"{name} holds Python objects, which are unsafe to load. Save plain arrays."
            ) from error
        raise InputError(f"{name} is damaged.") from error
    return grid_of_arrays(arrays, name, progress)


def _load_matlab(data: bytes, name: str) -> NamedArrays:
    from scipy.io import loadmat, whosmat

    check_cells(sum(math.prod(shape) for _, shape, _ in whosmat(BytesIO(data))), name)
    variables = loadmat(BytesIO(data), simplify_cells=True)
    return {
        path: array
        for key, value in variables.items()
        if not key.startswith("__")
        for path, array in _nested_arrays(key, value, name)
    }


def _nested_arrays(path: str, value: Any, name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    """Yield the arrays in a struct or a cell array, under names such as train.X and sets2."""
    if isinstance(value, dict):
        for key, field in value.items():
            yield from _nested_arrays(f"{path}.{key}", field, name)
    elif hasattr(value, "toarray"):
        check_cells(math.prod(value.shape), name)
        if hasattr(value, "check_format"):
            value.check_format()  # an index that is out of range would write outside the array
        yield path, value.toarray()
    elif isinstance(value, np.ndarray) and value.dtype != object:
        yield path, value
    elif isinstance(value, list | np.ndarray):
        items = value if isinstance(value, list) else value.ravel().tolist()
        if all(map(np.isscalar, items)):
            yield path, np.array(value if isinstance(value, list) else value.tolist())
        elif all(isinstance(item, dict) and all(map(np.isscalar, item.values())) for item in items):
            # This is a struct for each point.
            for key in items[0]:
                yield f"{path}.{key}", np.array([item[key] for item in items])
        else:
            for number, item in enumerate(items, 1):
                yield from _nested_arrays(f"{path}{number}", item, name)


def _load_numpy(data: bytes, name: str) -> NamedArrays:
    if data.startswith(b"PK"):
        with ZipFile(BytesIO(data)) as archive:
            check_cells(sum(member.file_size for member in archive.infolist()) // 8, name)
    loaded = np.load(BytesIO(data), allow_pickle=False)
    if not isinstance(loaded, np.ndarray) and {"format", "shape", "data"} <= loaded.keys():
        from scipy.sparse import load_npz

        return dict(_nested_arrays("X", load_npz(BytesIO(data)), name))
    arrays: NamedArrays = {}
    for key, array in ({"X": loaded} if isinstance(loaded, np.ndarray) else loaded).items():
        fields = array.dtype.names
        arrays |= {f"{key}.{field}": array[field] for field in fields} if fields else {key: array}
    for array in arrays.values():
        if array.dtype.kind == "U":  # numpy does not check that these are valid characters
            array.astype(array.dtype.newbyteorder("<")).tobytes().decode("utf-32-le")
    return arrays

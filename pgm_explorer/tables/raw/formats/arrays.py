"""Finding the points and their classes among the named arrays of a file."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress
from pgm_explorer.tables.cell_values import cell_text
from pgm_explorer.tables.cells import Cells
from pgm_explorer.tables.header_words import words
from pgm_explorer.tables.options import check_shape
from pgm_explorer.tables.raw.assembly import CellGrid, DeclaredColumn, grid_of_columns
from pgm_explorer.tables.raw.formats.set_names import training_score

# The key is the variable's name, after the names of any structs around it: train.X.
NamedArrays = dict[str, NDArray[Any]]

_CLASS_WORD = re.compile(
    r"(train|trn|tr)?([yt]|labels?|targets?|class(es)?|species)(train|trn|tr)?"
)
_PARAMETER_WORD = re.compile(r"mus?|means?|sigmas?|cov(ariance)?s?|priors?|cent(er|re|roid)s|theta")
_COLUMN_NAMES = re.compile(r"(feature|col(umn)?|var(iable)?|attribute)_?names|columns|header", re.I)
_FEW = 10  # a matrix with no more rows, and more columns, may have a column for each point


def grid_of_arrays(arrays: NamedArrays, name: str, progress: Progress) -> CellGrid:
    """Put the arrays that describe the training points side by side, or one class under another."""
    matrices = _candidates(arrays)
    if all(_holds_classes(key, matrix) for key, matrix in matrices.items()):
        contents = f" It holds {_shapes(arrays)}." if arrays else ""
        raise InputError(
            f"{name} has no matrix of real numbers with a row for each point.{contents}"
        )
    main = _main_matrix(matrices)
    label: str | None
    if classes := _class_matrices(matrices, main):
        labels = np.repeat(_short_names(classes), [len(matrix) for matrix in classes.values()])
        table = {"x": np.vstack([*classes.values()]), "class": labels[:, None]}
        used, label = [*classes], "class"
        notes = [f"Each of {listed(used)} is read as the points of one class."]
    else:
        table = _aligned(matrices, main)
        used, label, notes = [*table], _class_key(table, main), []
        _check_lengths(matrices, table, name)
        if label and table[label].shape[1] > 1:
            notes.append(f"{label} is one-hot, so the place of its 1 is the class, counted from 1.")
            table[label] = table[label].argmax(axis=1)[:, None] + 1
        if label:
            table[label] = table.pop(label)  # the class comes last
    width = sum(matrix.shape[1] for matrix in table.values())
    check_shape(len(next(iter(table.values()))), width, name)

    columns: list[DeclaredColumn] = []
    for (key, matrix), stem in zip(table.items(), _short_names(table), strict=True):
        titles = _numbered_names(stem, matrix.shape[1], len(table) == 1)
        if key != label:
            titles = _column_names(arrays, key, matrix.shape[1]) or titles
        for title, values in zip(titles, matrix.T, strict=True):
            progress(len(columns) / width)
            cells = Cells.of(map(cell_text, values.tolist()))
            columns.append(DeclaredColumn(title, cells, "class" if key == label else None))
    unused = (key for key, array in arrays.items() if key not in used and array.size > 1)
    if left_out := [key for key in unused if not _COLUMN_NAMES.fullmatch(_last_part(key))]:
        notes.insert(0, f"Read {listed(used)}, and left out {listed(left_out)}.")
    return grid_of_columns(columns, name, notes)


def _candidates(arrays: NamedArrays) -> NamedArrays:
    """Return the vectors and matrices that may be training data. A vector becomes one column."""
    matrices = {
        key: array.reshape(len(array), -1)
        for key, array in arrays.items()
        if array.ndim in (1, 2) and array.size > 1 and array.dtype.kind in "fiubUS"
    }
    for is_excluded in (_is_list_of_names, _is_parameter, _is_test_set):
        kept = {key: matrix for key, matrix in matrices.items() if not is_excluded(key, matrix)}
        # A file may hold nothing but a test set, and a name may mislead.
        if not all(_holds_classes(key, matrix) for key, matrix in kept.items()):
            matrices = kept
    return matrices


def _is_test_set(key: str, matrix: NDArray[Any]) -> bool:
    return training_score(key) < 0


def _is_parameter(key: str, matrix: NDArray[Any]) -> bool:
    """Return whether this is a covariance, a table of means or the like, and not data."""
    rows, columns = matrix.shape
    if rows == columns and matrix.dtype.kind in "fiu" and np.allclose(matrix, matrix.T):
        return True
    named = any(map(_PARAMETER_WORD.fullmatch, words(_last_part(key))))
    return named and (columns > 1 or rows <= _FEW)  # a long vector called mean is a feature


def _is_list_of_names(key: str, matrix: NDArray[Any]) -> bool:
    """Return whether this lists the names of the features or of the classes."""
    if matrix.dtype.kind not in "US" or len(np.unique(matrix)) < matrix.size:
        return False
    return bool(_COLUMN_NAMES.fullmatch(_last_part(key))) or _is_class_name(key)


def _main_matrix(matrices: NamedArrays) -> str:
    """Return the key of the features: the largest training matrix that has classes to match."""
    class_counts = {
        max(matrix.shape) for key, matrix in matrices.items() if _holds_classes(key, matrix)
    }
    return max(
        matrices,
        key=lambda key: (
            not _holds_classes(key, matrices[key]),
            not class_counts.isdisjoint(matrices[key].shape),
            training_score(key) > 0 and matrices[key].shape[1] > 1,
            key == "arr_0",  # numpy.savez gives this name to its first argument
            matrices[key].size,
        ),
    )


def _holds_classes(key: str, matrix: NDArray[Any]) -> bool:
    """Return whether this is named as classes are, and is a vector or a one-hot matrix."""
    upright = matrix if len(matrix) >= matrix.shape[1] else matrix.T
    if upright.shape[1] > 1:
        return _is_class_name(key) and _is_one_hot(upright)
    # A vector of fractions called y is a feature, and one called class1 holds a class's points.
    return _is_class_name(key) and (not _has_fractions(matrix) or _is_discrete(matrix))


def _class_matrices(matrices: NamedArrays, main: str) -> NamedArrays:
    """Return the matrices that each hold one class, with a row for each point, if there are any."""
    rows, columns = matrices[main].shape
    if min(rows, columns) == 1:
        return _class_vectors(matrices)
    for key, matrix in matrices.items():
        is_vector = min(matrix.shape) == 1
        if key != main and max(matrix.shape) in (rows, columns):
            labelled = is_vector and matrix.size > _FEW and _is_discrete(matrix)
            if labelled or _holds_classes(key, matrix) or _is_one_hot(matrix):
                return {}
    numeric = {
        key: matrix
        for key, matrix in matrices.items()
        if min(matrix.shape) > 1 and matrix.dtype.kind in "fiub"
    }
    as_wide = {key: matrix for key, matrix in numeric.items() if matrix.shape[1] == columns}
    as_high = {key: matrix.T for key, matrix in numeric.items() if len(matrix) == rows}
    # Where the matrices have the same shape, a few rows are features and not points.
    sideways = rows < columns and (len(as_high) > len(as_wide) or rows <= _FEW)
    classes = as_high if sideways else as_wide
    # A matrix with hardly more rows than features or classes holds means or a covariance.
    few = max(min(rows, columns), len(classes))
    if max(rows, columns) > 3 * few:
        classes = {key: matrix for key, matrix in classes.items() if len(matrix) > few}
    are_targets = any(_last_part(key).lower() in ("y", "t") for key in classes)
    return classes if len(classes) > 1 and not are_targets else {}


def _class_vectors(matrices: NamedArrays) -> NamedArrays:
    """Return the vectors that each hold one class's values of a single feature, if any do."""
    if not all(min(matrix.shape) == 1 and _has_fractions(matrix) for matrix in matrices.values()):
        return {}
    vectors = {key: matrix.reshape(-1, 1) for key, matrix in matrices.items() if matrix.size > 3}
    # Vectors of the same length are features, unless their names say otherwise.
    uneven = len({len(vector) for vector in vectors.values()}) > 1
    named = all("class" in words(key) for key in vectors)
    return vectors if len(vectors) > 1 and (uneven or named) else {}


def _check_lengths(matrices: NamedArrays, table: NamedArrays, name: str) -> None:
    """Refuse features whose classes were left out because their number is different."""
    classes = {
        key: matrix
        for key, matrix in matrices.items()
        if _holds_classes(key, matrix) and _is_discrete(matrix)
    }
    if classes and len(table) == 1:
        raise InputError(f"The arrays in {name} differ in length: {_shapes(table | classes)}.")


def _shapes(arrays: NamedArrays) -> str:
    shapes = {key: " × ".join(map(str, array.shape or [1])) for key, array in arrays.items()}
    return listed([f"{key} ({shape})" for key, shape in shapes.items()])


def _has_fractions(matrix: NDArray[Any]) -> bool:
    return matrix.dtype.kind == "f" and bool((matrix > np.floor(matrix)).any())


def _aligned(matrices: NamedArrays, main: str) -> NamedArrays:
    """Return the main matrix and those that are as long, each with a row for each point."""
    count = _point_count(matrices, main)
    return {
        key: matrix if len(matrix) == count else matrix.T
        for key, matrix in matrices.items()
        if count in matrix.shape
    }


def _point_count(matrices: NamedArrays, main: str) -> int:
    """Decide which side of the main matrix counts the points. MATLAB's users often mean columns."""
    features = matrices[main]
    rows, columns = features.shape
    others = {key: matrix for key, matrix in matrices.items() if key != main}
    class_counts = {max(m.shape) for key, m in others.items() if _holds_classes(key, m)}
    lengths = {max(m.shape) for m in others.values() if m.size > _FEW or _is_discrete(m)}
    for counts in (class_counts, lengths):
        if matching := counts & {rows, columns} - {1}:
            return max(matching)
    if columns <= rows:
        return rows
    in_row = _is_discrete(features[0]) or _is_discrete(features[-1])
    in_column = _is_discrete(features[:, 0]) or _is_discrete(features[:, -1])
    if rows > _FEW:
        return columns if in_row and not in_column else rows
    return columns if columns > 3 * rows or (in_row and not in_column) else rows


def _class_key(table: NamedArrays, main: str) -> str | None:
    """Return the array that is named as classes are, or else the only one-hot matrix."""
    others = {key: matrix for key, matrix in table.items() if key != main}
    if named := [key for key, matrix in others.items() if _holds_classes(key, matrix)]:
        discrete = [key for key in named if _is_discrete(table[key])]  # t may also be a time
        return max(discrete or named, key=training_score)
    one_hot = [key for key, matrix in others.items() if _is_one_hot(matrix)]
    has_rival = any(matrix.shape[1] == 1 and _is_discrete(matrix) for matrix in others.values())
    return one_hot[0] if len(one_hot) == 1 and not has_rival else None


def _is_one_hot(matrix: NDArray[Any]) -> bool:
    """Return whether each row has a single 1, and 0 or -1 elsewhere."""
    if matrix.dtype.kind not in "fiub" or matrix.shape[1] < 2:
        return False
    ones = matrix == 1
    rest = matrix[~ones]
    return bool((ones.sum(axis=1) == 1).all() and ((rest == 0).all() or (rest == -1).all()))


def _is_discrete(values: NDArray[Any]) -> bool:
    """Return whether the values repeat as classes do."""
    return 1 < len(np.unique(values)) <= min(MAX_CLASSES, values.size / 2)


def _is_class_name(key: str) -> bool:
    return any(map(_CLASS_WORD.fullmatch, words(_last_part(key))))


def _last_part(key: str) -> str:
    return key.rpartition(".")[2]


def _short_names(keys: Iterable[str]) -> list[str]:
    """Drop the names of the structs around the arrays, unless they tell the arrays apart."""
    names = [_last_part(key) for key in keys]
    return names if len(set(names)) == len(names) and all(names) else list(keys)


def _column_names(arrays: NamedArrays, matrix_key: str, width: int) -> list[str]:
    """Return the names in an array such as scikit-learn's feature_names, if one fits the matrix."""
    for key, array in arrays.items():
        owner = key.rpartition(".")[0]
        belongs = owner == matrix_key or owner not in arrays  # R keeps the names in the matrix
        fits = array.dtype.kind in "US" and array.shape == (width,) and width > 1
        if belongs and fits and _COLUMN_NAMES.fullmatch(_last_part(key)):
            return [cell_text(title) for title in array.tolist()]
    return []


def _numbered_names(key: str, width: int, is_only_array: bool) -> list[str]:
    if width == 1:
        return [key]
    if is_only_array:
        return [f"column {j + 1}" for j in range(width)]
    stem = key if len(key) == 1 and not key.isdigit() else f"{key}_"
    return [f"{stem}{j + 1}" for j in range(width)]

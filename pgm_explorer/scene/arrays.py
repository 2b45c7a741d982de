"""A scene from a program's own arrays or data frame."""

from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_CLASSES, MAX_MAGNITUDE
from pgm_explorer.models.classifier import encode_labels
from pgm_explorer.scene.classes import named_classes
from pgm_explorer.scene.edits import framed
from pgm_explorer.scene.points import Points
from pgm_explorer.scene.rows import UNLABELLED
from pgm_explorer.scene.state import Scene, Variable

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def scene_of_arrays(X: Any, y: Any) -> Scene:
    """`y` holds the labels, or names a column of the data frame `X`."""
    columns = list(getattr(X, "columns", ()))
    label_name = y if isinstance(y, str) else getattr(y, "name", None)
    if isinstance(y, str):
        if y not in columns:
            raise InputError(f"X has no column {y}.")
        y = X[y]
    if columns:
        numeric = [c for c in columns if c != label_name and _is_numeric(X[c])]
        names, values = [str(c) for c in numeric], _numbers(X[numeric])
    else:
        values = _numbers(X)
        names = [f"x{j + 1}".translate(_SUBSCRIPTS) for j in range(values.shape[1])]
    if values.shape[1] < 2:
        raise InputError(f"A picture needs two columns of numbers, but X has {values.shape[1]}.")
    if len(set(names)) != values.shape[1]:
        raise InputError("The columns of X need different names.")
    classes, labels = _classes(y, len(values))
    scene = Scene(
        Points.of(values, labels),
        named_classes(classes),
        tuple(map(Variable, names)),
        label_name=str(label_name or "class"),
        drawn=False,
    )
    return framed(scene)


def _is_numeric(column: Any) -> bool:
    kind = getattr(getattr(column, "dtype", None), "kind", None) or np.asarray(column).dtype.kind
    return kind in "iufb"


def _numbers(X: Any) -> Floats:
    """A copy, since the caller may go on to change X. What is not finite becomes missing."""
    try:
        if np.iscomplexobj(X):
            raise TypeError("its numbers are complex")
        values = np.array(X.astype(float) if hasattr(X, "iloc") else X, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"X must be a dense table of real numbers: {error}.") from error
    if values.ndim != 2 or not len(values):
        raise InputError(f"X must have the shape (rows, features), not {values.shape}.")
    values[~(np.abs(values) <= MAX_MAGNITUDE)] = np.nan
    return values


def _classes(y: Any, n_rows: int) -> tuple[list[str], Integers]:
    given = np.asarray(y, dtype=None if isinstance(y, np.ndarray) else object)
    if given.shape not in {(n_rows,), (n_rows, 1)}:
        raise InputError(f"y must hold one label for each of {n_rows} rows, not {given.shape}.")
    given = given.ravel()
    if given.dtype == object:
        known = np.array(
            [str(label) not in {"nan", "<NA>", "None"} or isinstance(label, str) for label in given]
        )
    else:
        known = given == given
    classes, codes = encode_labels(given[known], int(known.sum()))
    if not 0 < len(classes) <= MAX_CLASSES:
        raise InputError(f"y must have from 1 to {MAX_CLASSES} classes, not {len(classes):,}.")
    labels = np.full(n_rows, UNLABELLED)
    labels[known] = codes
    return [
        str(label).removesuffix(".0" if isinstance(label, float) else "") for label in classes
    ], labels

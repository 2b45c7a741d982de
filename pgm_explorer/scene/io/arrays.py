"""A scene from a program's own arrays or data frame."""

from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed, subscript
from pgm_explorer.base.limits import MAX_CLASSES, MAX_LEVELS, MAX_MAGNITUDE
from pgm_explorer.models.classifier import encode_labels, label_array, real_table
from pgm_explorer.models.coding import MISSING, Levels
from pgm_explorer.scene.data.classes import named_classes
from pgm_explorer.scene.data.dataset import Dataset, Variable
from pgm_explorer.scene.data.points import UNLABELLED, Points
from pgm_explorer.scene.edits.columns import with_level_order
from pgm_explorer.scene.io.first_look import first_look
from pgm_explorer.scene.pipeline.study import Study
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.columns.identifiers import is_identifier
from pgm_explorer.tables.columns.labels import in_class_order
from pgm_explorer.tables.table import Column


def scene_of_arrays(X: Any, y: Any, with_categories: bool = True) -> Scene:
    """Return a scene of `X`. `y` holds the labels, or names a column of the data frame `X`."""
    columns = list(getattr(X, "columns", ()))
    label_name = y if isinstance(y, str) else getattr(y, "name", None)
    if isinstance(y, str):
        if y not in columns:
            raise InputError(f"X has no column {y}.")
        y = X[y]
    categories: dict[str, tuple[Floats, Levels]] = {}
    if columns:
        if len(set(map(str, columns))) < len(columns):
            raise InputError("The columns of X need different names.")
        # Two frames both have a column 0, so there the name alone proves nothing.
        y_is_column = label_name in columns and (
            isinstance(label_name, str) or np.array_equal(X[label_name], y)
        )
        features = [c for c in columns if not (y_is_column and c == label_name)]
        numeric = [c for c in features if _is_numeric(X[c])]
        if with_categories:
            categories = {str(c): _category(X[c]) for c in features if _is_category(X[c])}
        if not (numeric or categories):
            raise InputError("A picture needs a column of numbers, but X has none.")
        names = [str(c) for c in numeric]
        values = _numbers(X[numeric]) if numeric else np.empty((len(X), 0))
    else:
        values = _numbers(np.reshape(X, (-1, 1)) if getattr(X, "ndim", 2) == 1 else X)
        names = [f"x{subscript(j + 1)}" for j in range(values.shape[1])]
    identifiers = [
        bool(columns) and is_identifier(Column(name, values[:, j], None), j, header=True)
        for j, name in enumerate(names)
    ]
    shown = sorted(sorted(range(len(names)), key=identifiers.__getitem__)[:2])
    variables = [Variable(name, identifiers[j] and j not in shown) for j, name in enumerate(names)]
    if categories:
        variables += [Variable(name, levels=levels) for name, (_, levels) in categories.items()]
        values = np.column_stack([values, *(column for column, _ in categories.values())])
        names += categories
        shown = shown or list(range(len(categories)))[:2]
    if np.isnan(values[:, shown]).any(axis=1).all():
        raise InputError(
            f"No row of X has a number in each of {listed([names[j] for j in shown])}."
        )
    classes, labels = _classes(y, len(values))
    dataset = Dataset(
        Points.of(values, labels),
        with_level_order(named_classes(classes), _category(y)[1] if _is_category(y) else ()),
        tuple(variables),
        class_column=next(
            name for name in (str(label_name or "class"), "class_") if name not in names
        ),
        is_canvas=False,
    )
    return first_look(Scene(Study(dataset).with_features(shown)))


def _is_numeric(column: Any) -> bool:
    kind = getattr(getattr(column, "dtype", None), "kind", None) or np.asarray(column).dtype.kind
    return kind in "iufb"


def _is_category(column: Any) -> bool:
    """Tell whether a column is a pandas Categorical that has values, and not too many kinds."""
    dtype = getattr(column, "dtype", None)
    is_categorical = getattr(dtype, "name", None) == "category"
    return is_categorical and 0 < len(column.dropna().unique()) <= MAX_LEVELS


def _category(column: Any) -> tuple[Floats, Levels]:
    """Return a Categorical's codes, and the levels that occur in it, in their order."""
    categorical = getattr(column, "array", column).remove_unused_categories()
    names = [class_name(category) for category in categorical.categories]
    if categorical.isna().any():
        names.append(MISSING)  # pandas gives it the code -1
    levels = sorted(dict.fromkeys(names), key=lambda name: name == MISSING)
    return np.array([*map(levels.index, names)], float)[categorical.codes], tuple(levels)


def _numbers(X: Any) -> Floats:
    """Return X as floats, with NaN for anything not finite. Copy it, as the caller may change X."""
    values = np.array(real_table(X), order="C")
    if not len(values):
        raise InputError("X has no rows.")
    values[~(np.abs(values) <= MAX_MAGNITUDE)] = np.nan
    return values


def class_name(label: object) -> str:
    return str(label).removesuffix(".0" if isinstance(label, float) else "").strip()


def _classes(y: Any, n_rows: int) -> tuple[list[str], Integers]:
    """Return the class names and each row's class.

    As in a table, labels that read the same are one class, and a blank label is no class.
    """
    given = label_array(y, n_rows)
    if given.dtype == object:
        absent = {"nan", "<NA>", "None"}
        labelled = np.array([isinstance(label, str) or str(label) not in absent for label in given])
    else:
        labelled = given == given  # only NaN differs from itself
    classes, codes = encode_labels(given[labelled], int(labelled.sum()))
    names = list(map(class_name, classes))
    kept = in_class_order(set(names) - {""})
    if not 0 < len(kept) <= MAX_CLASSES:
        raise InputError(f"y must have from 1 to {MAX_CLASSES} classes, not {len(kept):,}.")
    labels = np.full(n_rows, UNLABELLED)
    labels[labelled] = np.array([kept.index(name) if name else UNLABELLED for name in names])[codes]
    return kept, labels

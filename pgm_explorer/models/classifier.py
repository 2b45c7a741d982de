"""scikit-learn's conventions for a classifier, without needing scikit-learn.

Some messages hold scikit-learn's own phrases, because its `check_estimator` looks for them.
"""

import inspect
import sys
import warnings
from abc import ABC, abstractmethod
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError


class NotFittedError(InputError, AttributeError):
    """A model was used before `fit` was called."""


class InputTypeError(InputError, TypeError):
    """X holds something that is not a number."""


class Classifier(ABC):
    """The base class of the public estimators.

    The constructor's arguments are the parameters. Attributes set by `fit` end in an underscore.
    """

    classes_: NDArray[Any]
    n_features_in_: int
    feature_names_in_: NDArray[Any]  # only after a fit to a data frame whose columns have names
    _columns: tuple[str, ...]
    _metadata_request: Any
    _estimator_type = "classifier"

    @abstractmethod
    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """Return the (N, K) values of ln P(C_k | x), in the order of `classes_`."""

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the (N, K) values of P(C_k | x), in the order of `classes_`."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the most probable class of each row. A tie goes to the first class."""
        best = self.predict_log_proba(X).argmax(axis=1)
        return self.classes_[best]

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the accuracy, with each row weighted by `sample_weight` if that is given."""
        predicted = self.predict(X)
        if not len(predicted):
            raise InputError("X has no rows to score.")
        correct = predicted == label_array(y, len(predicted))
        weights = None if sample_weight is None else _checked_weights(sample_weight, len(correct))
        return float(np.average(correct, weights=weights))

    def get_metadata_routing(self) -> Any:
        """Tell scikit-learn's metadata routing that `score` accepts `sample_weight`."""
        from sklearn.utils.metadata_routing import MetadataRequest, get_routing_for_object

        if hasattr(self, "_metadata_request"):
            return get_routing_for_object(self._metadata_request)
        request = MetadataRequest(owner=type(self).__name__)
        request.score.add_request(param="sample_weight", alias=None)
        return request

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """Choose whether metadata routing passes weights to `score`, or under which name."""
        request = self.get_metadata_routing()
        request.score.add_request(param="sample_weight", alias=sample_weight)
        self._metadata_request = request  # `sklearn.clone` copies the attribute of this name
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params().keys():
            raise InputError(f"{type(self).__name__} has no parameter {min(unknown)!r}.")
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items())
        return f"{type(self).__name__}({arguments})"

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so here it is sure to be installed.
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())

    def _require_fit(self) -> None:
        if not hasattr(self, "classes_"):
            error = _sklearn_exception("NotFittedError", NotFittedError)
            raise error(f"This {type(self).__name__} is not fitted yet: call fit first.")

    def _remember_features(self, X: object, count: int) -> None:
        self.n_features_in_, self._columns = count, column_names(X)
        if _has_column_names(X):
            self.feature_names_in_ = np.array(self._columns, object)
        else:
            vars(self).pop("feature_names_in_", None)

    def _check_features(self, X: object, count: int) -> None:
        """Require the features of the fit in the same order, as they are matched by position."""
        if count != self.n_features_in_:
            raise InputError(
                f"X has {count} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        # Columns that are only numbered, as in DataFrame(array), can only be out of order.
        both_named = hasattr(self, "feature_names_in_") and _has_column_names(X)
        for given, fitted in zip(column_names(X), self._columns, strict=False):
            if given != fitted and (both_named or given in self._columns):
                raise InputError(f"X has the column {given} where the fit had {fitted}.")


def _sklearn_exception(name: str, fallback: type[Any]) -> type[Any]:
    """Return scikit-learn's exception class of this name if it is loaded, or else `fallback`.

    A caller cannot be catching or filtering a class that was never imported.
    """
    return getattr(sys.modules.get("sklearn.exceptions"), name, fallback)


def _checked_weights(sample_weight: ArrayLike, n_rows: int) -> Floats:
    """Return the weights scaled to at most 1, so that their sum cannot overflow."""
    try:
        weights = np.asarray(sample_weight, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"sample_weight must hold numbers: {error}.") from error
    if weights.shape != (n_rows,):
        raise InputError(
            f"sample_weight must hold one weight for each of {n_rows} rows, not {weights.shape}."
        )
    if not np.isfinite(weights).all() or weights.min() < 0 or not weights.any():
        raise InputError("sample_weight must be finite and not negative, and not all zero.")
    return weights / weights.max()


def _has_column_names(X: object) -> bool:
    return any(isinstance(name, str) for name in getattr(X, "columns", ()))


def column_names(X: object) -> tuple[str, ...]:
    """Return the column names of a data frame, or () for any other input."""
    return tuple(map(str, getattr(X, "columns", ())))


def real_table(X: Any) -> Floats:
    """Convert X to (N, d) floats with NaN for missing values. The result may share X's memory."""
    try:
        if hasattr(X, "tocsr"):
            raise TypeError("it is sparse, so pass X.toarray()")
        if np.iscomplexobj(np.asarray(X)):
            raise TypeError("Complex data not supported")
        # np.asarray fails on pandas' NA and drops a mask, so these inputs convert themselves.
        has_mask = hasattr(X, "iloc") or isinstance(X, np.ma.MaskedArray)
        values = np.asarray(np.ma.filled(X.astype(float), np.nan) if has_mask else X, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputTypeError(f"X must be a dense table of real numbers: {error}.") from error
    check_shape(values.shape, "(rows, features)")
    return values


def check_shape(shape: tuple[int, ...], wanted: str) -> None:
    if len(shape) != 2:
        advice = (
            " Reshape your data: X.reshape(-1, 1) makes it one column." if len(shape) == 1 else ""
        )
        raise InputError(f"X must have the shape {wanted}, not {shape}.{advice}")
    if not shape[1]:
        raise InputError(f"X has 0 feature(s) (shape={shape}) while a minimum of 1 is required.")


def training_labels(y: ArrayLike | None, n_rows: int) -> tuple[NDArray[Any], Integers]:
    """Encode the labels for `fit`, refusing a y that is absent or continuous."""
    if y is None:
        raise InputError("fit requires y to be passed, but the target y is None.")
    classes, labels = encode_labels(y, n_rows)
    for label in classes:
        if isinstance(label, float | np.floating) and not float(label).is_integer():
            raise InputError(f"y must hold classes, but it is continuous: it holds {label:g}.")
    if len(getattr(y, "shape", ())) == 2:
        warnings.warn(
            "A column-vector y was passed when a 1d array was expected: pass y.ravel().",
            _sklearn_exception("DataConversionWarning", UserWarning),
            stacklevel=3,
        )
    return classes, labels


def encode_labels(y: ArrayLike, n_rows: int) -> tuple[NDArray[Any], Integers]:
    """Return the sorted classes and each row's index into them."""
    labels = label_array(y, n_rows)
    try:
        missing = bool((labels != labels).any())
    except TypeError:  # pandas' NA refuses to be compared
        missing = True
    if missing:
        raise InputError("y holds a missing label (NaN).")
    if labels.dtype != object:
        return np.unique(labels, return_inverse=True)
    # np.unique sorts its input, and not all objects can be sorted, so these are hashed.
    try:
        order = list(dict.fromkeys(labels))
    except TypeError as error:
        raise InputError(f"y must hold one label for each row: {error}.") from error
    try:
        order = sorted(order)
    except TypeError:  # numbers first, then by name
        order.sort(key=lambda v: (0, v) if isinstance(v, Real) else (1, repr(v)))
    index = {label: k for k, label in enumerate(order)}
    return np.fromiter(order, object), np.array([index[label] for label in labels], int)


def label_array(y: ArrayLike, n_rows: int) -> NDArray[Any]:
    if isinstance(y, list | tuple) and _needs_objects(y):
        labels = np.fromiter(y, object)
    else:
        labels = np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.shape != (n_rows,):
        raise InputError(f"y must hold one label for each of {n_rows} rows, not {labels.shape}.")
    return labels


def _needs_objects(labels: list[Any] | tuple[Any, ...]) -> bool:
    """Return whether numpy would alter the labels by unpacking tuples or making numbers text."""
    kinds = set(map(type, labels))
    is_text = {issubclass(kind, str) for kind in kinds}
    return tuple in kinds or len(is_text) > 1

"""scikit-learn's conventions for a classifier, without needing scikit-learn."""

import inspect
from abc import ABC, abstractmethod
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError


class NotFittedError(InputError, AttributeError):
    """A prediction was asked of a model before `fit`."""


class Classifier(ABC):
    """Parameters are the constructor's arguments; what `fit` learns ends in an underscore."""

    classes_: NDArray[Any]
    n_features_in_: int
    _columns: tuple[str, ...]
    _estimator_type = "classifier"

    @abstractmethod
    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """(N, K) values of ln P(C_k | x), in the order of `classes_`."""

    def predict_proba(self, X: ArrayLike) -> Floats:
        """(N, K) values of P(C_k | x), in the order of `classes_`."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The most probable class of each row. A tie goes to the first."""
        best = self.predict_log_proba(X).argmax(axis=1)
        return self.classes_[best]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows whose class is predicted correctly."""
        predicted = self.predict(X)
        if not len(predicted):
            raise InputError("X has no rows to score.")
        return float(np.mean(predicted == label_array(y, len(predicted))))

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
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call fit first.")

    def _remember_features(self, X: object, count: int) -> None:
        self.n_features_in_, self._columns = count, column_names(X)

    def _check_features(self, X: object, count: int) -> None:
        """Features go by place, so a data frame must not have them in another order."""
        if count != self.n_features_in_:
            raise InputError(f"X has {count} features, but the fit had {self.n_features_in_}.")
        for given, fitted in zip(column_names(X), self._columns, strict=False):
            if given != fitted and given in self._columns:
                raise InputError(f"X has the column {given} where the fit had {fitted}.")


def column_names(X: object) -> tuple[str, ...]:
    """Of a data frame."""
    return tuple(map(str, getattr(X, "columns", ())))


def real_table(X: Any) -> Floats:
    """(N, d) numbers with NaN for any that are missing. They may share memory with X."""
    try:
        if hasattr(X, "tocsr"):
            raise TypeError("it is sparse, so pass X.toarray()")
        if np.iscomplexobj(X):
            raise TypeError("its numbers are complex")
        # Only a frame's own conversion knows pandas' NA, and only a masked array's its mask.
        own = hasattr(X, "iloc") or isinstance(X, np.ma.MaskedArray)
        values = np.asarray(np.ma.filled(X.astype(float), np.nan) if own else X, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"X must be a dense table of real numbers: {error}.") from error
    if values.ndim != 2 or not values.shape[1]:
        raise InputError(f"X must have the shape (rows, features), not {values.shape}.")
    return values


def encode_labels(y: ArrayLike, n_rows: int) -> tuple[NDArray[Any], Integers]:
    """The sorted classes, and each row's index into them."""
    labels = label_array(y, n_rows)
    try:
        missing = bool((labels != labels).any())
    except TypeError:  # pandas' NA refuses to be compared
        missing = True
    if missing:
        raise InputError("y holds a missing label (NaN).")
    if labels.dtype != object:
        return np.unique(labels, return_inverse=True)
    # By hashing, since numpy tells objects apart by sorting them, and not all have an order.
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
    """Whether numpy would change these labels: unpack tuples, or turn numbers into text."""
    kinds = set(map(type, labels))
    texts = {issubclass(kind, str) for kind in kinds}
    return tuple in kinds or len(texts) > 1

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
        return float(np.mean(predicted == _label_array(y, len(predicted))))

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


def encode_labels(y: ArrayLike, n_rows: int) -> tuple[NDArray[Any], Integers]:
    """The sorted classes, and each row's index into them."""
    labels = _label_array(y, n_rows)
    try:
        missing = bool((labels != labels).any())
    except TypeError:  # pandas' NA refuses to be compared
        missing = True
    if missing:
        raise InputError("y holds a missing label (NaN).")
    try:
        return np.unique(labels, return_inverse=True)
    except TypeError:  # labels that have no order among themselves: numbers first, then by name
        order = sorted(set(labels), key=lambda v: (0, v) if isinstance(v, Real) else (1, repr(v)))
        index = {label: k for k, label in enumerate(order)}
        return np.fromiter(order, object), np.array([index[label] for label in labels])


def _label_array(y: ArrayLike, n_rows: int) -> NDArray[Any]:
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
    return tuple in kinds or (str in kinds and len(kinds) > 1)

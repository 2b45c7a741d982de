"""The public classifiers for points with any number of features."""

from dataclasses import replace
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.classifier import Classifier, column_names, encode_labels, real_table
from pgm_explorer.models.fit import Fit, FitOptions, Training, checked_priors, checked_share
from pgm_explorer.models.gaussian import GaussianFit


class _PointClassifier(Classifier):
    """One row of the model table behind scikit-learn's interface."""

    _key: str
    _fit: Fit
    priors: ArrayLike | None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from (N, d) points and their N labels."""
        points = _checked_points(X)
        if not len(points):
            raise InputError("X has no rows.")
        if np.abs(points).max() > MAX_MAGNITUDE:
            raise InputError(f"X holds a value beyond ±{MAX_MAGNITUDE:g}: rescale it.")
        classes, labels = encode_labels(y, len(points))
        n_classes, d = len(classes), points.shape[1]
        model, options = MODELS[self._key], self._options(n_classes)
        columns = column_names(X)
        training = Training.of(points, labels, [str(label) for label in classes], columns)

        self._fit = model.fit(training, options)
        self.classes_ = classes
        self.priors_ = self._fit.priors
        self.notes_ = list(self._fit.notes)
        self._remember_features(X, d)
        self.n_parameters_ = model.parameters(training, options)
        return self

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        self._require_fit()
        points = _checked_points(X)
        self._check_features(X, points.shape[1])
        return self._fit.log_posterior(points)

    @property
    def w_(self) -> Floats:
        """(K, d) weights of a linear model: class k scores w_[k] @ x + w0_[k]."""
        return self._weights()[0]

    @property
    def w0_(self) -> Floats:
        """(K,) constant terms of a linear model."""
        return self._weights()[1]

    def _weights(self) -> tuple[Floats, Floats]:
        self._require_fit()
        if (weights := self._fit.weights) is None:
            raise AttributeError(f"{self!r} is not linear, so it has no w_ or w0_.")
        return weights

    def _options(self, n_classes: int) -> FitOptions:
        return FitOptions(checked_priors(self.priors, n_classes))


class _GaussianClassifier(_PointClassifier):
    _fit: GaussianFit

    def __init__(self, priors: ArrayLike | None = None, unbiased: bool = False) -> None:
        self.priors = priors
        self.unbiased = unbiased

    @property
    def means_(self) -> Floats:
        """(K, d) class means."""
        self._require_fit()
        return self._fit.means + self._fit.remainders

    @property
    def covariances_(self) -> Floats:
        """(K, d, d) covariances as used, after any repair that `notes_` describes."""
        self._require_fit()
        return self._fit.covariances

    def sample(self, n_samples: int = 1, random_state: Any = None) -> tuple[Floats, NDArray[Any]]:
        """New points and their labels, drawn from the fitted model."""
        self._require_fit()
        if not isinstance(n_samples, Integral) or n_samples < 0:
            raise InputError(f"n_samples must be a whole number from 0 up, not {n_samples!r}.")
        try:
            rng = np.random.default_rng(random_state)
        except (TypeError, ValueError) as error:
            raise InputError("random_state must be None, a seed or a numpy generator.") from error
        points, labels = self._fit.sample(int(n_samples), rng)
        return points, self.classes_[labels]

    def _options(self, n_classes: int) -> FitOptions:
        return replace(super()._options(n_classes), unbiased=bool(self.unbiased))


class LDA(_GaussianClassifier):
    """Linear discriminant analysis: one full covariance for all classes (ESL, section 4.3).

    `priors` default to the class frequencies. `unbiased` divides the scatter by N - K, not N.
    """

    _key = "lda"


class QDA(_GaussianClassifier):
    """Quadratic discriminant analysis: a full covariance for each class (ESL, section 4.3).

    `priors` default to the class frequencies. `unbiased` divides the scatter by N_k - 1, not N_k.
    """

    _key = "qda"


class GaussianNB(_GaussianClassifier):
    """Gaussian naive Bayes: a diagonal covariance for each class (ESL, section 6.6.3).

    `priors` default to the class frequencies. `unbiased` divides the scatter by N_k - 1, not N_k.
    """

    _key = "nb"


class RDA(_GaussianClassifier):
    """Regularised discriminant analysis, after Friedman (ESL, section 4.3.1).

    With S = (1 - pooling) Σ_k + pooling Σ, class k has the covariance
    (1 - shrinkage) S + shrinkage diag(S). The corners are QDA (0, 0), LDA (1, 0), naive Bayes
    (0, 1) and diagonal LDA (1, 1). Between them `n_parameters_` is None.
    """

    _key = "rda"

    def __init__(
        self,
        pooling: float = 0.5,
        shrinkage: float = 0.0,
        priors: ArrayLike | None = None,
        unbiased: bool = False,
    ) -> None:
        super().__init__(priors, unbiased)
        self.pooling = pooling
        self.shrinkage = shrinkage

    def _options(self, n_classes: int) -> FitOptions:
        return replace(
            super()._options(n_classes),
            pooling=checked_share(self.pooling, "pooling"),
            shrinkage=checked_share(self.shrinkage, "shrinkage"),
        )


class LogisticRegression(_PointClassifier):
    """A softmax of linear scores, by maximum likelihood (ESL, section 4.4).

    It is unpenalised, unless the classes are separable: then `notes_` states a small ridge.
    The rows of `w_` sum to 0. `priors` add ln(prior / class frequency) to `w0_` after the fit.
    """

    _key = "logistic"

    def __init__(self, priors: ArrayLike | None = None) -> None:
        self.priors = priors


def _checked_points(X: ArrayLike) -> Floats:
    points = real_table(X)
    if not np.isfinite(points).all():
        row = np.isfinite(points).all(axis=1).argmin()
        raise InputError(f"X holds NaN or infinity, first in row {row}.")
    return points

"""The public classifiers for points with any number of features."""

import sys
from dataclasses import replace
from importlib import import_module
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.classifier import (
    Classifier,
    column_names,
    label_array,
    real_table,
    training_labels,
)
from pgm_explorer.models.families.gaussian import GaussianFit, known_gaussians
from pgm_explorer.models.fit import Fit, log_of
from pgm_explorer.models.statistics import ClassStatistics
from pgm_explorer.models.training import FitOptions, Training, checked_priors, checked_share

_LARGEST_SCORE = 1e300  # stands for infinity, which scikit-learn's metrics refuse


class _PointClassifier(Classifier):
    """A model from `MODELS`, behind scikit-learn's interface."""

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
        classes, labels = training_labels(y, len(points))
        names = [str(label) for label in classes]
        self._learn(Training.of(points, labels, names, column_names(X)), classes)
        self._remember_features(X, points.shape[1])
        return self

    def _learn(self, training: Training, classes: NDArray[Any]) -> None:
        model, options = MODELS[self._key], self._options(len(classes))
        self._fit = model.fit(training, options)
        self.classes_ = classes
        self.priors_ = self._fit.priors
        self.notes_ = list(self._fit.notes)
        self.n_parameters_ = model.parameters(training, options)

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        points = self._points(X)
        return self._fit.log_posterior(points)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return (N, K) scores whose softmax is the posterior.

        With two classes, return the (N,) log odds of the second class against the first.
        """
        self._require_fit()
        if len(self.classes_) == 2:
            scores = np.diff(self.predict_log_proba(X), axis=1)[:, 0]
        else:
            scores = self._class_scores(X)
        return scores.clip(-_LARGEST_SCORE, _LARGEST_SCORE)

    @property
    def coef_(self) -> Floats:
        """The (K, d) weights of a linear model's `decision_function`; (1, d) with two classes."""
        return self._difference_if_binary(self._coefficients()[0])

    @property
    def intercept_(self) -> Floats:
        """The (K,) constant terms that go with `coef_`; (1,) with two classes."""
        return self._difference_if_binary(self._coefficients()[1])

    @property
    def w_(self) -> Floats:
        """The (K, d) weights of a linear model: class k scores w_[k] @ x + w0_[k]."""
        return self._weights()[0]

    @property
    def w0_(self) -> Floats:
        """The (K,) constant terms of a linear model."""
        return self._weights()[1]

    def _weights(self) -> tuple[Floats, Floats]:
        self._require_fit()
        if (weights := self._fit.weights) is None:
            raise AttributeError(f"{self!r} is not linear, so it has no weights.")
        return weights

    def _points(self, X: ArrayLike) -> Floats:
        self._require_fit()
        points = _checked_points(X)
        self._check_features(X, points.shape[1])
        return points

    def _class_scores(self, X: ArrayLike) -> Floats:
        points = self._points(X)
        return self._fit.scores(points)

    def _coefficients(self) -> tuple[Floats, Floats]:
        """Return the (K, d) weights and (K,) constants of `_class_scores`."""
        return self._weights()

    def _difference_if_binary(self, rows: Floats) -> Floats:
        return np.diff(rows, axis=0) if len(self.classes_) == 2 else rows

    def _options(self, n_classes: int) -> FitOptions:
        return FitOptions(checked_priors(self.priors, n_classes))


class _GaussianClassifier(_PointClassifier):
    _fit: GaussianFit

    def __init__(self, priors: ArrayLike | None = None, unbiased: bool = False) -> None:
        self.priors = priors
        self.unbiased = unbiased

    @classmethod
    def from_parameters(
        cls,
        means: ArrayLike,
        covariances: ArrayLike,
        priors: ArrayLike | None = None,
        classes: ArrayLike | None = None,
    ) -> Self:
        """Build the model from (K, d) means and (K, d, d) covariances, or one shared (d, d).

        The result is what a fit to infinitely many points from these Gaussians would give. The
        priors are equal by default.
        """
        gaussians = _checked_gaussians(means, covariances, priors)
        n_classes, d = gaussians.means.shape
        labels = np.arange(n_classes) if classes is None else label_array(classes, n_classes)
        if len(set(labels.tolist())) < n_classes:
            raise InputError("The classes need different names.")
        statistics = ClassStatistics.given(
            gaussians.priors, gaussians.means, gaussians.shapes.factors
        )
        names, model = [str(label) for label in labels], cls(priors=gaussians.priors.tolist())
        model._learn(Training.given(statistics, names, [str(j + 1) for j in range(d)]), labels)
        model._remember_features(None, d)
        return model

    @property
    def means_(self) -> Floats:
        """The (K, d) class means."""
        self._require_fit()
        return self._fit.means + self._fit.remainders

    @property
    def covariances_(self) -> Floats:
        """The (K, d, d) covariances in use, after any repair that `notes_` describes."""
        self._require_fit()
        return self._fit.covariances

    def sample(self, n_samples: int = 1, random_state: Any = None) -> tuple[Floats, NDArray[Any]]:
        """Draw new points and their labels from the fitted model."""
        self._require_fit()
        if not isinstance(n_samples, Integral) or n_samples < 0:
            raise InputError(f"n_samples must be a whole number from 0 up, not {n_samples!r}.")
        try:
            rng = np.random.default_rng(random_state)
        except (TypeError, ValueError) as error:
            raise InputError("random_state must be None, a seed or a numpy generator.") from error
        points, labels = self._fit.sample(int(n_samples), rng)
        return points, self.classes_[labels]

    def _class_scores(self, X: ArrayLike) -> Floats:
        points = self._points(X)
        if not self._fit.shared:
            return self._fit.scores(points)
        centre, slopes, constants = self._centred_coefficients()
        return (points - centre) @ slopes.T + constants

    def _coefficients(self) -> tuple[Floats, Floats]:
        self._weights()  # refuses a model that is not linear
        centre, slopes, constants = self._centred_coefficients()
        return slopes, constants - slopes @ centre

    def _whitened_means(self) -> tuple[Floats, Floats, Floats]:
        """Return the overall mean (d,), the whitener (r, d) and the whitened class means (K, r)."""
        fit = self._fit
        centre, whitener = fit.priors @ fit.means, fit.shapes.whiteners[0]
        return centre, whitener, (fit.means - centre + fit.remainders) @ whitener.T

    def _centred_coefficients(self) -> tuple[Floats, Floats, Floats]:
        """Return the overall mean, and the weights and constants with that mean as the origin.

        scikit-learn's LDA uses the same origin.
        """
        centre, whitener, means = self._whitened_means()
        return centre, means @ whitener, log_of(self._fit.priors) - 0.5 * (means**2).sum(axis=1)

    def _options(self, n_classes: int) -> FitOptions:
        return replace(super()._options(n_classes), unbiased=bool(self.unbiased))


class LDA(_GaussianClassifier):
    """Linear discriminant analysis: one full covariance for all classes (ESL, section 4.3).

    `priors` default to the class frequencies. `unbiased` divides the scatter by N - K, not N.
    """

    _key = "lda"

    def transform(self, X: Any) -> Any:
        """Project X onto Fisher's axes, best first (ESL, section 4.3.3).

        The result is (N, min(K - 1, d)), and its pooled covariance is I. A constant feature does
        not count towards d.
        """
        points, (centre, axes) = self._points(X), self._fisher_axes()
        values = (points - centre) @ axes.T
        library = self._output_library()
        if library == "default":
            return values
        columns = dict(zip(self.get_feature_names_out(), values.T, strict=True))
        frame = import_module(library).DataFrame(columns)
        return frame.set_axis(X.index) if library == "pandas" and hasattr(X, "iloc") else frame

    def fit_transform(self, X: ArrayLike, y: ArrayLike) -> Any:
        return self.fit(X, y).transform(X)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        """Return the names of the columns of `transform`."""
        return np.array([f"lda{j}" for j in range(len(self._fisher_axes()[1]))], object)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Choose what `transform` returns. A Pipeline calls this on every transformer."""
        if transform not in (None, "default", "pandas", "polars"):
            raise InputError(f"transform must be default, pandas or polars, not {transform!r}.")
        if transform:
            self._sklearn_output_config = {"transform": transform}  # `clone` copies this name
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import TransformerTags

        return replace(super().__sklearn_tags__(), transformer_tags=TransformerTags())

    def _output_library(self) -> str:
        """Return the choice made with `set_output`, or else with `sklearn.set_config`."""
        if library := getattr(self, "_sklearn_output_config", {}).get("transform"):
            return library
        # If scikit-learn has not been imported, nobody can have changed its configuration.
        sklearn = sys.modules.get("sklearn")
        return sklearn.get_config()["transform_output"] if sklearn else "default"

    def _fisher_axes(self) -> tuple[Floats, Floats]:
        """Return the origin (d,) and the directions, each with its largest loading positive."""
        self._require_fit()
        centre, whitener, means = self._whitened_means()
        between = np.sqrt(self._fit.priors)[:, None] * means
        axes = np.linalg.svd(between, full_matrices=False)[2][: len(means) - 1] @ whitener
        largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1)
        return centre, axes * np.sign(largest)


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


class NearestMean(_GaussianClassifier):
    """LDA with Σ = σ²I, where σ² is the mean pooled variance (Duda, Hart and Stork, 2.6.1).

    With equal priors the nearest mean wins. `priors` and `unbiased` are as for `LDA`.
    """

    _key = "nearest"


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


def described_fit(model: Classifier) -> tuple[str, Fit, FitOptions]:
    """Return an estimator's key in `MODELS`, its fit and its options, for drawing it."""
    if not isinstance(model, _PointClassifier):
        raise InputError(
            f"{type(model).__name__} classifies documents, so it has no plane to show."
        )
    model._require_fit()
    return model._key, model._fit, model._options(len(model.classes_))


def _checked_gaussians(means: ArrayLike, covariances: ArrayLike, priors: object) -> GaussianFit:
    """Return the Gaussians with these parameters, or raise an error that names the fault."""
    try:
        centres, matrices = np.array(means, float), np.array(covariances, float)
    except (TypeError, ValueError) as error:
        raise InputError("The means and covariances must be arrays of numbers.") from error
    if centres.ndim != 2 or not centres.size:
        raise InputError(f"means must have the shape (classes, features), not {centres.shape}.")
    n_classes, d = centres.shape
    if matrices.shape not in ((d, d), (n_classes, d, d)):
        raise InputError(
            f"covariances must have the shape {(n_classes, d, d)} or {(d, d)}, "
            f"not {matrices.shape}."
        )
    if not all((np.abs(array) <= MAX_MAGNITUDE).all() for array in (centres, matrices)):
        raise InputError(f"The means and covariances must be numbers within ±{MAX_MAGNITUDE:g}.")
    matrices = np.broadcast_to(matrices, (n_classes, d, d))
    for k, matrix in enumerate(matrices):
        if requirement := _unmet_requirement(matrix):
            raise InputError(f"Covariance {k} is not {requirement}.")
    shares = checked_priors(priors, n_classes) or (1 / n_classes,) * n_classes
    return known_gaussians(np.array(shares), centres, matrices)


def _unmet_requirement(matrix: Floats) -> str | None:
    if matrix.diagonal().min() <= 0:
        return "positive definite: its variances must be above 0"
    deviations = np.sqrt(matrix.diagonal())
    correlations = matrix / deviations / deviations[:, None]
    if not np.allclose(correlations, correlations.T):
        return "symmetric"
    return "positive definite" if np.linalg.eigvalsh(correlations)[0] < 1e-12 else None

"""Multinomial naive Bayes: one distribution over the vocabulary for each class."""

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.models.classifier import Classifier, InputTypeError, check_shape, training_labels
from pgm_explorer.models.fit import log_of, log_softmax
from pgm_explorer.models.training import effective_priors

# (documents, words): a numpy array, or one of scipy's sparse arrays.
Counts = Any
Choice = Integers | list[int] | slice
_ALL = slice(None)


@dataclass(frozen=True, eq=False)
class WordFit:
    """A multinomial fit.

    Logarithms are taken only for the classes and words asked for, so a new λ costs nothing.
    """

    totals: Floats  # (K, V): n_k(w)
    priors: Floats  # (K,)
    smoothing: float

    @cached_property
    def lengths(self) -> Floats:
        """The (K,) values of n_k, the number of words in each class."""
        return self.totals.sum(axis=1)

    @property
    def vocabulary_size(self) -> int:
        return self.totals.shape[1]

    def log_theta(self, classes: Choice = _ALL, words: Choice = _ALL) -> Floats:
        """Return ln θ_kw. With λ = 0 it is -inf for a word that the class never used."""
        # A class with no words has uniform θ, which any λ above 0 gives it.
        added = np.where(self.lengths[classes] > 0, self.smoothing, 1.0)[:, None]
        scale = np.maximum(added, 1.0)  # keeps λV finite
        denominators = self.lengths[classes, None] / scale + added / scale * self.vocabulary_size
        totals = self.totals[:, words][classes]
        return log_of((totals + added) / scale) - log_of(denominators)

    def log_likelihoods(
        self, counts: Counts, classes: Choice = _ALL, words: Choice = _ALL
    ) -> Floats:
        """Return (N, classes) values of ∑ Φ_w ln θ_kw.

        `counts` has a column for each of `words`.
        """
        log_theta = self.log_theta(classes, words).T
        unseen = np.isneginf(log_theta)
        if not unseen.any():
            return counts @ log_theta
        # 0 · ln 0 is 0, which a plain product would make NaN.
        sums = counts @ np.where(unseen, 0.0, log_theta)
        return np.where(counts @ unseen.astype(float) > 0, -np.inf, sums)

    def log_posterior(self, log_likelihoods: Floats) -> Floats:
        """Return the log posteriors. A document impossible under every class gets the prior."""
        log_priors = log_of(self.priors)
        scores = log_likelihoods + log_priors
        scores[self.impossible(log_likelihoods)] = log_priors
        return log_softmax(scores)

    def impossible(self, log_likelihoods: Floats) -> Flags:
        return np.asarray(np.isneginf(log_likelihoods[:, self.priors > 0]).all(axis=1))

    def predict(self, counts: Counts) -> Integers:
        return self.log_posterior(self.log_likelihoods(counts)).argmax(axis=1)

    def parameters(self, n_classes: int) -> int:
        return word_parameters(n_classes, self.vocabulary_size)

    def absent_terms(self, present: Integers) -> Floats | None:
        """Return the (K,) log-likelihoods of a document's absent words, if the model uses them."""
        return None

    def draw(self, label: int, length: int, rng: np.random.Generator) -> Integers:
        """Draw a document's words. With the same seed, a longer document extends a shorter one."""
        cumulative = np.exp(self.log_theta([label])[0]).cumsum()
        return cumulative.searchsorted(rng.random(length) * cumulative[-1], side="right")


def class_totals(counts: Counts, labels: Integers, n_classes: int) -> Floats:
    """Return the (K, V) counts of how often each class uses each word."""
    from scipy.sparse import csr_array

    ones, rows = np.ones(len(labels)), np.arange(len(labels))
    totals = csr_array((ones, (labels, rows)), shape=(n_classes, len(labels))) @ counts
    return totals if isinstance(totals, np.ndarray) else totals.toarray()


def word_parameters(n_classes: int, vocabulary_size: int) -> int:
    """Count the free parameters. A class's probabilities sum to 1, so one of them is not free."""
    return n_classes * (vocabulary_size - 1)


def wordless_note(names: list[str]) -> str:
    return f"There are no words in class {listed(names)}, so all words are equally likely there."


def checked_smoothing(smoothing: object) -> float:
    if not isinstance(smoothing, Real) or not 0 <= float(smoothing) < math.inf:
        raise InputError(f"The smoothing must be a number from 0 upward, not {smoothing!r}.")
    return float(smoothing)


class MultinomialNB(Classifier):
    """Naive Bayes on word counts (Manning, Raghavan and Schütze, section 13.2).

    `smoothing` is λ, which is added to every word's count in every class. With 0, a row that is
    impossible under every class gets the prior. Class k scores w_[k] @ x + w0_[k], where `w_` holds
    ln θ_kw and `w0_` holds ln π_k.
    """

    def __init__(self, smoothing: float = 1.0) -> None:
        self.smoothing = smoothing

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from (N, V) counts, dense or sparse, and their N labels."""
        smoothing, counts = checked_smoothing(self.smoothing), _checked_counts(X)
        if not counts.shape[0]:
            raise InputError("X has no rows.")
        classes, labels = training_labels(y, counts.shape[0])
        priors = effective_priors(np.bincount(labels), None)
        self._fit = fit = WordFit(class_totals(counts, labels, len(classes)), priors, smoothing)
        self.classes_ = classes
        self.priors_ = priors
        self.w_, self.w0_ = fit.log_theta(), log_of(priors)
        self._remember_features(X, fit.vocabulary_size)
        self.n_parameters_ = word_parameters(len(classes), fit.vocabulary_size)
        self.notes_: list[str] = []
        if wordless := [str(label) for label in classes[fit.lengths == 0]]:
            self.notes_.append(wordless_note(wordless))
        if np.isneginf(self.w_).any():
            self.notes_.append(
                "With no smoothing, a word that a class never used rules that class out. "
                "A document that is impossible under every class gets the prior."
            )
        return self

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        self._require_fit()
        counts = _checked_counts(X)
        self._check_features(X, counts.shape[1])
        return self._fit.log_posterior(self._fit.log_likelihoods(counts))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.classifier_tags.poor_score = True  # on Gaussian blobs, which are not counts
        return tags


def _checked_counts(X: Any) -> Counts:
    sparse = hasattr(X, "tocsr")
    try:
        counts = X.tocsr() if sparse else np.asarray(X)
        if counts.dtype.kind == "c":
            raise TypeError("Complex data not supported")
        if counts.dtype.kind in "SU":
            raise TypeError("it holds text")
        counts = counts.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputTypeError(f"X must be a table of word counts: {error}.") from error
    check_shape(counts.shape, "(documents, words)")
    values = np.asarray(counts.data if sparse else counts)
    if not np.isfinite(values).all():
        raise InputError("X holds NaN or infinity.")
    if values.min(initial=0) < 0:
        raise InputError("Negative values in data: X holds a negative count.")
    if values.max(initial=0) > MAX_MAGNITUDE:
        raise InputError(f"X holds a count beyond {MAX_MAGNITUDE:g}.")
    return counts

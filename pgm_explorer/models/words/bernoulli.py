"""Bernoulli naive Bayes: a document has a word or lacks it (Manning et al., section 13.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.models.fit import effective_priors, log_of
from pgm_explorer.models.words.multinomial import Choice, Counts, WordFit

_ALL = slice(None)


@dataclass(frozen=True, eq=False)
class BernoulliFit(WordFit):
    """Here `totals` counts the documents that have each word."""

    sizes: Integers  # (K,): documents in each class

    def log_theta(self, classes: Choice = _ALL, words: Choice = _ALL) -> Floats:
        return self._log_share(self.totals[:, words][classes], classes)

    def log_likelihoods(
        self, counts: Counts, classes: Choice = _ALL, words: Choice = _ALL
    ) -> Floats:
        """Every word of the vocabulary that is not among `words` is absent."""
        there, having, lacking = (
            presence(counts),
            self.log_theta(classes, words),
            self._lacking[classes],
        )
        never, always = np.isneginf(having), np.isneginf(lacking)
        having, lacking = np.where(never, 0.0, having), np.where(always, 0.0, lacking)
        sums = there @ (having - lacking[:, words]).T + lacking.sum(axis=1)
        missed = there @ always[:, words].T.astype(float) < always.sum(axis=1)
        return np.where(missed | (there @ never.T.astype(float) > 0), -np.inf, sums)

    def parameters(self, n_classes: int) -> int:
        return n_classes * self.vocabulary_size

    def absent_terms(self, present: Integers) -> Floats:
        return np.delete(self._lacking, present, axis=1).sum(axis=1)

    def draw(self, label: int, length: int, rng: np.random.Generator) -> Integers:
        """A coin is tossed for every word, so the length cannot be chosen."""
        return np.flatnonzero(rng.random(self.vocabulary_size) < np.exp(self.log_theta([label])[0]))

    @cached_property
    def _lacking(self) -> Floats:
        """(K, V) values of ln(1 - θ)."""
        return self._log_share(self.sizes[:, None] - self.totals, _ALL)

    def _log_share(self, counts: Floats, classes: Choice) -> Floats:
        sizes = self.sizes[classes, None]
        added = np.where(sizes > 0, min(self.smoothing, 1e300), 1.0)
        return log_of((counts + added) / (sizes + 2 * added))


def presence(counts: Counts) -> Counts:
    return (counts > 0).astype(float)


def word_fit(
    totals: Floats,
    sizes: Integers,
    priors: Sequence[float] | None,
    smoothing: float,
    bernoulli: bool,
) -> WordFit:
    """Either model. For the Bernoulli one, `totals` must be of `presence`."""
    shared = totals, effective_priors(sizes, priors), smoothing
    return BernoulliFit(*shared, sizes) if bernoulli else WordFit(*shared)

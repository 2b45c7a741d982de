"""Bernoulli naive Bayes: a document has a word or lacks it (Manning et al., section 13.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.models.fit import log_of
from pgm_explorer.models.training import effective_priors
from pgm_explorer.models.words.multinomial import Choice, Counts, WordFit

_ALL = slice(None)


@dataclass(frozen=True, eq=False)
class BernoulliFit(WordFit):
    """A Bernoulli fit, in which `totals` counts the documents that contain each word."""

    sizes: Integers  # (K,): documents in each class

    def log_theta(self, classes: Choice = _ALL, words: Choice = _ALL) -> Floats:
        return self._log_share(self.totals[:, words][classes], classes)

    def log_likelihoods(
        self, counts: Counts, classes: Choice = _ALL, words: Choice = _ALL
    ) -> Floats:
        """Return (N, classes) log-likelihoods. Words that are not in `words` count as absent."""
        occurs = presence(counts)
        log_present, log_absent = self.log_theta(classes, words), self._log_absent[classes]
        never, always = np.isneginf(log_present), np.isneginf(log_absent)
        log_present, log_absent = (
            np.where(never, 0.0, log_present),
            np.where(always, 0.0, log_absent),
        )
        sums = occurs @ (log_present - log_absent[:, words]).T + log_absent.sum(axis=1)
        missed = occurs @ always[:, words].T.astype(float) < always.sum(axis=1)
        return np.where(missed | (occurs @ never.T.astype(float) > 0), -np.inf, sums)

    def parameters(self, n_classes: int) -> int:
        return n_classes * self.vocabulary_size

    def absent_terms(self, present: Integers) -> Floats:
        return np.delete(self._log_absent, present, axis=1).sum(axis=1)

    def draw(self, label: int, length: int, rng: np.random.Generator) -> Integers:
        """Draw a document by tossing a coin for every word. `length` is therefore ignored."""
        return np.flatnonzero(rng.random(self.vocabulary_size) < np.exp(self.log_theta([label])[0]))

    @cached_property
    def _log_absent(self) -> Floats:
        """The (K, V) values of ln(1 - θ)."""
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
    """Build a multinomial or Bernoulli fit. For the latter, `totals` must sum `presence`."""
    shared = totals, effective_priors(sizes, priors), smoothing
    return BernoulliFit(*shared, sizes) if bernoulli else WordFit(*shared)

"""The model's evidence for one message, word by word."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import isolated, listed
from pgm_explorer.models.words.bags import words_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.words.model import WordModel

_TIE = 1e-12  # sums in another order differ by about this much


@dataclass(frozen=True, eq=False)
class Explanation:
    model: WordModel
    words: list[str]  # those in the vocabulary, once each, in the message's order
    columns: Integers  # their places in the vocabulary
    counts: Integers  # n(w)
    ignored: list[str]
    log_likelihoods: Floats  # (K,)
    posterior: Floats  # (K,)
    impossible: bool  # under every class, so the posterior is the prior

    @classmethod
    def of(cls, model: WordModel, message: str) -> "Explanation":
        bag = Counter(words_of(message))
        column_of = {word: model.corpus.bags.column(word) for word in bag}
        words = [word for word in bag if column_of[word] is not None]
        ignored = [word for word in bag if column_of[word] is None]
        columns = np.array([column_of[word] for word in words], int)
        counts = np.array([1 if model.bernoulli else bag[word] for word in words], int)
        row = model.fit.log_likelihoods(counts[None], words=columns)
        posterior, impossible = np.exp(model.fit.log_posterior(row)), model.fit.impossible(row)
        return cls(model, words, columns, counts, ignored, row[0], posterior[0], impossible[0])

    @property
    def terms(self) -> Floats:
        """n(w)·β_w for each of `words`."""
        return self.counts * self.model.log_ratios(self.columns)

    @property
    def absent(self) -> float | None:
        """What the words that the message lacks add to the log-odds, if the model counts them."""
        if (terms := self.model.fit.absent_terms(self.columns)) is None:
            return None
        first, second = terms[list(self.model.pair)].tolist()
        return first - second

    @property
    def evidence(self) -> float:
        """Φ(D)ᵀβ, which is NaN if the message is impossible under both classes of the pair."""
        first, second = self.log_likelihoods[list(self.model.pair)].tolist()
        return first - second

    @property
    def log_odds(self) -> float:
        return self.evidence + self.model.prior_log_odds

    @property
    def ranking(self) -> list[int]:
        """The classes that have documents, the most probable first."""
        likelihoods = self.log_likelihoods  # they still differ where posteriors underflow to 0
        return sorted(self.model.present, key=lambda k: (-self.posterior[k], -likelihoods[k]))

    @property
    def winners(self) -> list[int]:
        """The most probable class, or several in a tie."""
        return np.flatnonzero(self.posterior >= self.posterior.max() - _TIE).tolist()

    def is_settled(self, label: int) -> bool:
        """Return whether vetoes or priors of 0 make this class's posterior exactly 0 or 1."""
        unvetoed = self.impossible | np.isfinite(self.log_likelihoods)
        possible = unvetoed & (self.model.fit.priors > 0)
        return bool(not possible[label] or possible.sum() == 1)

    def vetoes(self, label: int) -> list[str]:
        """Return the message's words that have probability 0 in this class."""
        unseen = np.isneginf(self.model.fit.log_theta([label], self.columns)[0])
        return [self.words[j] for j in np.flatnonzero(unseen)]

    def caveat(self, names: Sequence[str]) -> str:
        """Explain why the posterior is not the plain sum of the evidence, or return "" if it is."""
        if not (self.words or self.model.bernoulli):
            cause = "No word is in the vocabulary" if self.ignored else "There are no words yet"
            return f"{cause}, so the posterior is the prior."
        vetoed = [k for k in self.model.present if np.isneginf(self.log_likelihoods[k])]
        if not vetoed:
            return ""
        vetoed.sort(key=lambda k: k not in self.model.pair)
        causes = listed(
            [
                f"“{isolated(unseen[0])}” never occurs in {isolated(names[k])}"
                if (unseen := self.vetoes(k))
                else f"it lacks a word that every document of {isolated(names[k])} has"
                for k in vetoed[:2]
            ]
        )
        if self.impossible:
            return (
                f"With λ = 0 the message is impossible under every class: {causes}. "
                "The prior is used instead. Raise λ."
            )
        ruled_out = listed([names[k] for k in vetoed], 3)
        return (
            f"Veto: {causes}. With λ = 0 that is a probability of 0, which rules out {ruled_out} "
            "whatever the other words say. Raise λ."
        )


def explain_message(analysis: Analysis, model: WordModel) -> Explanation:
    message = analysis.scene.words.message
    return analysis.cached("explanation", (model, message), lambda: Explanation.of(model, message))

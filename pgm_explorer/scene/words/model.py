"""The word counts of a scene's documents, and the model that is fitted to them."""

from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import counted
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.fit import log_of
from pgm_explorer.models.words.bags import Bags, count_words, words_of
from pgm_explorer.models.words.bernoulli import BernoulliFit, presence, word_fit
from pgm_explorer.models.words.multinomial import Choice, WordFit, class_totals, wordless_note
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene

COUNTING = "Counting the words…"
# Up to this many characters, work that reads every document fits in a frame.
_MOST_LIVE_CHARACTERS = 60_000
Documents = tuple[tuple[str, ...], ...]  # by class


@dataclass(frozen=True, eq=False)
class Corpus:
    """The word counts of every document, one class after another."""

    bags: Bags
    labels: Integers  # (N,)
    sizes: Integers  # (K,): documents in each class
    totals: Floats  # (K, V)
    lengths: Integers  # (N,): words in each document
    large: bool

    @cached_property
    def holders(self) -> Floats:
        """(K, V): how many documents of each class have each word."""
        return class_totals(presence(self.bags.counts), self.labels, len(self.sizes))

    def row(self, label: int, place: int) -> int:
        return int(self.sizes[:label].sum()) + place

    def place(self, row: int) -> tuple[int, int]:
        """Return a row's class, and its index among that class's documents."""
        label = int(self.labels[row])
        return label, row - self.row(label, 0)


@dataclass(frozen=True, eq=False)
class WordModel:
    corpus: Corpus
    fit: WordFit
    pair: tuple[int, int]  # two different classes that have documents

    @cached_property
    def present(self) -> list[int]:
        """The classes that have documents."""
        return np.flatnonzero(self.corpus.sizes).tolist()

    @property
    def bernoulli(self) -> bool:
        return isinstance(self.fit, BernoulliFit)

    @property
    def prior_log_odds(self) -> float:
        """β0, which is NaN if both priors are 0."""
        first, second = log_of(self.fit.priors[list(self.pair)]).tolist()
        return first - second

    def log_ratios(self, words: Choice) -> Floats:
        """Return β_w. With λ = 0 it may be infinite, or NaN for a word that neither class used."""
        first, second = self.fit.log_theta(list(self.pair), words)
        with np.errstate(invalid="ignore"):
            return first - second

    @cached_property
    def all_log_ratios(self) -> Floats:
        return self.log_ratios(slice(None))


def word_model(analysis: Analysis) -> WordModel | str:
    """Return the model, or else a sentence that says what it needs or is waiting for."""
    scene = analysis.scene
    filled = [info.name for info in scene.classes if info.documents]
    if not filled:
        return "There are no documents yet. Add some to two or more classes."
    if len(filled) == 1:
        return f"Only class {filled[0]} has documents. A comparison needs a second class."
    if (corpus := _corpus(analysis)) is None:
        return COUNTING
    if stopped := scene.words.stop_words:
        whole = corpus
        corpus = analysis.cached(
            "stopped corpus",
            (whole, stopped),
            lambda: _of_bags(whole.bags.without(words_of(stopped)), whole.sizes, whole.large),
        )
        if whole.bags.vocabulary and not corpus.bags.vocabulary:
            return "The vocabulary is empty: every word is a stop word."
    if not corpus.bags.vocabulary:
        return "The vocabulary is empty: no document has a word of two or more letters or digits."
    smoothing, pair = smoothing_of(scene), pair_of(scene)
    bernoulli = scene.words.bernoulli
    totals = corpus.holders if bernoulli else corpus.totals
    fit = analysis.cached(
        "word fit",
        (corpus, scene.priors, smoothing, bernoulli),
        lambda: word_fit(totals, corpus.sizes, scene.priors, smoothing, bernoulli),
    )
    return analysis.cached("word model", (fit, pair), lambda: WordModel(corpus, fit, pair))


def smoothing_of(scene: Scene) -> float:
    """Return λ as a valid number, even if the file was edited by hand."""
    return max(float(np.nan_to_num(scene.words.smoothing, nan=1.0)), 0.0)


def pair_of(scene: Scene) -> tuple[int, int]:
    """Return the two classes to compare, replacing any that was removed or has no documents."""
    filled = [k for k, info in enumerate(scene.classes) if info.documents]
    chosen = [k for k in scene.words.pair if k in filled]
    first, second, *_ = dict.fromkeys([*chosen, *filled, 0, 1])
    return first, second


def word_rule(scene: Scene) -> DecisionRule:
    filled = tuple(k for k, info in enumerate(scene.classes) if info.documents)
    threshold = min(max(scene.words.threshold, 1e-9), 1 - 1e-9)
    return DecisionRule(
        len(scene.classes), pair_of(scene) if len(filled) == 2 else filled, threshold
    )


def corpus_notes(model: WordModel, scene: Scene) -> list[str]:
    notes = []
    if empty := int((model.corpus.lengths == 0).sum()):
        notes.append(f"Only the priors use the {counted(empty, 'document')} with no words.")
    if wordless := [scene.classes[k].name for k in model.present if not model.fit.lengths[k]]:
        notes.append(wordless_note(wordless))
    return notes


def _count(documents: Documents, large: bool, analysis: Analysis) -> Corpus:
    # After an edit only the edited document is read, unless reading all again is quicker.
    former = analysis.previous("corpus") if large else None
    bags = count_words(list(chain(*documents)), former and former.bags, analysis.progress)
    return _of_bags(bags, np.array([len(texts) for texts in documents]), large)


def _of_bags(bags: Bags, sizes: Integers, large: bool) -> Corpus:
    labels = np.repeat(np.arange(len(sizes)), sizes)
    totals = class_totals(bags.counts, labels, len(sizes))
    return Corpus(bags, labels, sizes, totals, bags.counts.sum(axis=1).astype(int), large)


def _corpus(analysis: Analysis) -> Corpus | None:
    documents = tuple(info.documents for info in analysis.scene.classes)
    large = analysis.cached(
        "many words", documents, lambda: sum(map(len, chain(*documents))) > _MOST_LIVE_CHARACTERS
    )
    return analysis.deferred("corpus", documents, partial(_count, documents, large), slow=large)


def picked_document(scene: Scene) -> tuple[int, int] | None:
    """Return the class and index of the open document, or None if there is none."""
    if scene.view.tabs.document is None:
        return None
    label, place = scene.view.tabs.document
    exists = 0 <= label < len(scene.classes) and 0 <= place < len(scene.classes[label].documents)
    return (label, place) if exists else None


def neighbouring_document(scene: Scene, by: int) -> tuple[int, int] | None:
    """Return the document `by` places from the open one, wrapping round through the classes."""
    places = [(k, i) for k, info in enumerate(scene.classes) for i in range(len(info.documents))]
    picked = picked_document(scene)
    index = places.index(picked) + by if picked else min(by, 0)
    return places[index % len(places)] if places else None

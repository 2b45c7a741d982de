"""How often the model of words is wrong, and on which documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.evaluation.assessment import Assessment, Tally
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.evaluation.resampling import stratified_folds
from pgm_explorer.models.words.validation import held_out_posteriors
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.model import WordModel

MOST_FOLDS = 20
_MOST_LIVE_FOLDS = 5


@dataclass(frozen=True, eq=False)
class ScoredDocuments:
    """Some documents, with a model's posteriors for them."""

    texts: Sequence[str]
    labels: Integers
    logs: Floats  # (N, K) log posteriors
    assessment: Assessment

    @classmethod
    def of(
        cls, model: WordModel, texts: Sequence[str], labels: Integers, logs: Floats
    ) -> "ScoredDocuments":
        tally = Tally(model.corpus.sizes)
        tally.add_posteriors(logs, labels)
        assessment = tally.result()
        assert assessment
        return cls(texts, labels, logs, assessment)

    def mistakes(self, rule: DecisionRule) -> tuple[Integers, Integers]:
        """Return the misclassified documents, the worst first, and their predicted classes."""
        decided = (self.logs + rule.nudged).argmax(axis=1)
        wrong = np.flatnonzero(decided != self.labels)
        wrong = wrong[np.argsort(self.logs[wrong, self.labels[wrong]], kind="stable")]
        return wrong, decided[wrong]


@dataclass(frozen=True, eq=False)
class WordTests:
    training: ScoredDocuments
    held_out: ScoredDocuments  # the test documents or, if there are none, the cross-validated ones
    unlabelled: Floats  # (N, K) log posteriors of the test documents that have no class


def fold_count(scene: Scene) -> int:
    documents = sum(len(info.documents) for info in scene.classes)
    return max(min(scene.words.folds, documents, MOST_FOLDS), 2)


def has_test_documents(scene: Scene) -> bool:
    return any(info.test_documents for info in scene.classes)


def held_out_name(scene: Scene) -> str:
    return "Test set" if has_test_documents(scene) else f"{fold_count(scene)}-fold validation"


def validated(
    model: WordModel, scene: Scene, n_folds: int, progress: Progress = unwatched
) -> ScoredDocuments:
    corpus = model.corpus
    folds = stratified_folds(corpus.labels, n_folds, scene.words.fold_seed)
    settings = len(corpus.sizes), scene.priors, model.fit.smoothing, model.bernoulli
    logs = held_out_posteriors(corpus.bags.counts, corpus.labels, folds, *settings, progress)
    return ScoredDocuments.of(model, corpus.bags.texts, corpus.labels, logs)


def tested_on_training(model: WordModel) -> ScoredDocuments:
    bags, fit = model.corpus.bags, model.fit
    logs = fit.log_posterior(fit.log_likelihoods(bags.counts))
    return ScoredDocuments.of(model, bags.texts, model.corpus.labels, logs)


def tested_on_test_set(model: WordModel, scene: Scene) -> ScoredDocuments | None:
    documents = [info.test_documents for info in scene.classes]
    if not (texts := list(chain(*documents))):
        return None
    labels = np.repeat(np.arange(len(documents)), list(map(len, documents)))
    return ScoredDocuments.of(model, texts, labels, _log_posteriors(model, texts))


def word_tests(analysis: Analysis, model: WordModel) -> WordTests | None:
    """Return the results of the Errors tab, or None while they are pending."""
    scene, n_folds = analysis.scene, fold_count(analysis.scene)
    documents = scene.words.unlabelled, *(info.test_documents for info in scene.classes)

    def compute(worker: Analysis) -> WordTests:
        held_out = tested_on_test_set(model, scene) or validated(
            model, scene, n_folds, worker.progress
        )
        return WordTests(tested_on_training(model), held_out, unlabelled_posteriors(model, scene))

    slow = model.corpus.large or n_folds > _MOST_LIVE_FOLDS or any(documents)
    inputs = model.fit, n_folds, scene.words.fold_seed, documents
    return analysis.deferred("word tests", inputs, compute, slow=slow)


def unlabelled_posteriors(model: WordModel, scene: Scene) -> Floats:
    """Return the (N, K) log posteriors of the test documents that have no class."""
    texts = scene.words.unlabelled
    return _log_posteriors(model, texts) if texts else np.empty((0, len(scene.classes)))


def _log_posteriors(model: WordModel, texts: Sequence[str]) -> Floats:
    counts = model.corpus.bags.counts_of(texts)
    return model.fit.log_posterior(model.fit.log_likelihoods(counts))

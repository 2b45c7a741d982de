"""How often the model of words is wrong."""

from dataclasses import dataclass

from pgm_explorer.base.arrays import Integers
from pgm_explorer.models.evaluation.metrics import confusion_matrix
from pgm_explorer.models.evaluation.resampling import stratified_folds
from pgm_explorer.models.words.validation import held_out_predictions
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.model import WordModel

MOST_FOLDS = 20
_MOST_LIVE_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Confusions:
    training: Integers
    validation: Integers


def fold_count(scene: Scene) -> int:
    documents = sum(len(info.documents) for info in scene.classes)
    return max(min(scene.words.folds, documents, MOST_FOLDS), 2)


def training_confusion(model: WordModel) -> Integers:
    corpus = model.corpus
    return confusion_matrix(corpus.labels, model.fit.predict(corpus.bags.counts), len(corpus.sizes))


def confusions(analysis: Analysis, model: WordModel) -> Confusions | None:
    """None while they are pending."""
    scene, corpus, n_classes = analysis.scene, model.corpus, len(model.corpus.sizes)
    n_folds, seed = fold_count(scene), scene.words.fold_seed

    def compute(worker: Analysis) -> Confusions:
        predicted = held_out_predictions(
            corpus.bags.counts,
            corpus.labels,
            stratified_folds(corpus.labels, n_folds, seed),
            n_classes,
            scene.priors,
            model.fit.smoothing,
            worker.progress,
        )
        validation = confusion_matrix(corpus.labels, predicted, n_classes)
        return Confusions(training_confusion(model), validation)

    slow = corpus.large or n_folds > _MOST_LIVE_FOLDS
    return analysis.deferred("word confusions", (model.fit, n_folds, seed), compute, slow=slow)

"""Drawing a document from a class's distribution over words."""

from dataclasses import dataclass

import numpy as np

from pgm_explorer.scene.settings import Words
from pgm_explorer.scene.words.model import WordModel

MOST_GENERATED = 200
_MOST_REAL = 40  # a real document is cut short after this many words


@dataclass(frozen=True)
class Generated:
    label: int
    text: str
    real: str  # one of the class's own documents, to compare it with
    cut_short: bool  # `real` is only its start


def generated_class(model: WordModel, settings: Words) -> int:
    return settings.generated_class if settings.generated_class in model.present else model.pair[0]


def generated(model: WordModel, settings: Words) -> Generated:
    corpus, label = model.corpus, generated_class(model, settings)
    length = min(max(settings.generated_length, 1), MOST_GENERATED)
    rng = np.random.default_rng(abs(settings.generation_seed))
    share, columns = rng.random(), model.fit.draw(label, length, rng)
    real = corpus.bags.texts[corpus.row(label, int(share * corpus.sizes[label]))]
    text, pieces = " ".join(corpus.bags.vocabulary[j] for j in columns), real.split()
    return Generated(label, text, " ".join(pieces[:_MOST_REAL]), len(pieces) > _MOST_REAL)

"""Telling training data from test data by the names of files and variables."""

import re
from collections.abc import Sequence

from pgm_explorer.tables.header_words import words

_AFFIXED = r"[xyt]?(?:{})(?:data|set|labels?|[xy])?"
_TRAINING = re.compile(_AFFIXED.format("train|training|trn|tra|tr"))
_TEST = re.compile(
    _AFFIXED.format("test|testing|tst|tes|te|val|valid|validation|holdout")
    + "|[xy]ts|unlabell?ed|submission|predictions?"
)


def training_score(name: str) -> int:
    """Return a positive number for a name such as X_train, a negative one for testData, or 0.

    The words are counted, so that train_test/train.csv still comes out positive.
    """
    return sum(
        bool(_TRAINING.fullmatch(word)) - bool(_TEST.fullmatch(word)) for word in words(name)
    )


def training_ranks(names: Sequence[str]) -> dict[str, int]:
    """Rank names by how likely they are to be training data. Without a test set, all are equal."""
    scores = {name: training_score(name) for name in names}
    return scores if min(scores.values()) < 0 else dict.fromkeys(names, 0)

"""Telling training data from test data by the names of files and variables."""

import re

from pgm_explorer.tables.header_words import words

_AFFIXED = r"[xyt]?(?:{})(?:data|set|labels?|[xy])?"
_TRAINING = re.compile(_AFFIXED.format("train|training|trn|tra|tr"))
_TEST = re.compile(
    _AFFIXED.format("test|testing|tst|tes|te|val|valid|validation|holdout")
    + "|[xy]ts|unlabell?ed|submission"
)


def training_score(name: str) -> int:
    """Return a positive number for a name such as X_train, a negative one for testData, or 0.

    The words are counted, so that train_test/train.csv still comes out positive.
    """
    return sum(
        bool(_TRAINING.fullmatch(word)) - bool(_TEST.fullmatch(word)) for word in words(name)
    )


def training_names(names: list[str]) -> list[str]:
    """Return the names that are likeliest to be training data, or all if none is a test set."""
    scores = [training_score(name) for name in names]
    if min(scores) >= 0:
        return names
    best = max(scores)
    return [name for name, score in zip(names, scores, strict=True) if score == best]

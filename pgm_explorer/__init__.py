"""Probabilistic generative classifiers, to look at and to call.

The names in `__all__` are public and stable. Every submodule is private.
"""

from pgm_explorer.base.version import __version__ as __version__
from pgm_explorer.models.estimators import (
    LDA,
    QDA,
    RDA,
    GaussianNB,
    LogisticRegression,
    NearestMean,
)
from pgm_explorer.models.words.multinomial import MultinomialNB
from pgm_explorer.scripting import plot, save_figure, show

__all__ = [
    "LDA",
    "QDA",
    "RDA",
    "GaussianNB",
    "LogisticRegression",
    "MultinomialNB",
    "NearestMean",
    "plot",
    "save_figure",
    "show",
]

"""Probabilistic generative classifiers, to look at and to call.

The names in `__all__` are public and stable. Every submodule is private.
"""

from pgm_explorer.models.estimators import LDA, QDA, GaussianNB

__version__ = "1.0.0"
__all__ = ["LDA", "QDA", "GaussianNB"]

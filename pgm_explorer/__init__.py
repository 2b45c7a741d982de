"""Probabilistic generative classifiers, to look at and to call.

The names in `__all__` are public and stable. Every submodule is private.
"""

from importlib import import_module
from typing import Any

from pgm_explorer.models.estimators import LDA, QDA, GaussianNB

__version__ = "1.0.0"
__all__ = ["LDA", "QDA", "GaussianNB"]
_HOMES = {
    "RDA": "models.estimators",
    "LogisticRegression": "models.estimators",
    "MultinomialNB": "models.multinomial",
    "show": "scripting",
    "save_figure": "scripting",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"pgm_explorer.{_HOMES[name]}"), name)

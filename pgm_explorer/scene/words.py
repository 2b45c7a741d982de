"""The settings of the Words workspace. The documents themselves are on the classes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Words:
    smoothing: float = 1.0  # λ
    message: str = ""  # the text being classified
    pair: tuple[int, int] = (0, 1)  # the classes compared; positive log-odds favour the first
    view: str = "documents"  # the tab that shows
    picked: tuple[int, int] | None = None  # the document being read: its class, and its place there

    generated_class: int = 0
    generated_length: int = 14
    generation_seed: int = 0

    folds: int = 5
    fold_seed: int = 0

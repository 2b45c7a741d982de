"""The settings of the Words workspace. The documents themselves are on the classes."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Words:
    smoothing: float = 1.0  # λ
    message: str = ""  # the text being classified
    pair: tuple[int, int] = (0, 1)  # the classes compared; positive log-odds favour the first
    # These two say only what is looked at, so a change of them is not unsaved work.
    view: str = field(default="documents", compare=False)  # the tab
    picked: tuple[int, int] | None = field(default=None, compare=False)  # a class, a place in it

    generated_class: int = 0
    generated_length: int = 14
    generation_seed: int = 0

    folds: int = 5
    fold_seed: int = 0

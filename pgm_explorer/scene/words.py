"""The settings of the Words workspace."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Words:
    pass

"""The settings of the export dialog."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Slide:
    pass

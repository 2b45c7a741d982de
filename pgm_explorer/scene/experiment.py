"""The settings of the Experiments tab."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Experiment:
    pass

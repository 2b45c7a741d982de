"""The settings of the Probe and Errors tabs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Study:
    pass

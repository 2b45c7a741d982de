"""The settings of the Parameters and Equations tabs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WhatIf:
    pass

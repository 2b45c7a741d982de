"""The models' options. Their flags, controls, file keys and checks are made from this table."""

from dataclasses import dataclass
from typing import Any

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_SMOOTHING
from pgm_explorer.models.fit import FitOptions


@dataclass(frozen=True)
class Option:
    name: str  # of the field of `FitOptions`, of the flag and of the key in a scene file
    label: str
    about: str
    limits: tuple[float, float] | None = None  # of a number; a switch has none
    symbol: str = ""  # for the number in the command's help

    @property
    def default(self) -> Any:
        return getattr(FitOptions, self.name)

    def allows(self, value: float | None) -> bool:
        return not self.limits or (value is not None and self.limits[0] <= value <= self.limits[1])

    def checked(self, value: float | None, called: str) -> Any:
        """Return the value, or raise an error that refers to the option as `called`."""
        if self.limits and not self.allows(value):
            low, high = self.limits
            raise InputError(f"{called} must be a number from {low:,.0f} to {high:,.0f}.")
        return value


_ROWS = (
    Option(
        "unbiased",
        "Unbiased covariances",
        "Divide the scatter by Nₖ − 1 (pooled: N − K), as ISLR and R do, instead of by Nₖ",
    ),
    Option(
        "pooling",
        "Pooling",
        "How far each class's covariance moves toward the shared one: 0 is QDA and 1 is LDA",
        (0, 1),
        "A",
    ),
    Option(
        "shrinkage",
        "Shrinkage",
        "How far each covariance moves toward its diagonal: 0 is full and 1 is diagonal",
        (0, 1),
        "G",
    ),
    Option(
        "smoothing",
        "Smoothing λ",
        "λ is added to every count in naive Bayes's tables of categories. 0 is maximum likelihood",
        (0, MAX_SMOOTHING),
        "L",
    ),
)
OPTIONS = {option.name: option for option in _ROWS}

"""The models' options. Their flags, controls, file keys and checks are made from this table."""

from dataclasses import dataclass
from typing import Any

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_COMPONENTS, MAX_SMOOTHING
from pgm_explorer.models.training import FitOptions


@dataclass(frozen=True)
class Option:
    name: str  # of the field of `FitOptions`, of the flag and of the key in a scene file
    label: str
    about: str
    limits: tuple[float, float] | None = None  # of a number; a switch has none
    symbol: str = ""  # for the number in the command's help

    @property
    def whole(self) -> bool:
        """Whether it is a whole number."""
        return type(self.default) is int

    @property
    def default(self) -> Any:
        return getattr(FitOptions, self.name)

    def allows(self, value: float | None) -> bool:
        if not self.limits:
            return True
        in_range = value is not None and self.limits[0] <= value <= self.limits[1]
        return in_range and not (self.whole and value and value % 1)

    def checked(self, value: float | None, called: str) -> Any:
        """Return the value, or raise an error that refers to the option as `called`."""
        if self.limits and not self.allows(value):
            low, high = self.limits
            kind = "whole number" if self.whole else "number"
            raise InputError(f"{called} must be a {kind} from {low:,.0f} to {high:,.0f}.")
        return int(value) if self.whole and value else value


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
    Option(
        "neighbours",
        "Neighbours k",
        "How many of the nearest training points vote. A small k follows every point, and a large "
        "one smooths the boundary",
        (1, 1_000_000),
        "K",
    ),
    Option(
        "standardise",
        "Standardise features",
        "Divide each feature by its standard deviation before measuring distances, so that "
        "neighbours and nearest mean do not depend on the units",
    ),
    Option(
        "components",
        "Components M",
        "How many Gaussians make up each class's mixture. With 1 it is QDA",
        (1, MAX_COMPONENTS),
        "M",
    ),
)
OPTIONS = {option.name: option for option in _ROWS}

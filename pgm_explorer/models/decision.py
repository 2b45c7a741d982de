"""Deciding between two classes."""

from collections.abc import Sequence

from pgm_explorer.base.arrays import Floats
from pgm_explorer.models.fit import Fit

_POSITIVE_NAMES = ("yes", "true", "positive", "1")


def positive_first(
    names: Sequence[str], present: Sequence[int], chosen: int | None = None
) -> list[int]:
    """The `present` classes. Of exactly two, the positive one comes first.

    That is the `chosen` one, or without a choice the one whose name says so, or else the first.
    """
    if len(present) != 2:
        return list(present)
    if chosen is None:
        chosen = next((k for k in present if names[k].lower() in _POSITIVE_NAMES), None)
    return sorted(present, key=lambda k: k != chosen)


def reference_class(fit: Fit, sides: Sequence[int]) -> int | None:
    """The class whose score a two-class regression holds at 0, as textbooks do.

    Only the difference of its two scores is estimated, where a generative model estimates each.
    """
    return sides[1] if len(sides) == 2 and fit.weights and not fit.densities else None


def shown_weights(fit: Fit, sides: Sequence[int]) -> tuple[Floats, Floats] | None:
    """`Fit.weights`, measured from those of the `reference_class` if there is one."""
    reference = reference_class(fit, sides)
    if not fit.weights or reference is None or not fit.possible[reference]:
        return fit.weights
    w, w0 = fit.weights
    return w - w[reference], w0 - w0[reference]

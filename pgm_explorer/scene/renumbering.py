"""Keeping settings on their classes while other classes come and go."""

from collections.abc import Callable, Sequence
from dataclasses import is_dataclass, replace
from functools import cache, partial
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

from pgm_explorer.scene.classes import ClassInfo

T = TypeVar("T")

# The type of every setting that names a class by its place. `renumbered` finds them by it.
ClassIndex = Annotated[int, "the place of a class"]
NO_CLASS = -1  # what such a setting becomes when its class is gone


def renumbered(record: T, before: Sequence[ClassInfo], after: Sequence[ClassInfo]) -> T:
    """The record, with each `ClassIndex` in it, however deep, taken to its class's new place."""
    return _mapped(record, type(record), partial(new_place, before=before, after=after))


def new_place(label: int, before: Sequence[ClassInfo], after: Sequence[ClassInfo]) -> int:
    """Classes are known by their names, but one that was renamed keeps its place."""
    if before is after or not 0 <= label < len(before):
        return label
    renamed = label if len(before) == len(after) else NO_CLASS
    return next((k for k, info in enumerate(after) if info.name == before[label].name), renamed)


def _mapped(value: Any, hint: Any, change: Callable[[int], int]) -> Any:
    if value is None or not _holds_index(hint):
        return value
    if hint == ClassIndex:
        return change(value)
    if _hints(hint):
        parts = {
            name: _mapped(getattr(value, name), own, change) for name, own in _hints(hint).items()
        }
        return replace(value, **parts)
    inner = get_args(hint)
    if get_origin(hint) is not tuple:  # an optional value
        return _mapped(value, inner[0], change)
    inner = inner[:1] * len(value) if inner[-1] is Ellipsis else inner
    return tuple(_mapped(item, own, change) for item, own in zip(value, inner, strict=True))


@cache
def _hints(record: Any) -> dict[str, Any]:
    """The types of a record's fields. Any other type has none."""
    return get_type_hints(record, include_extras=True) if is_dataclass(record) else {}


@cache
def _holds_index(hint: Any) -> bool:
    parts = _hints(hint).values() or get_args(hint)
    return bool(hint == ClassIndex) or any(map(_holds_index, parts))

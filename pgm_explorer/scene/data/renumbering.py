"""Keeping each setting on its class or column while other classes and columns come and go."""

from collections.abc import Callable, Sequence
from dataclasses import is_dataclass, replace
from functools import cache, partial
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

from pgm_explorer.scene.data.classes import ClassInfo

T = TypeVar("T")
# Every setting that refers to a class or a column has one of these types, by which it is found.
ClassIndex = Annotated[int, "the index of a class"]
ColumnIndex = Annotated[int, "the index of a column"]
GONE = -1  # what an index becomes when its class or column has been removed


def renumbered(record: T, before: Sequence[ClassInfo], after: Sequence[ClassInfo]) -> T:
    """Return the record with each `ClassIndex` in it, however deep, following its class."""
    return _mapped(record, type(record), ClassIndex, partial(new_place, before=before, after=after))


def without_column_index(record: T, removed: int) -> T:
    """Return the record with each `ColumnIndex` in it adjusted for a removed column."""

    def new_index(column: int) -> int:
        return GONE if column == removed else column - (column > removed)

    return _mapped(record, type(record), ColumnIndex, new_index)


def new_place(label: int, before: Sequence[ClassInfo], after: Sequence[ClassInfo]) -> int:
    """Return a class's new index. It is found by name, but a renamed class keeps its index."""
    if before is after or not 0 <= label < len(before):
        return label
    renamed = label if len(before) == len(after) else GONE
    return next((k for k, info in enumerate(after) if info.name == before[label].name), renamed)


def _mapped(value: Any, hint: Any, index_type: Any, change: Callable[[int], int]) -> Any:
    if value is None or not _contains(hint, index_type):
        return value
    if hint == index_type:
        return change(value)
    if field_hints := _field_hints(hint):
        parts = {
            name: _mapped(getattr(value, name), field_hint, index_type, change)
            for name, field_hint in field_hints.items()
        }
        return replace(value, **parts)
    item_hints = get_args(hint)
    if get_origin(hint) is not tuple:  # an optional value
        return _mapped(value, item_hints[0], index_type, change)
    if item_hints[-1] is Ellipsis:
        item_hints = item_hints[:1] * len(value)
    return tuple(
        _mapped(item, item_hint, index_type, change)
        for item, item_hint in zip(value, item_hints, strict=True)
    )


@cache
def _field_hints(hint: Any) -> dict[str, Any]:
    """Return the types of a dataclass's settings. Its arrays and caches hold no index."""
    if not is_dataclass(hint) or not hint.__dataclass_params__.eq:  # type: ignore[union-attr]
        return {}
    return get_type_hints(hint, include_extras=True)


@cache
def _contains(hint: Any, index_type: Any) -> bool:
    parts = _field_hints(hint).values() or get_args(hint)
    return bool(hint == index_type) or any(_contains(part, index_type) for part in parts)

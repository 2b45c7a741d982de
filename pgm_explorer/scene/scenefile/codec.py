"""Dataclasses to JSON values and back, led by their type hints.

A new field of the scene therefore needs no code here. `where` is a value's place in the scene, such
as `classes.2.colour`.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pgm_explorer.scene.scenefile.archive import Fault

# For each type that JSON cannot hold, what converts a value of it, given its place.
Converters = Mapping[Any, Callable[[Any, str], Any]]

_WANTED = {bool: "true or false", int: "a whole number", float: "a finite number", str: "text"}


def encode(value: Any, hint: Any, converters: Converters, where: str = "") -> Any:
    if hint in converters:
        return converters[hint](value, where)
    if options := _options(hint):
        return _first_fit(options, lambda option: encode(value, option, converters, where))
    if (parts := field_hints(hint)) is not None:
        if not isinstance(value, hint):
            raise Fault(f"{where} is not a {hint.__name__}")
        return {
            name: encode(getattr(value, name), part, converters, _at(where, name))
            for name, part in parts.items()
        }
    if get_origin(hint) is tuple:
        return _each(value, hint, where, lambda item, part, at: encode(item, part, converters, at))
    # numpy's scalars find their way into settings.
    return _scalar(value.item() if hasattr(value, "item") else value, hint, where)


def decode(data: Any, hint: Any, converters: Converters, where: str = "") -> Any:
    """A field that the data leave out takes its default."""
    if hint in converters:
        return converters[hint](data, where)
    if options := _options(hint):
        return _first_fit(options, lambda option: decode(data, option, converters, where))
    if (parts := field_hints(hint)) is not None:
        if not isinstance(data, dict):
            raise Fault(f"{where or 'the scene'} is not a JSON object")
        if unknown := data.keys() - parts.keys():
            raise Fault(f"there is no setting {_at(where, min(unknown))[:80]!r}")
        if missing := _required(hint) - data.keys():
            raise Fault(f"{_at(where, min(missing))} is missing")
        return hint(**{k: decode(v, parts[k], converters, _at(where, k)) for k, v in data.items()})
    if get_origin(hint) is tuple:
        return _each(data, hint, where, lambda item, part, at: decode(item, part, converters, at))
    return _scalar(data, hint, where)


@cache
def field_hints(hint: Any) -> dict[str, Any] | None:
    """The type of each field of a dataclass or a named tuple. None for any other type."""
    return get_type_hints(hint) if is_dataclass(hint) or hasattr(hint, "_fields") else None


def _required(hint: Any) -> set[str]:
    if not is_dataclass(hint):
        return set(hint._fields)
    return {f.name for f in fields(hint) if f.default is MISSING and f.default_factory is MISSING}


def _options(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else ()


def _first_fit(options: tuple[Any, ...], convert: Callable[[Any], Any]) -> Any:
    faults = []
    for option in options:
        try:
            return convert(option)
        except Fault as fault:
            faults.append(fault)
    raise faults[0]


def _each(items: Any, hint: Any, where: str, convert: Callable[[Any, Any, str], Any]) -> Any:
    if not isinstance(items, list | tuple):
        raise Fault(f"{where} is not a list")
    parts = get_args(hint)
    if parts[-1] is Ellipsis:
        parts = parts[:1] * len(items)
    if len(items) != len(parts):
        raise Fault(f"{where} has {len(items)} entries, not {len(parts)}")
    return tuple(convert(item, parts[i], f"{where}.{i}") for i, item in enumerate(items))


def _scalar(value: Any, hint: Any, where: str) -> Any:
    if get_origin(hint) is Literal:
        for choice in get_args(hint):
            if value == choice:
                return choice
        raise Fault(f"{where} is not one of {', '.join(map(str, get_args(hint)))}")
    if hint is not NoneType and hint not in _WANTED:
        raise TypeError(f"A scene file cannot hold {where}, whose type is {hint}.")
    if type(value) is int and abs(value) >= 2**63:
        raise Fault(f"{where} is too large")
    if hint is float and type(value) is int:
        value = float(value)
    if type(value) is not hint or (hint is float and not math.isfinite(value)):
        raise Fault(f"{where} is not {_WANTED.get(hint, 'null')}")
    return value


def _at(where: str, name: str) -> str:
    return f"{where}.{name}" if where else name

"""Records to JSON values and back, by the table of keys and the records' type hints.

`where` is a value's place in the file, such as `classes.2.colour`.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, reduce
from inspect import signature
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pgm_explorer.scene.scenefile.archive import Fault
from pgm_explorer.scene.scenefile.keys import KEYS

# For each type that JSON cannot hold, what converts a value of it, given its place.
Converters = Mapping[Any, Callable[[Any, str], Any]]

_WANTED = {bool: "true or false", int: "a whole number", float: "a finite number", str: "text"}


def encode(value: Any, hint: Any, converters: Converters, where: str = "") -> Any:
    if hint in converters:
        return converters[hint](value, where)
    if options := _options(hint):
        return _first_fit(options, lambda option: encode(value, option, converters, where))
    if hint in KEYS:
        if not isinstance(value, hint):
            raise Fault(f"{where} is not a {hint.__name__}")
        data: dict[str, Any] = {}
        for key, path in KEYS[hint].items():
            part = encode(attrgetter(path)(value), _hint(hint, path), converters, _at(where, key))
            group, _, name = key.rpartition(".")
            (data.setdefault(group, {}) if group else data)[name] = part
        return data
    if get_origin(hint) is tuple:
        return _convert_items(
            value, hint, where, lambda item, part, at: encode(item, part, converters, at)
        )
    # numpy's scalars find their way into settings.
    return _scalar(value.item() if hasattr(value, "item") else value, hint, where)


def decode(data: Any, hint: Any, converters: Converters, where: str = "") -> Any:
    """Convert JSON data to a value of type `hint`. A field that is left out takes its default."""
    if hint in converters:
        return converters[hint](data, where)
    if options := _options(hint):
        return _first_fit(options, lambda option: decode(data, option, converters, where))
    if hint in KEYS:
        keys, given = KEYS[hint], dict(_entries(data, KEYS[hint], where))
        if unknown := given.keys() - keys.keys():
            raise Fault(f"there is no setting {_at(where, min(unknown))[:80]!r}")
        if missing := {key for key in keys if keys[key] in _required(hint)} - given.keys():
            raise Fault(f"{_at(where, min(missing))} is missing")
        parts = {
            keys[key]: decode(part, _hint(hint, keys[key]), converters, _at(where, key))
            for key, part in given.items()
        }
        return _built(hint, parts)
    if get_origin(hint) is tuple:
        return _convert_items(
            data, hint, where, lambda item, part, at: decode(item, part, converters, at)
        )
    return _scalar(data, hint, where)


def _entries(data: Any, keys: Iterable[str], where: str) -> Iterator[tuple[str, Any]]:
    """Yield a JSON object's entries, with those of each group under their dotted keys."""
    if not isinstance(data, dict):
        raise Fault(f"{where or 'the scene'} is not a JSON object")
    groups = {key.partition(".")[0] for key in keys if "." in key}
    for key, value in data.items():
        if key in groups:
            yield from ((f"{key}.{k}", v) for k, v in _entries(value, (), _at(where, key)))
        else:
            yield key, value


def _built(record: type, parts: Mapping[str, Any]) -> Any:
    """Build a record from values that are keyed by dotted attribute paths."""
    direct, nested = {}, defaultdict[str, dict[str, Any]](dict)
    for path, value in parts.items():
        name, _, rest = path.partition(".")
        if rest:
            nested[name][rest] = value
        else:
            direct[name] = value
    return record(**direct, **{name: _built(_hint(record, name), nested[name]) for name in nested})


@cache
def _hint(record: type, path: str) -> Any:
    return reduce(lambda hint, name: get_type_hints(hint)[name], path.split("."), record)


@cache
def _required(record: type) -> set[str]:
    return {
        name for name, field in signature(record).parameters.items() if field.default is field.empty
    }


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


def _convert_items(
    items: Any, hint: Any, where: str, convert: Callable[[Any, Any, str], Any]
) -> Any:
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

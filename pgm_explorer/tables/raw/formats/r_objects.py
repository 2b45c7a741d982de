"""R's .rda, .RData and .rds files. Only the child process imports this module.

The parsed tree is read directly. The library's conversion to pandas would lose repeated column
names and value labels, and fails on a workspace that also holds functions or fitted models.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import numpy as np
from rdata.parser import DEFAULT_ALTREP_MAP, CharFlags, RObject, RObjectType, parse_data

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.base.progress import unwatched
from pgm_explorer.tables.cell_values import cell_text
from pgm_explorer.tables.options import ReadOptions, check_cells, check_shape, find_sheet
from pgm_explorer.tables.raw.assembly import CellGrid, grid_of_columns
from pgm_explorer.tables.raw.decoding import check_encoding, encoding_notes, guess_encoding
from pgm_explorer.tables.raw.formats.arrays import grid_of_arrays
from pgm_explorer.tables.raw.formats.set_names import training_ranks
from pgm_explorer.tables.raw.formats.value_labels import ColumnCollector

_VECTORS = {RObjectType.LGL, RObjectType.INT, RObjectType.REAL, RObjectType.STR}
_MARKED = CharFlags.UTF8 | CharFlags.LATIN1 | CharFlags.ASCII
_EPOCH = datetime(1970, 1, 1)
_ROW_NAMES = "row names"


def read_r(data: bytes, name: str, options: ReadOptions) -> CellGrid:
    """Read the data frame that is asked for, or else the likeliest, or else the matrices."""
    root, declared = _parse(data, name)
    # Before R 3.5 a file does not say which encoding its unmarked strings are in.
    stated = options.encoding or declared
    encoding = stated or guess_encoding(b"\n".join(dict.fromkeys(_unmarked_strings(root))))
    check_encoding(encoding)
    reader = _RReader(name, encoding)
    objects = dict(reader.named_objects("", root))
    frames = {key: item for key, item in objects.items() if "data.frame" in reader.classes(item)}
    if frames:
        sheets = [*frames]
        if options.sheet:
            chosen = find_sheet(sheets, options.sheet, name)
        else:
            ranks = training_ranks(sheets)
            chosen = max(sheets, key=lambda key: (ranks[key], _cell_count(frames[key])))
        grid = reader.frame_grid(frames[chosen])
        if len(sheets) > 1:
            grid = replace(grid, options=replace(grid.options, sheet=chosen), sheets=tuple(sheets))
        if len(sheets) > 1 and not options.sheet:
            grid = grid.with_notes(f"Read the data frame {chosen}, one of {listed(sheets)}.")
    else:
        grid = reader.matrix_grid(objects)
    texts = (*grid.names, *(run for column in grid.columns for run in column.texts()))
    grid = grid.with_notes(*encoding_notes(encoding, stated, texts=texts))
    return replace(grid, options=replace(grid.options, encoding=encoding))


def _parse(data: bytes, name: str) -> tuple[RObject, str | None]:
    """Return the tree of objects, and the encoding that the file declares."""
    expanded_cells = 0

    def expand_sequence(kind: bytes, state: RObject) -> Any:
        # R stores 1:n as three numbers, however large n is.
        nonlocal expanded_cells
        expanded_cells += abs(int(state.value[0]))
        check_cells(expanded_cells, name)
        return DEFAULT_ALTREP_MAP[kind](state)

    constructors = dict(DEFAULT_ALTREP_MAP)
    for kind in (b"compact_intseq", b"compact_realseq"):
        constructors[kind] = partial(expand_sequence, kind)
    extension = ".rda" if data.startswith(b"RD") else ".rds"
    sys.setrecursionlimit(20_000)  # the parser recurses once for each object of a workspace
    try:
        parsed = parse_data(data, extension=extension, altrep_constructor_dict=constructors)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # the library raises the same kinds in both cases
        raise InputError(
            f"{name} is damaged, or holds an R object that cannot be read, such as a fitted glm. "
            "In R, save the data frame by itself with saveRDS or write.csv."
        ) from error
    declared = (parsed.extra.encoding or "").lower()
    if declared in ("ansi_x3.4-1968", "us-ascii"):  # R ran in the C locale, and kept any bytes
        declared = ""
    return parsed.object, declared or None


class _RReader:
    """A converter of parsed objects to columns. It decodes unmarked strings with `encoding`."""

    def __init__(self, name: str, encoding: str) -> None:
        self._name, self._encoding = name, encoding

    def named_objects(self, path: str, item: RObject) -> Iterator[tuple[str, RObject]]:
        """Yield the data frames and vectors, also from plain lists, under names such as a.b."""
        classes = self.classes(item)
        if "data.frame" in classes or item.info.type in _VECTORS:
            yield path or "x", item
            return
        members: list[tuple[str, RObject]] = []
        if item.info.type is RObjectType.LIST:
            members = list(self._pairs(item))
        elif item.info.type is RObjectType.VEC and set(classes) <= {"list"}:
            members = list(zip(self._names(item), item.value, strict=True))
        for number, (key, member) in enumerate(members, 1):
            if not key.startswith("."):  # such as .Random.seed
                yield from self.named_objects(f"{path}.{key or number}".lstrip("."), member)

    def classes(self, item: RObject) -> list[str]:
        return self._attribute(item, "class")

    def frame_grid(self, frame: RObject) -> CellGrid:
        check_shape(_cell_count(frame) // max(len(frame.value), 1), len(frame.value), self._name)
        check_cells(_cell_count(frame), self._name)
        collector, left_out = ColumnCollector(self._name), []
        row_names = self._attribute(frame, "row.names")
        if any(isinstance(cell, str) and not cell.isdecimal() for cell in row_names):
            collector.add(_ROW_NAMES, row_names)
            collector.columns[0] = replace(collector.columns[0], role="excluded")
        for title, column in zip(self._names(frame), frame.value, strict=True):
            if column.info.type in _VECTORS:
                self._add_columns(collector, title, column)
            else:
                left_out.append(title)
        notes = collector.notes
        if left_out:
            notes.append(f"Left out the columns that are not plain vectors: {listed(left_out)}.")
        return grid_of_columns(collector.columns, self._name, notes)

    def matrix_grid(self, objects: dict[str, RObject]) -> CellGrid:
        """Read a file that has no data frame, as a list of a matrix and a factor has none."""
        check_cells(sum(len(item.value) for item in objects.values()), self._name)
        arrays = {}
        for key, item in objects.items():
            if "table" in self.classes(item):
                continue  # its cells count points, and are not points
            values, labels = self._values(item), self._labels(item)
            if labels and set(values) <= {*labels, None}:
                values = [labels.get(value) for value in values]
            missing = "" if any(isinstance(value, str) for value in values) else np.nan
            array = np.array([missing if value is None else value for value in values])
            arrays[key] = array.reshape(self._attribute(item, "dim") or -1, order="F")
            if titles := self._column_names(item):
                arrays[f"{key}.colnames"] = np.array(titles)
        if not any(array.ndim < 3 and array.size > 1 for array in arrays.values()):
            raise InputError(
                f"{self._name} holds no data frame. In R, make one with as.data.frame and save it."
            )
        return grid_of_arrays(arrays, self._name, unwatched)

    def _add_columns(self, collector: ColumnCollector, title: str, column: RObject) -> None:
        values, shape = self._values(column), self._attribute(column, "dim")
        if len(shape) != 2 or shape[1] == 1:
            collector.add(title, values, self._labels(column))
            return
        row_count, width = shape
        check_shape(row_count, len(collector.columns) + width, self._name)
        for j, suffix in enumerate(self._column_names(column) or range(1, width + 1)):
            collector.add(f"{title}.{suffix}", values[j * row_count : (j + 1) * row_count])

    def _values(self, vector: RObject) -> list[Any]:
        """Return the values as R would print them, with None for each missing one."""
        values, classes = self._stored_values(vector), self.classes(vector)
        if "integer64" in classes:  # its bits are stored as those of a double
            whole = np.asarray(vector.value, float).view(np.int64)
            return np.ma.masked_equal(whole, np.iinfo(np.int64).min).tolist()
        if "Date" in classes or "POSIXct" in classes:
            return [_date_text(value, in_days="Date" in classes) for value in values]
        # haven keeps the codes that an SPSS file declares missing.
        codes, span = self._attribute(vector, "na_values"), self._attribute(vector, "na_range")
        if codes or span:
            return [
                None if value in (None, *codes) or (span and span[0] <= value <= span[1]) else value
                for value in values
            ]
        return values

    def _labels(self, vector: RObject) -> dict[Any, str]:
        """Return a factor's levels, or the value labels that haven keeps, by their codes."""
        if "factor" in self.classes(vector):
            levels = self._attribute(vector, "levels")
            return {code: level or "?" for code, level in enumerate(levels, 1)}
        labels = self._attributes(vector).get("labels")
        if labels is None or labels.info.type not in _VECTORS:
            return {}
        return dict(zip(self._stored_values(labels), self._names(labels), strict=True))

    def _stored_values(self, vector: RObject) -> list[Any]:
        if vector.info.type is RObjectType.STR:
            return [self._text(string) for string in vector.value]
        return vector.value.tolist()

    def _names(self, item: RObject) -> list[str]:
        names = self._attribute(item, "names") or [""] * len(item.value)
        return [cell_text(name or "") for name in names]

    def _column_names(self, matrix: RObject) -> list[str]:
        names = self._attributes(matrix).get("dimnames")
        if names is None or len(names.value) != 2 or names.value[1].info.type not in _VECTORS:
            return []
        return [cell_text(name or "") for name in self._stored_values(names.value[1])]

    def _attribute(self, item: RObject, key: str) -> list[Any]:
        vector = self._attributes(item).get(key)
        return self._stored_values(vector) if vector and vector.info.type in _VECTORS else []

    def _attributes(self, item: RObject) -> dict[str, RObject]:
        return dict(self._pairs(item.attributes))

    def _pairs(self, node: RObject | None) -> Iterator[tuple[str, RObject]]:
        """Yield the names and values of a linked list, such as a workspace."""
        while node is not None and node.info.type is RObjectType.LIST:
            symbol = node.tag and (node.tag.referenced_object or node.tag)
            yield (symbol and self._text(symbol.value)) or "", node.value[0]
            node = node.value[1]

    def _text(self, string: RObject) -> str | None:
        if string.value is None:
            return None
        if string.info.gp & _MARKED:
            # R itself reads what is marked as Latin-1 as Windows-1252.
            encoding = "cp1252" if string.info.gp & CharFlags.LATIN1 else "utf-8"
        else:
            encoding = self._encoding
        return string.value.decode(encoding, "backslashreplace")


def _cell_count(frame: RObject) -> int:
    return sum(len(column.value) for column in frame.value if column.info.type in _VECTORS)


def _unmarked_strings(item: RObject) -> Iterator[bytes]:
    """Yield the strings in the tree that are not ASCII and do not name their encoding."""
    if item.info.type is RObjectType.CHAR:
        if item.value and not item.info.gp & _MARKED and not item.value.isascii():
            yield item.value
    elif item.info.type in (RObjectType.LIST, RObjectType.VEC, RObjectType.STR):
        for member in item.value:
            yield from _unmarked_strings(member)
    if item.attributes:
        yield from _unmarked_strings(item.attributes)


def _date_text(value: float | None, *, in_days: bool) -> str | None:
    """Write a count of days or of seconds since 1970 as a date, in UTC."""
    if value is None:
        return None
    try:
        moment = _EPOCH + (timedelta(days=value) if in_days else timedelta(seconds=value))
    except (ValueError, OverflowError):  # NaN, or a date beyond the calendar
        return None
    return str(moment.date() if in_days else moment)

"""The points as a CSV table, with what each model makes of them."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.decision import DecisionRule
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.points import UNLABELLED, Rows
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.table import Column, Table

_PART = 8192  # rows
# The heading, and a cell for each of some rows.
_Column = tuple[str, Sequence[str | float]]

# A spreadsheet would calculate this. An apostrophe already there gets another, so it survives.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def write_points(scene: Scene, path: Path, progress: Progress = unwatched) -> None:
    table = _Table(Analysis(scene, progress=lambda _: progress(0)))
    chunks = chain([Rows.joined([], scene.points.width)], scene.points.chunks(progress))
    _write(map(table.columns, chunks), path)


def write_predictions(
    table: Table,
    points: Floats,
    fits: Mapping[str, Fit],
    names: Sequence[str],
    rule: DecisionRule,
    path: Path,
) -> None:
    """A table's rows as its file has them, and what the fits make of their `points`."""

    def cells(column: Column) -> Iterator[str | float]:
        if column.numbers is not None and not column.inexact:
            return iter(_numbers(column.numbers))
        if column.levels and not column.cells:
            return iter(_classes(column.levels.codes, column.levels.names))
        return (_text(cell.strip()) for cell in column.cells or ())

    kept = [
        c
        for c in table.columns
        if c.cells or c.numbers is not None or (c.levels and c.levels.names)
    ]
    own = [(column.name, cells(column)) for column in kept]

    def columns(start: int) -> Iterator[_Column]:
        part = points[start : start + _PART]
        yield from ((name, list(islice(remaining, len(part)))) for name, remaining in own)
        yield from _predictions(fits, part, names, rule)

    _write(map(columns, range(0, len(points), _PART)), path)


def _write(parts: Iterable[Iterable[_Column]], path: Path) -> None:
    """A part at a time, in UTF-8 with the mark that Excel needs to recognise it."""
    with atomic_write(path) as stream:
        text = codecs.getwriter("utf-8-sig")(stream, "replace")
        # All text is quoted: to a spreadsheet that splits at semicolons, x;=1 holds a formula.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        for index, part in enumerate(parts):
            headings, columns = zip(*part, strict=True)
            if not index:
                writer.writerow(map(_text, headings))
            writer.writerows(zip(*columns, strict=True))


def _predictions(
    fits: Mapping[str, Fit], points: Floats, names: Sequence[str], rule: DecisionRule
) -> Iterator[_Column]:
    """Blank for a point that lacks a number."""
    complete = ~np.isnan(points).any(axis=1)
    for key, fit in fits.items():
        predicted = np.full(len(points), UNLABELLED)
        posterior = np.full((len(points), len(names)), np.nan)
        if complete.any():
            predicted[complete] = rule.decide(fit, points[complete])
            posterior[complete] = fit.posterior(points[complete])
        yield f"{MODELS[key].name} predicted", _classes(predicted, names)
        for name, shares in zip(names, posterior.T, strict=True):
            yield f"{MODELS[key].name} P({name})", _numbers(shares)


class _Table:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._scene = analysis, analysis.scene
        self._any_held_out = any(block.held_out.any() for block in self._scene.points.blocks)

    def columns(self, rows: Rows) -> Iterator[_Column]:
        scene = self._scene
        plane = scene.axes.coordinates(rows.values)
        yield from self._features(rows, plane)
        yield from (
            (each.name, list(map(_text, each.cells(rows.ids))))
            for each in scene.own_texts.values()
            if each.name != "held out"
        )
        yield scene.label_name, _classes(rows.labels, scene.class_names)
        fits = {key: fit for key in scene.models if (fit := self._analysis.fit(key))}
        yield from _predictions(fits, plane, scene.class_names, self._analysis.rule)
        yield from self._groupings(rows)
        if self._any_held_out:
            yield "held out", np.where(rows.held_out, "yes", "no").tolist()

    def _features(self, rows: Rows, plane: Floats) -> Iterator[_Column]:
        """The shown two come first, because those are the ones that a table opens with."""
        scene, axes = self._scene, self._scene.axes
        shown = () if axes.projection else tuple(dict.fromkeys(axes.columns))
        if axes.projection:
            yield from zip(scene.axis_names, map(_numbers, plane.T), strict=True)
        for j in (*shown, *(j for j in range(len(scene.variables)) if j not in shown)):
            # A class column that holds numbers is a variable as well.
            if j in shown or scene.variables[j].name != scene.label_name:
                variable, values = scene.variables[j], rows.values[:, j]
                if variable.levels:
                    codes = np.nan_to_num(values, nan=UNLABELLED).astype(int)
                    yield variable.name, _classes(codes, variable.levels)
                elif spelt := scene.spellings(j, rows):
                    pairs = zip(spelt, _numbers(values), strict=True)
                    yield variable.name, [_text(own) or number for own, number in pairs]
                else:
                    yield variable.name, _numbers(values)

    def _groupings(self, rows: Rows) -> Iterator[_Column]:
        written = {each.name for each in self._scene.variables} | {
            t.name for t in self._scene.texts
        }
        for grouping in self._scene.groupings:
            if grouping.name not in written:
                labels, known = np.full(len(rows), UNLABELLED), rows.ids < len(grouping.labels)
                labels[known] = grouping.labels[rows.ids[known]]
                yield grouping.name, _classes(labels, [info.name for info in grouping.classes])


def _numbers(values: Floats) -> list[str | float]:
    """A column of whole numbers is written without decimals."""
    known = np.nan_to_num(values)
    whole = (np.abs(known) < 1e15).all() and not (known % 1).any()
    cells = (known.astype(np.int64) if whole else values).astype(object)
    return np.where(np.isnan(values), "", cells).tolist()


def _classes(labels: Integers, names: Sequence[str]) -> list[str]:
    cells = [*map(_text, names), ""]  # UNLABELLED, being -1, takes the last
    return [cells[label] for label in labels.tolist()]


def _text(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text

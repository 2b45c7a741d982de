"""The points as a CSV table, with what each model makes of them."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.points import UNLABELLED, Rows
from pgm_explorer.scene.state import Scene

# The heading, and a cell for each of some rows.
_Column = tuple[str, Sequence[str | float]]

# A spreadsheet would calculate this. An apostrophe already there gets another, so it survives.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def write_points(scene: Scene, path: Path, progress: Progress = unwatched) -> None:
    """A block at a time, in UTF-8 with the mark that Excel needs to recognise it."""
    table = _Table(Analysis(scene, progress=lambda _: progress(0)))
    headings = [heading for heading, _ in table.columns(Rows.joined([], scene.points.width))]
    with atomic_write(path) as stream:
        text = codecs.getwriter("utf-8-sig")(stream, "replace")
        # All text is quoted: to a spreadsheet that splits at semicolons, x;=1 holds a formula.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(map(_text, headings))
        for rows in scene.points.chunks(progress):
            writer.writerows(zip(*(cells for _, cells in table.columns(rows)), strict=True))


class _Table:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._scene = analysis, analysis.scene
        self._any_held_out = any(block.held_out.any() for block in self._scene.points.blocks)

    def columns(self, rows: Rows) -> Iterator[_Column]:
        scene = self._scene
        plane = scene.axes.coordinates(rows.values)
        yield from self._features(rows, plane)
        yield scene.label_name, _classes(rows.labels, scene.class_names)
        yield from self._predictions(plane)
        yield from self._groupings(rows)
        if self._any_held_out:
            yield "held out", np.where(rows.held_out, "yes", "no").tolist()

    def _features(self, rows: Rows, plane: Floats) -> Iterator[_Column]:
        """The shown two come first, because those are the ones that a table opens with."""
        scene, axes = self._scene, self._scene.axes
        shown = () if axes.projection else tuple(dict.fromkeys((axes.x, axes.y)))
        if axes.projection:
            yield from zip(scene.axis_names, map(_numbers, plane.T), strict=True)
        for j in (*shown, *(j for j in range(len(scene.variables)) if j not in shown)):
            # A class column that holds numbers is a variable as well.
            if j in shown or scene.variables[j].name != scene.label_name:
                yield scene.variables[j].name, _numbers(rows.values[:, j])

    def _predictions(self, plane: Floats) -> Iterator[_Column]:
        """Blank for a point that lacks a coordinate."""
        names, complete = self._scene.class_names, ~np.isnan(plane).any(axis=1)
        for key in self._scene.models:
            if (fit := self._analysis.fit(key)) is None:
                continue
            predicted = np.full(len(plane), UNLABELLED)
            posterior = np.full((len(plane), len(names)), np.nan)
            if complete.any():
                predicted[complete] = fit.predict(plane[complete], self._analysis.bias)
                posterior[complete] = fit.posterior(plane[complete])
            yield f"{MODELS[key].name} predicted", _classes(predicted, names)
            for name, shares in zip(names, posterior.T, strict=True):
                yield f"{MODELS[key].name} P({name})", _numbers(shares)

    def _groupings(self, rows: Rows) -> Iterator[_Column]:
        written = {variable.name for variable in self._scene.variables}
        for grouping in self._scene.groupings:
            if grouping.name not in written:
                labels, known = np.full(len(rows), UNLABELLED), rows.ids < len(grouping.labels)
                labels[known] = grouping.labels[rows.ids[known]]
                yield grouping.name, _classes(labels, [info.name for info in grouping.classes])


def _numbers(values: Floats) -> list[str | float]:
    return np.where(np.isnan(values), "", values.astype(object)).tolist()


def _classes(labels: Integers, names: Sequence[str]) -> list[str]:
    cells = [*map(_text, names), ""]  # UNLABELLED, being -1, takes the last
    return [cells[label] for label in labels.tolist()]


def _text(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text

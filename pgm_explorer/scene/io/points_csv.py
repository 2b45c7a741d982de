"""The points as a CSV table, with each model's predictions."""

import codecs
import csv
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import inert
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.base.reading import unreadable
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.dataset import Dataset
from pgm_explorer.scene.data.points import Rows
from pgm_explorer.scene.pipeline.results import Results
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.header_words import HELD_OUT

_LONGEST_HEADER = 2**20  # bytes
# A column's heading, and its cells for one block of rows.
_Column = tuple[str, Sequence[str | float]]


def write_points(scene: Scene, path: Path, progress: Progress = unwatched) -> None:
    """Write the rows that pass the filter, with the plotted columns first, as a table opens."""
    analysis, dataset = Analysis(scene, progress=lambda _: progress(0)), scene.dataset
    plotted_columns = [] if scene.axes.projection else scene.axes.columns
    plotted = [dataset.variable_names[j] for j in plotted_columns]
    texts = [text.name for text in dataset.free_texts.values() if text.name != HELD_OUT]
    names = [*dict.fromkeys([*plotted, *dataset.variable_names]), *texts, dataset.class_column]

    def columns(rows: Rows) -> Iterator[_Column]:
        if scene.axes.projection:
            yield from _computed_axes(scene, rows)
        yield from ((name, _cells(dataset, name, rows)) for name in names)
        yield from _predictions(analysis.assessed, scene.models, rows)
        if scene.points.any_held_out:
            yield HELD_OUT, np.where(rows.held_out, "yes", "no").tolist()

    chunks = chain(
        [Rows.joined([], scene.points.width)],
        (rows[rows.kept] for rows in scene.points.chunks(progress)),
    )
    _write(map(columns, chunks), path)


def write_predictions(
    analysis: Analysis, keys: Sequence[str], path: Path, test_columns: Sequence[str] = ()
) -> None:
    """Write the test rows, or all rows if there are none, with their predictions."""
    scene, dataset = analysis.scene, analysis.scene.dataset
    points, names = scene.points, test_columns or dataset.names_in_file_order
    names = [*dict.fromkeys([*names, *dataset.formulas])]
    points = points.without(lambda rows: ~rows.kept)
    if points.any_held_out:
        points = points.without(lambda rows: ~rows.held_out)
    if scene.split.test_ids and not test_columns:
        # A saved scene's test file may have lacked columns, such as that of the classes.
        names = [
            name
            for name in names
            if any(cell != "" for rows in points.chunks() for cell in _cells(dataset, name, rows))
        ]

    def columns(rows: Rows) -> Iterator[_Column]:
        yield from ((name, _cells(dataset, name, rows)) for name in names)
        if scene.axes.projection:
            yield from (column for column in _computed_axes(scene, rows) if column[0] not in names)
        yield from _predictions(analysis.assessed, keys, rows)

    _write(map(columns, chain([Rows.joined([], points.width)], points.chunks())), path)


def require_only_predictions(path: Path) -> None:
    """Refuse to replace anything but predictions, since a scene does not know its source table."""
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
        return
    try:
        with path.open("rb") as file:
            header = file.readline(_LONGEST_HEADER)
    except OSError as error:
        raise unreadable(path, error) from error
    if header and not (b" predicted" in header and b" P(" in header):
        raise InputError(
            f"Cannot write {path.name}: it exists, and does not hold earlier predictions. "
            "Choose another name, or delete it first."
        )


def _write(parts: Iterable[Iterable[_Column]], path: Path) -> None:
    """Write blocks of rows in UTF-8, with the byte order mark that Excel needs to recognise it."""
    with atomic_write(path) as stream:
        text = codecs.getwriter("utf-8-sig")(stream, "replace")
        # All text is quoted: to a spreadsheet that splits at semicolons, x;=1 holds a formula.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        for index, part in enumerate(parts):
            headings, columns = zip(*part, strict=True)
            if not index:
                writer.writerow(map(inert, headings))
            writer.writerows(zip(*columns, strict=True))


def _cells(dataset: Dataset, name: str, rows: Rows) -> Sequence[str | float]:
    if name == dataset.class_column:
        return _classes(rows.labels, dataset.class_names)
    if name not in dataset.variable_names:
        text = next(text for text in dataset.texts if text.name == name)
        return list(map(inert, text.cells(rows.ids)))
    column = dataset.variable_names.index(name)
    values = rows.values[:, column]
    if levels := dataset.variables[column].levels:
        return _classes(values, levels)
    if spellings := dataset.spellings(column, rows):
        pairs = zip(spellings, _numbers(values), strict=True)
        return [inert(spelling) or number for spelling, number in pairs]
    return _numbers(values)


def _computed_axes(scene: Scene, rows: Rows) -> Iterator[_Column]:
    positions = scene.axes.coordinates(scene.study.points.take(rows.ids).values)
    return zip(scene.plane.feature_names, map(_numbers, positions.T), strict=False)


def _predictions(results: Results, keys: Sequence[str], rows: Rows) -> Iterator[_Column]:
    """Yield each model's columns. They are blank for a row that lacks a feature."""
    names = results.design.class_names
    for key in filter(results.fit, keys):
        decisions, posteriors = results.predictions(key, rows)
        yield f"{MODELS[key].name} predicted", _classes(decisions, names)
        for name, shares in zip(names, posteriors.T, strict=True):
            yield f"{MODELS[key].name} P({name})", _numbers(shares)


def _numbers(values: Floats) -> list[str | float]:
    """Return a column's cells. If all are whole numbers, they are written without decimals."""
    filled = np.nan_to_num(values)
    whole = (np.abs(filled) < 1e15).all() and not (filled % 1).any()
    cells = (filled.astype(np.int64) if whole else values).astype(object)
    return np.where(np.isnan(values), "", cells).tolist()


def _classes(codes: Integers | Floats, names: Sequence[str]) -> list[str]:
    cells = [*map(inert, names), ""]  # no class, and a rejected row, are -1 and so take the blank
    return [cells[code] for code in np.nan_to_num(codes, nan=-1).astype(int).tolist()]

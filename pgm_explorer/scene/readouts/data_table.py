"""The scene as a table: its own columns, and each shown model's prediction for each row."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated, number
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.points import UNLABELLED, Rows
from pgm_explorer.scene.readouts.text_table import TextTable
from pgm_explorer.scene.state import Scene

_MOST_COPIED_CELLS = 200_000
Kind = Literal["text", "value", "class", "held out", "predicted", "posterior"]


@dataclass(frozen=True)
class DataColumn:
    name: str
    kind: Kind
    place: int = 0  # an index into the dataset's texts or variables
    model: str = ""


class DataCell(NamedTuple):
    text: str
    wrong: bool = False  # it is a prediction that differs from the row's class


def data_columns(analysis: Analysis) -> list[DataColumn]:
    """Return the columns in order: identifiers, class, formulas, predictions and other values."""
    scene, sides = analysis.scene, analysis.sides
    values = [DataColumn(v.name, "value", j) for j, v in enumerate(scene.dataset.variables)]
    formulas, read = scene.dataset.formulas, scene.dataset.sources(scene.dataset.formulas)
    computed = [column for column in values if column.name in formulas]
    identifiers = [
        c for c in values if scene.dataset.variables[c.place].identifier and c.name not in read
    ]
    texts = [DataColumn(text.name, "text", j) for j, text in scene.dataset.free_texts.items()]
    posterior = f"P({_short_name(scene, sides[0])})" if len(sides) == 2 else "max P"
    decisions = [
        column
        for key in scene.models
        for column in (
            DataColumn(MODELS[key].name, "predicted", model=key),
            DataColumn(posterior, "posterior", model=key),
        )
    ]
    has_test_rows = scene.split.test == "held_out" or scene.split.test_set
    held = [DataColumn("test", "held out")] if has_test_rows else []
    rest = [column for column in values if column not in (*identifiers, *computed)]
    return [
        *identifiers,
        *texts[:1],
        DataColumn(scene.dataset.class_column, "class"),
        *held,
        *computed,
        *decisions,
        *rest,
        *texts[1:],
    ]


def _short_name(scene: Scene, label: int) -> str:
    name = scene.classes[label].name
    return isolated(name if len(name) <= 12 else name[:11] + "…")


def _numbers(analysis: Analysis, column: DataColumn, rows: Rows) -> Floats:
    """Return any column but text as numbers: NaN for a blank, and a class's index for a class."""
    if column.kind == "value":
        return rows.values[:, column.place]
    if column.kind == "held out":
        return rows.held_out.astype(float)
    if column.kind == "class":
        return np.where(rows.labels == UNLABELLED, np.nan, rows.labels)
    decisions, posteriors = analysis.assessed.predictions(column.model, rows)
    if column.kind == "predicted":
        return decisions
    # With two classes, show the positive one's posterior. With more, show the largest.
    sides = analysis.sides
    return posteriors[:, sides[0]] if len(sides) == 2 else posteriors.max(axis=1)


def column_cells(analysis: Analysis, column: DataColumn, rows: Rows) -> list[DataCell]:
    scene = analysis.scene
    if column.kind == "text":
        return list(map(DataCell, scene.dataset.texts[column.place].cells(rows.ids)))
    names: Sequence[str] = {
        "value": scene.dataset.variables[column.place].levels,
        "class": scene.class_names,
        "predicted": (*scene.class_names, "rejected"),
        "held out": ("", "test"),
    }.get(column.kind, ())

    def text(value: float) -> str:
        if math.isnan(value):
            return ""
        if names:
            return names[int(value)]
        return number(value) if column.kind == "posterior" else f"{value:.12g}"

    values = _numbers(analysis, column, rows)
    texts = list(map(text, values.tolist()))
    if column.kind == "predicted":
        return list(map(DataCell, texts, _wrong(values, rows).tolist()))
    spellings = scene.dataset.spellings(column.place, rows) if column.kind == "value" else None
    return [
        DataCell(spelling or plain)
        for spelling, plain in zip(spellings or texts, texts, strict=True)
    ]


def rows_as_text(analysis: Analysis, ids: Integers) -> TextTable:
    """Return these rows as the Data tab shows them, in the order given."""
    columns = data_columns(analysis)
    if len(ids) * len(columns) > _MOST_COPIED_CELLS:
        raise InputError(
            f"At most {_MOST_COPIED_CELLS // len(columns):,} of these rows can be copied. "
            "Select fewer, or use Export points as CSV in the Data menu."
        )
    rows = analysis.scene.points.take(np.sort(ids))
    cells = [[cell.text for cell in column_cells(analysis, column, rows)] for column in columns]
    lines = [*zip(*cells, strict=True)]
    headings = [
        f"{MODELS[c.model].name} {c.name}" if c.kind == "posterior" else c.name for c in columns
    ]
    return TextTable([headings, *(lines[place] for place in rows.ids.searchsorted(ids).tolist())])


def _wrong(predicted: Floats, rows: Rows) -> Flags:
    return (predicted >= 0) & (rows.labels != UNLABELLED) & (predicted != rows.labels)


def listed_ids(analysis: Analysis) -> Integers | None:
    """Return the ids of the rows that the Data tab lists, in its order, or None while pending."""
    scene, tabs = analysis.scene, analysis.scene.view.tabs
    columns = data_columns(analysis)
    sort_column = (
        columns[abs(tabs.sorted_by) - 1] if 0 < abs(tabs.sorted_by) <= len(columns) else None
    )
    checked_models = [key for key in scene.models if tabs.wrong_in in (key, "any")]

    def compute(worker: Analysis) -> Integers:
        ids, keys = list[Integers]([np.empty(0, np.int64)]), list[Any]()
        for rows in scene.points.chunks(worker.progress):
            if checked_models:
                decisions = (worker.assessed.predictions(key, rows)[0] for key in checked_models)
                wrong = np.any([_wrong(predicted, rows) for predicted in decisions], axis=0)
                rows = rows[np.flatnonzero(wrong)]
            ids.append(rows.ids)
            if sort_column and sort_column.kind == "text":
                cells = scene.dataset.texts[sort_column.place].cells(rows.ids)
                keys.append(np.array(cells, object))
            elif sort_column:
                keys.append(_numbers(worker, sort_column, rows))
        if not (sort_column and keys):
            return np.concatenate(ids)
        values, sign = np.concatenate(keys), np.sign(tabs.sorted_by)
        if sort_column.kind == "text":
            values = np.unique(values, return_inverse=True)[1]
        return np.concatenate(ids)[np.argsort(sign * values, kind="stable")]

    fitted = bool(checked_models or (sort_column and sort_column.model))
    results = analysis.assessed
    fits = (results.design, results.drafts, scene.options, scene.decision) if fitted else None
    inputs = scene.points, scene.dataset.texts, sort_column, tabs.sorted_by, checked_models, fits
    return analysis.deferred(
        "listed rows",
        inputs,
        compute,
        slow=scene.points.large and bool(sort_column or checked_models),
    )

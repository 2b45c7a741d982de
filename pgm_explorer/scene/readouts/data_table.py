"""The scene as a table: its own columns, and what each shown model makes of each row."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.formatting import isolated, number
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.points import UNLABELLED, Rows
from pgm_explorer.scene.state import Scene

Kind = Literal["text", "value", "class", "held out", "predicted", "posterior"]


@dataclass(frozen=True)
class DataColumn:
    name: str
    kind: Kind
    place: int = 0  # among the scene's texts, or its variables
    model: str = ""


class Cell(NamedTuple):
    text: str
    wrong: bool = False  # it is a decision, and not the row's class


def data_columns(analysis: Analysis) -> list[DataColumn]:
    """What names a row comes first, then its class and the decisions, and then its values."""
    scene, sides = analysis.scene, analysis.sides
    values = [DataColumn(v.name, "value", j) for j, v in enumerate(scene.dataset.variables)]
    numbering = [column for column in values if scene.dataset.variables[column.place].identifier]
    texts = [DataColumn(each.name, "text", j) for j, each in scene.dataset.free_texts.items()]
    of = f"({_short_name(scene, sides[0])})" if len(sides) == 2 else ""
    decisions = [
        column
        for key in scene.models
        for column in (
            DataColumn(MODELS[key].name, "predicted", model=key),
            DataColumn(f"P{of}", "posterior", model=key),
        )
    ]
    held = [DataColumn("test", "held out")] * (
        scene.split.test == "held_out" or bool(scene.split.test_set)
    )
    rest = [column for column in values if column not in numbering]
    return [
        *numbering,
        *texts[:1],
        DataColumn(scene.dataset.class_column, "class"),
        *held,
        *decisions,
        *rest,
        *texts[1:],
    ]


def _short_name(scene: Scene, label: int) -> str:
    name = scene.classes[label].name
    return isolated(name if len(name) <= 12 else name[:11] + "…")


def _numbers(analysis: Analysis, column: DataColumn, rows: Rows) -> Floats:
    """As numbers, for any kind but text. NaN is a blank, and a class is its place."""
    if column.kind == "value":
        return rows.values[:, column.place]
    if column.kind == "held out":
        return rows.held_out.astype(float)
    if column.kind == "class":
        return np.where(rows.labels == UNLABELLED, np.nan, rows.labels)
    decisions, posteriors = analysis.assessed.predictions(column.model, rows)
    if column.kind == "predicted":
        return decisions
    # Of two classes it is the positive one's posterior, and of more the largest.
    sides = analysis.sides
    return posteriors[:, sides[0]] if len(sides) == 2 else posteriors.max(axis=1)


def column_cells(analysis: Analysis, column: DataColumn, rows: Rows) -> list[Cell]:
    scene = analysis.scene
    if column.kind == "text":
        return list(map(Cell, scene.dataset.texts[column.place].cells(rows.ids)))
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
        return list(map(Cell, texts, _wrong(values, rows).tolist()))
    spelt = scene.dataset.spellings(column.place, rows) if column.kind == "value" else None
    return [Cell(own or plain) for own, plain in zip(spelt or texts, texts, strict=True)]


def _misclassified(analysis: Analysis, key: str, rows: Rows) -> Flags:
    return _wrong(_numbers(analysis, DataColumn("", "predicted", model=key), rows), rows)


def _wrong(predicted: Floats, rows: Rows) -> Flags:
    return (predicted >= 0) & (rows.labels != UNLABELLED) & (predicted != rows.labels)


def listed_ids(analysis: Analysis) -> Integers | None:
    """The rows in the order that the tab has them, as far as it shows them. None while pending."""
    scene, tabs = analysis.scene, analysis.scene.view.tabs
    columns = data_columns(analysis)
    by = columns[abs(tabs.sorted_by) - 1] if 0 < abs(tabs.sorted_by) <= len(columns) else None
    wrong = [key for key in scene.models if tabs.wrong_in in (key, "any")]

    def compute(worker: Analysis) -> Integers:
        ids, keys = list[Integers]([np.empty(0, np.int64)]), list[Any]()
        for rows in scene.points.chunks(worker.progress):
            if wrong:
                rows = rows[
                    np.flatnonzero(
                        np.any([_misclassified(worker, key, rows) for key in wrong], axis=0)
                    )
                ]
            ids.append(rows.ids)
            if by:
                keys.append(
                    np.array(scene.dataset.texts[by.place].cells(rows.ids), object)
                    if by.kind == "text"
                    else _numbers(worker, by, rows)
                )
        if not (by and keys):
            return np.concatenate(ids)
        values, sign = np.concatenate(keys), np.sign(tabs.sorted_by)
        if by.kind == "text":
            values = np.unique(values, return_inverse=True)[1]
        return np.concatenate(ids)[np.argsort(sign * values, kind="stable")]

    fitted = bool(wrong or (by and by.model))
    fits = (analysis.assessed.design, scene.options, scene.decision) if fitted else None
    inputs = scene.points, scene.dataset.texts, by, tabs.sorted_by, wrong, fits
    return analysis.deferred(
        "listed rows", inputs, compute, slow=scene.points.large and bool(by or wrong)
    )

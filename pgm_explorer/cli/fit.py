"""The `fit` command."""

import json
from argparse import Namespace
from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.wording import listed
from pgm_explorer.cli.fit_text import report_text
from pgm_explorer.cli.model_flags import chosen_options
from pgm_explorer.cli.sources import given_scene, given_table, print_notes
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fit import Fit, FitOptions, Training
from pgm_explorer.models.gaussian import GaussianFit
from pgm_explorer.models.metrics import confusion_matrix, error_count
from pgm_explorer.scene.importing import table_of_scene
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.selection import LabelledRows, labelled_rows, select


def run(arguments: Namespace) -> None:
    scene = given_scene(arguments)
    rows = _scene_rows(scene, arguments) if scene else _table_rows(arguments)
    test = _test_rows(rows, arguments) if arguments.test else None
    settings = scene or Scene(drawn=False)
    priors = settings.priors and dict(zip(settings.class_names, settings.priors, strict=True))
    defaults = replace(
        settings.options,
        priors=tuple(map(priors.__getitem__, rows.class_names)) if priors else None,
    )
    options = chosen_options(arguments, defaults, len(rows.class_names))
    training = Training.of(
        rows.points, rows.labels, rows.class_names, rows.feature_names, settings.drawn
    )
    report: dict[str, Any] = {
        "features": rows.feature_names,
        "label": rows.label_name,
        "rows": {"used": len(rows.labels), "skipped": rows.skipped},
        "classes": rows.class_names,
        "counts": training.statistics.counts.tolist(),
        "notes": [*rows.notes, *(f"Test file: {note}" for note in (test.notes if test else ()))],
        "models": {
            key: _model_report(key, training, options, rows, test)
            for key in arguments.models or settings.models
        },
    }
    print_notes(report["notes"])
    for key, model in report["models"].items():
        print_notes(f"{MODELS[key].name}: {note}" for note in model["notes"])
    print(json.dumps(report, allow_nan=False) if arguments.json else report_text(report))


def _table_rows(arguments: Namespace) -> LabelledRows:
    table = given_table(arguments.source, arguments)
    return labelled_rows(table, select(table, arguments.features, arguments.label))


def _scene_rows(scene: Scene, arguments: Namespace) -> LabelledRows:
    """The rows that the window fits, on the scene's axes unless others are given."""
    trained = replace(scene, points=scene.points.without(lambda rows: rows.held_out))
    table = table_of_scene(trained)
    return labelled_rows(
        table, select(table, arguments.features or scene.axis_names, scene.label_name)
    )


def _test_rows(training: LabelledRows, arguments: Namespace) -> LabelledRows:
    """The same columns of the test file, with its classes numbered as in training."""
    table = given_table(arguments.test, arguments)
    rows = labelled_rows(table, select(table, training.feature_names, training.label_name))
    if unseen := [name for name in rows.class_names if name not in training.class_names]:
        raise InputError(f"{table.name} has a class that the training rows lack: {listed(unseen)}.")
    indices = np.array([training.class_names.index(name) for name in rows.class_names])
    return replace(rows, labels=indices[rows.labels])


def _model_report(
    key: str, training: Training, options: FitOptions, rows: LabelledRows, test: LabelledRows | None
) -> dict[str, Any]:
    fit = MODELS[key].fit(training, options)
    gaussian = fit if isinstance(fit, GaussianFit) else None
    report = {
        "priors": _plain(fit.priors),
        "means": _plain(gaussian.means + gaussian.remainders) if gaussian else None,
        "covariances": _plain(gaussian.covariances) if gaussian else None,
        "parameters": MODELS[key].parameters(len(rows.class_names), rows.points.shape[1], options),
        **_errors(fit, rows.points, rows.labels),
        "notes": fit.notes,
    }
    if fit.weights is not None:
        report["w"], report["w0"] = map(_plain, fit.weights)
    if test:
        report["test"] = _errors(fit, test.points, test.labels)
    return report


def _errors(fit: Fit, points: Floats, labels: Integers) -> dict[str, Any]:
    confusion = confusion_matrix(labels, fit.predict(points), len(fit.priors))
    return {"errors": error_count(confusion), "confusion": confusion.tolist()}


def _plain(array: Floats) -> Any:
    """Nested lists for strict JSON, which has no infinity."""
    return np.where(np.isfinite(array), array, np.array(None)).tolist()

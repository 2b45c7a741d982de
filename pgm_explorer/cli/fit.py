"""The `fit` command."""

import json
from argparse import Namespace
from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.cli.fit_rows import given_rows
from pgm_explorer.cli.fit_text import report_text
from pgm_explorer.cli.sources import chosen_options, given_scene, note_unused_blend, print_notes
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.decision import positive_first
from pgm_explorer.models.evaluation.metrics import confusion_matrix, error_count
from pgm_explorer.models.fit import Fit, FitOptions, Training
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.selection import LabelledRows


def run(arguments: Namespace) -> None:
    scene = given_scene(arguments)
    rows, test = given_rows(scene, arguments)
    settings = scene or Scene(drawn=False)
    options = chosen_options(arguments, _scene_options(settings, rows), len(rows.class_names))
    note_unused_blend(arguments, settings)
    training = Training.of(
        rows.points, rows.labels, rows.class_names, rows.feature_names, settings.drawn
    )
    chosen = dict(enumerate(settings.class_names)).get(settings.errors.positive or 0)
    named = settings.errors.positive is not None and chosen in rows.class_names
    positive = rows.class_names.index(str(chosen)) if named else None
    sides = positive_first(rows.class_names, range(len(rows.class_names)), positive)
    fits = {key: MODELS[key].fit(training, options) for key in arguments.models or settings.models}
    report: dict[str, Any] = {
        "features": rows.feature_names,
        "label": rows.label_name,
        "rows": {"used": len(rows.labels), "skipped": rows.skipped},
        "classes": rows.class_names,
        "counts": training.statistics.counts.tolist(),
        "notes": [*rows.notes, *(f"Test file: {note}" for note in (test.notes if test else ()))],
        "models": {
            key: _model_report(key, fit, options, sides, rows, test) for key, fit in fits.items()
        },
    }
    if len(sides) == 2:
        report["positive"] = rows.class_names[sides[0]]
    print_notes(report["notes"])
    for key, model in report["models"].items():
        print_notes(f"{MODELS[key].name}: {note}" for note in model["notes"])
    if arguments.json:
        print(json.dumps(report, allow_nan=False, default=_plain))
    else:
        print(report_text(report, fits, sides, training.scales))


def _scene_options(scene: Scene, rows: LabelledRows) -> FitOptions:
    """With priors for only the classes that have rows."""
    if scene.priors is None:
        return scene.options
    priors = dict(zip(scene.class_names, scene.priors, strict=True))
    return replace(scene.options, priors=tuple(priors[name] for name in rows.class_names))


def _model_report(
    key: str,
    fit: Fit,
    options: FitOptions,
    sides: list[int],
    rows: LabelledRows,
    test: LabelledRows | None,
) -> dict[str, Any]:
    gaussian = fit.gaussians
    report = {
        "priors": _plain(fit.priors),
        "means": _plain(gaussian.means + gaussian.remainders) if gaussian else None,
        # It stays an array until it is printed, since lists of K·d² numbers take far more room.
        "covariances": gaussian.covariances if gaussian else None,
        "parameters": MODELS[key].parameters(len(rows.class_names), rows.points.shape[1], options),
        **_errors(fit, rows),
        "notes": fit.notes,
    }
    if fit.weights is not None:
        report["w"], report["w0"] = map(_plain, fit.weights)
        if len(sides) == 2:
            w, w0 = (_plain(part[sides[0]] - part[sides[1]]) for part in fit.weights)
            report["log_odds"] = {"w": w, "w0": w0}
    if test:
        report["test"] = _errors(fit, test)
    return report


def _errors(fit: Fit, rows: LabelledRows) -> dict[str, Any]:
    confusion = confusion_matrix(rows.labels, fit.predict(rows.points), len(fit.priors))
    return {"errors": error_count(confusion), "confusion": confusion.tolist()}


def _plain(array: Floats) -> Any:
    """Nested lists for strict JSON, which has no infinity."""
    return np.where(np.isfinite(array), array, np.array(None)).tolist()

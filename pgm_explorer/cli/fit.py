"""The `fit` command."""

import json
from argparse import Namespace
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, cast

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import part
from pgm_explorer.base.writing import require_not_source
from pgm_explorer.cli.console import shown_progress
from pgm_explorer.cli.fit_rows import Given, given_rows, row_at
from pgm_explorer.cli.fit_text import numbers_seen, report_text
from pgm_explorer.cli.sources import (
    chosen_options,
    chosen_positive,
    given_scene,
    note_unused_blend,
    print_notes,
)
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.decision import DecisionRule, positive_first
from pgm_explorer.models.evaluation.assessment import Assessment, cross_validate, leave_one_out
from pgm_explorer.models.evaluation.dataset import Dataset
from pgm_explorer.models.evaluation.metrics import confusion_matrix, error_count
from pgm_explorer.models.exact import ExactClasses
from pgm_explorer.models.fit import Fit, FitOptions, Training
from pgm_explorer.models.one_feature import Regions
from pgm_explorer.models.projections import learn_plane
from pgm_explorer.scene.io.points_csv import write_predictions
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.columns.categories import feature_values
from pgm_explorer.tables.columns.guessing import feature_columns
from pgm_explorer.tables.selection import LabelledRows, asks_for_best, placed_rows
from pgm_explorer.tables.table import Levels


def run(arguments: Namespace) -> None:
    scene = given_scene(arguments)
    given, test = given_rows(scene, arguments)
    rows, settings = given.rows, scene or Scene(drawn=False)
    options = chosen_options(arguments, _scene_options(settings, rows), len(rows.class_names))
    note_unused_blend(arguments, settings)
    names = rows.class_names
    training = Training.of(
        rows.points, rows.labels, names, rows.feature_names, settings.drawn, rows.levels
    )
    at, notes = row_at(rows, arguments.at) if arguments.at else (None, [])
    positive = chosen_positive(arguments, names)
    sides = positive_first(
        names, range(len(names)), _scene_positive(settings, rows) if positive is None else positive
    )
    rule = DecisionRule(len(names), tuple(sides), arguments.threshold or 0.5)
    if len(sides) == 2 and not arguments.threshold and (saved := settings.errors.threshold) != 0.5:
        notes.append(
            f"The errors are at a threshold of 0.5. For the scene's, add --threshold {saved:g}."
        )
    keys = arguments.models or settings.models
    with shown_progress("Fitting") as progress:
        fits = {
            key: MODELS[key].fit(
                training, options, part(progress, i / len(keys), (i + 1) / len(keys))
            )
            for i, key in enumerate(keys)
        }

    report: dict[str, Any] = {
        "features": rows.feature_names,
        "label": rows.label_name,
        "rows": {"used": len(rows.labels), "skipped": rows.skipped},
        "classes": names,
        "counts": training.statistics.counts.tolist(),
        "notes": [
            *rows.notes,
            *(training.coding.notes if any(rows.levels) else ()),
            *(
                f"Test {'file' if arguments.test else 'rows'}: {note}"
                for note in (test.rows.notes if test else ())
            ),
            *notes,
        ],
        "models": {},
    }
    if len(sides) == 2:
        report["positive"] = names[sides[0]]
    for key, fit in fits.items():
        count = MODELS[key].parameters(training, options)
        own = report["models"][key] = (
            _parameters(fit, sides) | {"parameters": count} | _errors(fit, rule, rows)
        )
        own["notes"] = [note for note in fit.notes if note not in report["notes"]]
        if test and len(test.rows.labels):
            own["test"] = _errors(fit, rule, test.rows)
        if len(rows.feature_names) == 1 and not any(rows.levels):
            centre, scale = training.statistics.total.means[0], float(training.scales[0] or 1)
            own["boundary"] = Regions.of(fit, centre, scale, rule.bias).thresholds.tolist()
        if arguments.exact:
            own["exact"] = _exact(key, fit, training, options)
        if at is not None:
            own["posterior"] = dict(zip(names, fit.posterior(at)[0].tolist(), strict=True))

    if arguments.folds:
        data = Dataset(
            rows.points, rows.labels, names, rows.feature_names, settings.drawn, rows.levels
        )
        for key, found in _validated(
            _refitting(data, given, arguments), fits, options, arguments.folds
        ).items():
            report["models"][key]["cv"] = _counted(found.confusion_at(rule))
    if arguments.predictions:
        for source in (arguments.source, arguments.test):
            require_not_source([arguments.predictions], source)
        write_predictions(
            (test or given).table, (test or given).points, fits, names, rule, arguments.predictions
        )
    print_notes(report["notes"])
    for key, model in report["models"].items():
        print_notes(f"{MODELS[key].name}: {note}" for note in model["notes"])
    if arguments.json:
        print(json.dumps(report, allow_nan=False, default=_plain))
    else:
        unscored = test.points if test and not len(test.rows.labels) else None
        print(report_text(report, fits, training, options, rule, unscored))


def _scene_positive(scene: Scene, rows: LabelledRows) -> int | None:
    if scene.errors.positive is None:
        return None
    name = dict(enumerate(scene.class_names)).get(scene.errors.positive)
    return rows.class_names.index(name) if name in rows.class_names else 0


def _parameters(fit: Fit, sides: list[int]) -> dict[str, Any]:
    """With categories, the vectors are over the numbers and the 0/1 columns that the model uses."""
    gaussian, weights = (
        (fit.numeric.gaussians, fit.numeric.weights) if fit.numeric else (None, None)
    )
    report = {
        "priors": _plain(fit.priors),
        "means": _plain(gaussian.means + gaussian.remainders) if gaussian else None,
        # It stays an array until it is printed, since lists of K·d² numbers take far more room.
        "covariances": gaussian.covariances if gaussian else None,
    }
    if weights is not None:
        report["w"], report["w0"] = map(_plain, weights)
        if len(sides) == 2:
            w, w0 = (_plain(own[sides[0]] - own[sides[1]]) for own in weights)
            report["log_odds"] = {"w": w, "w0": w0}
    return report


def _exact(key: str, fit: Fit, training: Training, options: FitOptions) -> dict[str, Any]:
    """The estimates before any repair. A model without means or covariances has None for them."""
    seen = numbers_seen(fit, training)
    classes = ExactClasses.of(seen or training, options)
    covariances = MODELS[key].exact_covariances(classes, options) if seen else None
    known = covariances is not None
    parts = {
        "priors": classes.priors,
        "means": classes.means if known else None,
        "covariances": covariances,
    }
    return {name: None if own is None else own.astype(str).tolist() for name, own in parts.items()}


def _refitting(data: Dataset, given: Given, arguments: Namespace) -> Dataset:
    """The best pair has seen every row, so each fold must find its own."""
    table = given.table
    if not asks_for_best(table, arguments.features):
        return data
    label = table.find(given.rows.label_name)
    used = placed_rows(table, [*map(table.find, data.feature_names)])
    used &= cast(Levels, table.columns[label].levels).codes >= 0
    points = np.column_stack(
        [feature_values(table.columns[j])[0][used] for j in feature_columns(table, label)]
    )
    return replace(data, points=points, reduction=partial(learn_plane, "best"))


def _validated(
    data: Dataset, keys: Iterable[str], options: FitOptions, folds: int | str
) -> Mapping[str, Assessment]:
    if len(data.labels) < 2:
        raise InputError("Cross-validation needs at least two rows.")
    models = [MODELS[key] for key in keys]
    with shown_progress("Cross-validating") as progress:
        if isinstance(folds, str) or folds >= len(data.labels):
            return leave_one_out(models, data, options, progress)
        return cross_validate(models, data, options, folds, 0, progress)


def _scene_options(scene: Scene, rows: LabelledRows) -> FitOptions:
    """With priors for only the classes that have rows."""
    if scene.priors is None:
        return scene.options
    priors = dict(zip(scene.class_names, scene.priors, strict=True))
    return replace(scene.options, priors=tuple(priors[name] for name in rows.class_names))


def _errors(fit: Fit, rule: DecisionRule, rows: LabelledRows) -> dict[str, Any]:
    return _counted(confusion_matrix(rows.labels, rule.decide(fit, rows.points), len(fit.priors)))


def _counted(confusion: Integers) -> dict[str, Any]:
    return {"errors": error_count(confusion), "confusion": confusion.tolist()}


def _plain(array: Floats) -> Any:
    """Nested lists for strict JSON, which has no infinity."""
    return np.where(np.isfinite(array), array, np.array(None)).tolist()

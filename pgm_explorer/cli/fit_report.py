"""The results of a study as the JSON of the `fit` command, which docs/commands.md describes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import capitalised, listed, typed_number
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.coding import MISSING
from pgm_explorer.models.evaluation.gaps import for_gaps
from pgm_explorer.models.evaluation.metrics import error_count
from pgm_explorer.models.fit import Components, Fit
from pgm_explorer.models.training import Training
from pgm_explorer.scene.pipeline.results import Assessments, Results
from pgm_explorer.scene.readouts.by_hand import exact_classes
from pgm_explorer.scene.readouts.estimates import numbers_seen
from pgm_explorer.tables.columns.categories import level_places, unseen_level_notes

Report = dict[str, Any]
_UNCOUNTED = {"errors": None, "confusion": None}  # given parameters have no training rows


def fit_report(
    results: Results,
    keys: Sequence[str],
    notes: Sequence[str],
    at: Sequence[str] | None = None,
    exact: bool = False,
) -> Report:
    """Describe these models. The report lists only the classes that have training or test rows."""
    design, training, rule = results.design, results.training, results.rule
    assert training is not None
    counts = training.statistics.counts
    if design.given:
        counts = np.zeros_like(counts)
    tested = np.zeros(len(counts), bool)
    for rows in design.labelled_rows(held_out=True):
        tested[rows.labels] = True
    classes = np.flatnonzero(training.statistics.counts + tested)
    point, point_notes = _point_at(results, training, at) if at else (None, [])
    report: Report = {
        "features": design.feature_names,
        "label": results.study.dataset.class_column,
        "rows": {"used": int(counts.sum()), "skipped": sum(design.left_out(held_out=False))},
        "classes": [design.class_names[k] for k in classes],
        "counts": counts[classes].tolist(),
        "notes": [*notes, *(training.coding.notes if any(design.levels) else ()), *point_notes],
        "models": {},
    }
    if len(rule.sides) == 2:
        report["positive"] = design.class_names[rule.sides[0]]
    if untrained := [design.class_names[k] for k in classes if k not in results.present]:
        report["notes"].append(
            f"No model can predict {listed(untrained)}, for lack of training rows."
        )

    def errors(confusion: Integers, total: int) -> Report:
        rejected = {"rejected": total - int(confusion.sum())} if rule.reject else {}
        shown = confusion[np.ix_(classes, classes)].tolist()
        return {"errors": error_count(confusion), "confusion": shown, **rejected}

    validation = _validation(results)
    for key in keys:
        if (fit := results.fit(key)) is None:
            noun = capitalised(MODELS[key].noun)
            report["notes"].append(f"{noun} is left out, since it cannot use given parameters.")
            continue
        model = report["models"][key] = _estimates(fit, training, classes, rule.sides)
        model["parameters"] = MODELS[key].parameters(training, results.study.options)
        model |= (
            errors(results.count_errors(key), int(counts.sum())) if counts.any() else _UNCOUNTED
        )
        model["notes"] = [note for note in fit.notes if note not in report["notes"]]
        model["notes"] += filter(None, [results.gap_note(key)])
        if tested.any():
            total = results.count_tested(key) if rule.reject else 0
            model["test"] = errors(results.count_errors(key, held_out=True), total)
        if key in validation:
            model["cv"] = errors(
                validation[key].confusion_at(rule), int(validation[key].confusion.sum())
            )
        if len(design.feature_names) == 1 and not any(design.levels):
            model["boundary"] = results.regions(key).thresholds.tolist()
        if exact:
            model["exact"] = _fractions(results, key, fit, training, classes)
        if point is not None:
            predictor, usable = for_gaps(fit, point)
            model["posterior"] = None
            for posteriors in predictor.posterior(point[usable])[:, classes].tolist():
                model["posterior"] = dict(zip(report["classes"], posteriors, strict=True))
    return report


def strict_json(array: Floats) -> Any:
    """Return nested lists with null for each infinity and NaN, which strict JSON lacks."""
    return np.where(np.isfinite(array), array, np.array(None)).tolist()


def _validation(results: Results) -> Assessments:
    if (test := results.study.split.test) not in ("folds", "loo"):
        return {}
    if not (assessments := results.assess(test)):
        raise InputError("Cross-validation needs at least two rows.")
    return assessments


def _estimates(fit: Fit, training: Training, classes: Integers, sides: Sequence[int]) -> Report:
    """Return the parameters. With categories, they are over the columns that the model uses."""
    report: Report = {"priors": fit.priors[classes], "means": None, "covariances": None}
    report |= {"components": None, "log_likelihoods": None}
    if not (fit.numeric and (seen := numbers_seen(fit, training))):
        return report
    # One feature is fitted in the plane, beside a column of zeros that is not reported.
    d, untrained = len(seen.feature_names), training.statistics.counts[classes] == 0
    if gaussians := fit.numeric.gaussians:
        # These stay arrays until they are printed, since lists of K·d² numbers take far more room.
        report["means"] = (gaussians.means + gaussians.remainders)[classes, :d]
        report["covariances"] = gaussians.covariances[classes, :d, :d]
        report["means"][untrained] = report["covariances"][untrained] = np.nan
    elif components := fit.numeric.components:
        report["components"] = [
            None if lacks_rows else _class_components(components, k, d)
            for k, lacks_rows in zip(classes, untrained, strict=True)
        ]
    if (totals := fit.numeric.log_likelihoods) is not None:
        report["log_likelihoods"] = np.where(untrained, np.nan, totals[classes])
    if weights := fit.numeric.weights:
        w, w0 = weights[0][:, :d], weights[1]
        report["w"], report["w0"] = w[classes], w0[classes]
        if len(sides) == 2:
            first, second = sides
            log_odds = {"w": w[first] - w[second], "w0": w0[first] - w0[second]}
            report["log_odds"] = {name: strict_json(value) for name, value in log_odds.items()}
    return report


def _class_components(components: Components, k: int, d: int) -> Report:
    members = components.labels == k
    return {
        "weights": components.weights[members],
        "means": components.means[members, :d],
        "covariances": components.covariances[members, :d, :d],
    }


def _fractions(
    results: Results, key: str, fit: Fit, training: Training, classes: Integers
) -> Report:
    """Return the exact estimates before any repair, with None for those that the model lacks."""
    seen, options = numbers_seen(fit, training), results.study.options
    exact = exact_classes(results.study, seen or training)
    covariances = MODELS[key].exact_covariances(exact, options) if seen else None
    parts = {
        "priors": exact.priors,
        "means": None if covariances is None else exact.means,
        "covariances": covariances,
    }
    return {
        name: None if values is None else values[classes].astype(str).tolist()
        for name, values in parts.items()
    }


def _point_at(
    results: Results, training: Training, values: Sequence[str]
) -> tuple[Floats, list[str]]:
    """Return the point that `--at` gives, and notes on it."""
    names = training.feature_names
    if len(values) != len(names):
        raise InputError(
            f"--at needs a value for each of {listed(names, 12)}, but got {len(values)}."
        )
    point, notes = np.zeros((1, training.statistics.means.shape[1])), []
    for j, (value, name) in enumerate(zip(values, names, strict=True)):
        if j in training.level_counts:
            level = MISSING if value == "?" else value
            point[0, j] = code = level_places(training.levels[j], [level])[0]
            if code < 0 or not training.level_counts[j][:, code].any():
                notes += unseen_level_notes(name, [level])
        elif value == "?":
            point[0, j] = _missing_number(results, j)
        elif (number := typed_number(value)) is None:
            raise InputError(f"--at needs a number for {name}, not {value}.")
        else:
            point[0, j] = number
    return point, notes


def _missing_number(results: Results, feature: int) -> float:
    design, missing = results.design, results.study.missing
    if design.tests_gaps:
        return np.nan
    if missing == "median" and design.given:
        raise InputError("Given parameters have no rows, and so no median. Use --missing marginal.")
    if missing == "median" and design.features.kind in (None, "best"):
        return design.unfilled.median(design.features.inputs[feature])
    raise InputError(
        f"--at needs a number for {design.feature_names[feature]}. To leave one out with ?, "
        "fit plain columns with --missing median or --missing marginal."
    )

"""The numbers from which a web page refits its panes."""

from functools import cmp_to_key
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.export.live import live_models
from pgm_explorer.figures.panes.layers.line import display_origin
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.statistics import ClassStatistics
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.points import Rows

Json = dict[str, Any]


def table_data(analysis: Analysis, rows: Rows) -> Json:
    """Describe the rows that the page holds. The other training rows go only as statistics."""
    unseen = _unseen_statistics(analysis, rows.ids[rows.trained_on])
    return {
        "x": _numbers(rows.values[:, 0].tolist()),
        "y": _numbers(rows.values[:, 1].tolist()),
        "labels": rows.labels.tolist(),
        "heldOut": np.flatnonzero(rows.held_out).tolist(),
        "unseen": [_class_data(unseen, k) for k in range(len(unseen.counts))],
    }


def study_data(analysis: Analysis) -> Json:
    scene, rule = analysis.scene, analysis.rule

    def order(first: int, second: int) -> int:
        # Deleting points can leave any two classes, and the threshold then applies to them.
        sides = scene.decision.rule(scene.class_names, sorted((first, second))).sides
        return -1 if sides[0] == first else 1

    return {
        "sameUnits": analysis.training.same_units,
        "priors": scene.priors,
        "models": [_model_data(analysis, key) for key in live_models(analysis)],
        "threshold": rule.threshold,
        "reject": rule.reject,
        "positives": sorted(range(len(scene.classes)), key=cmp_to_key(order)),
        "origin": list(map(float, display_origin(analysis))),
        "grid": scene.grid,
    }


def parameter_counts(analysis: Analysis, key: str) -> list[int | None]:
    """Return the model's parameter count for each number of classes, if it has a single one."""
    scene = analysis.scene
    totals = (MODELS[key].counts(n, 2, scene.options).total for n in range(len(scene.classes) + 1))
    return [total.number if total.most is None else None for total in totals]


def _model_data(analysis: Analysis, key: str) -> Json:
    model, options, confusion = MODELS[key], analysis.scene.options, analysis.confusion(key)
    return {
        "key": key,
        "name": model.name,
        "blend": model.blend(options),
        "unbiased": options.unbiased,
        "standardise": options.standardise,
        "parameters": parameter_counts(analysis, key),
        "score": [0, 0] if confusion is None else [int(confusion.trace()), int(confusion.sum())],
    }


def _unseen_statistics(analysis: Analysis, seen: Integers) -> ClassStatistics:
    n_classes = len(analysis.scene.classes)
    parts = [ClassStatistics.empty(n_classes, 2)]
    if len(seen) < analysis.counts.sum():
        for block in analysis.plotted.design.labelled_rows(False, analysis.progress):
            rows = block[~np.isin(block.ids, seen)]
            parts.append(ClassStatistics.of(rows.values, rows.labels, n_classes))
    return ClassStatistics.merged(parts)


def _class_data(statistics: ClassStatistics, k: int) -> Json | None:
    if not statistics.counts[k]:
        return None
    return {
        "count": int(statistics.counts[k]),
        "mean": statistics.means[k].tolist(),
        "remainder": statistics.remainders[k].tolist(),
        "root": statistics.roots[k].tolist(),
        "low": statistics.lows[k].tolist(),
        "high": statistics.highs[k].tolist(),
    }


def _numbers(values: list[float]) -> list[float]:
    """Write whole numbers without a decimal point, which shortens many tables by a third."""
    return [int(value) if value.is_integer() and abs(value) < 1e15 else value for value in values]

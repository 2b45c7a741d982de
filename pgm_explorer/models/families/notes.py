"""Notes that tell a student what a fit ignored or repaired."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from weakref import WeakKeyDictionary

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import counted, isolated, listed, number
from pgm_explorer.models.training import Training

# A value is wild if it lies this many times farther out than the other values spread.
WILD = 1000
_NOTES_CACHE: WeakKeyDictionary[Training, list[str]] = WeakKeyDictionary()


def data_notes(training: Training) -> list[str]:
    """Return the notes about the points themselves, which apply to every model."""
    if training not in _NOTES_CACHE:
        _NOTES_CACHE[training] = ignored_feature_notes(training) + _wild_value_notes(training)
    return list(_NOTES_CACHE[training])


def _wild_value_notes(training: Training) -> list[str]:
    """Name the most extreme value of each feature, if it has inflated its class's variance."""
    statistics = training.statistics
    present = np.flatnonzero(statistics.counts >= 5)
    if len(present) < 2:
        return []
    counts, means = statistics.counts[present, None], statistics.means[present]
    deviations = np.hypot.reduce(statistics.roots[present], axis=1) / np.sqrt(counts)
    below, above = means - statistics.lows[present], statistics.highs[present] - means
    # One tail of the class must also be far longer than the other, because a class that is
    # merely wide has no wild value.
    long_tail, short_tail = np.maximum(below, above), np.minimum(below, above)
    typical = np.sort(deviations, axis=0)[(len(present) - 1) // 2]
    wild = (
        (long_tail > WILD * typical)
        & (typical > 0)
        & (long_tail > np.minimum(counts / 4, WILD) * short_tail)
    )
    notes = []
    for j in np.flatnonzero(wild.any(axis=0))[:3].tolist():
        i = np.argmax(long_tail[:, j] * wild[:, j])
        k = present[i]
        value = (statistics.highs if above[i, j] > below[i, j] else statistics.lows)[k, j]
        notes.append(
            f"Class {isolated(training.class_names[k])} has a wild value of "
            f"{isolated(training.feature_names[j])}: "
            f"{number(value)}. Check it, because one such value can move a whole fit."
        )
    return notes


def ignored_feature_notes(training: Training) -> list[str]:
    ignored = list(compress(training.feature_names, training.scales == 0))
    n_points = training.statistics.counts.sum()
    if not ignored or not n_points:
        return []
    if len(ignored) == len(training.feature_names):
        cause = "There is only one point" if n_points == 1 else "All points are in the same place"
        return [f"{cause}, so there is no spread to fit and the posterior is the prior."]
    if len(ignored) == 1:
        return [f"Feature {ignored[0]} has the same value in every row, so it is ignored."]
    return [f"Features {listed(ignored)} have the same value in every row, so they are ignored."]


def repair_notes(training: Training, flat: Integers, shared: bool, diagonal: bool) -> list[str]:
    """Return one note for each kind of singular covariance, naming the classes that have it."""
    counts, d = training.statistics.counts, int(np.count_nonzero(training.scales))
    if shared:
        return [_shared_note(counts, d, diagonal)] if flat.any() else []
    names_by_fault = defaultdict(list)
    for k in np.flatnonzero((flat > 0) & (counts > 0)).tolist():
        fault = _class_fault(int(counts[k]), int(flat[k]), d, diagonal)
        names_by_fault[fault].append(training.class_names[k])
    return [f"{class_subject(names)} {fault}." for fault, names in names_by_fault.items()]


def class_subject(names: Sequence[str]) -> str:
    """Name some classes as the subject of a singular verb."""
    return f"{'Class' if len(names) == 1 else 'Each of the classes'} {listed(names)}"


def _class_fault(count: int, n_flat: int, d: int, diagonal: bool) -> str:
    singular = "so its covariance is singular"
    if count == 1:
        return f"has 1 point, {singular}; add more points to give it a shape"
    if n_flat == d:
        return f"has all its points in one place, {singular}; spread them out"
    if diagonal:
        return "does not vary along an axis, so that variance is 0; add a point that differs there"
    if d == 2:
        if count == 2:
            return f"has 2 points, {singular}; add a third point off their line"
        return f"has all its points on one line, {singular}; add a point off that line"
    if count <= d:
        return f"has {count} points, {singular}; {d} features need at least {d + 1}"
    return f"has a feature that is constant or follows from the others, {singular}"


def _shared_note(counts: Integers, d: int, diagonal: bool) -> str:
    needed = np.count_nonzero(counts) + (1 if diagonal else d)
    if counts.sum() < needed:
        return (
            f"With {counted(int(counts.sum()), 'point')} the shared covariance is singular; "
            f"it needs at least {needed}."
        )
    return (
        "In one direction no class has any spread, so the shared covariance is singular; "
        "add a point that differs from its class in that direction."
    )

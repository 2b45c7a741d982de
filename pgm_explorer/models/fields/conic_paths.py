"""Decision boundaries, solved from the quadratic scores. docs/maths.md describes the method."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.models.fields.arcs import Arcs
from pgm_explorer.models.fields.culling import ClassCulling
from pgm_explorer.models.fields.field import Resolution
from pgm_explorer.models.fields.polylines import Polylines, worth_keeping

_MANY_CLASSES = 7  # from here on, ruling classes out first is quicker
_REFINEMENT = np.linspace(0, 1, 17)
_NEVER = np.array([0, 0, 0, 0, 0, -1e300])  # the score of a class that cannot occur

Leads = Callable[[Integers, Floats], Floats]  # from arcs and places along them: see `_leads`


def conic_paths(scores: Floats, resolution: Resolution) -> list[Polylines]:
    """Trace where the two best classes tie, for each model of (models, K, 6) coefficients.

    The scores of classes that cannot occur are overwritten.
    """
    width, height, step, thinned = resolution
    possible = np.asarray(np.isfinite(scores).all(axis=2))
    scores[~possible] = _NEVER
    first, second = class_pairs(scores.shape[1])
    wanted = possible[:, first] & possible[:, second]
    culling = ClassCulling(scores) if scores.shape[1] >= _MANY_CLASSES else None
    if culling:
        wanted &= culling.neighbours()[:, first, second]
    model, pair = wanted.nonzero()
    first, second = first[pair], second[pair]
    arcs = Arcs(scores[model, first] - scores[model, second], width, height)
    model, first, second = model[arcs.conic], first[arcs.conic], second[arcs.conic]

    def leads(arc: Integers, along: Floats) -> Floats:
        return _leads(scores, arcs.points(arc, along), model[arc], first[arc], second[arc])

    arc, along = arcs.samples(step)
    path = arc
    if scores.shape[1] > 2 and len(arc):
        if culling:
            near = culling.both(arcs.points(arc, along), model[arc], first[arc], second[arc])
            # A sample more at each end, so that a stretch can be cut between two of them.
            near[1:-1] |= near[2:] | near[:-2]
            near[[0, -1]] = True
            arc, along = arc[near], along[near]
        arc, along, path = _cut_by_third_classes(leads, *_with_slivers(leads, arc, along))
    if not len(arc):
        return [Polylines.of([])] * len(scores)
    local = arcs.points(arc, along)
    starts = (path[1:] != path[:-1]).nonzero()[0] + 1
    x, y = local[0] * (width / 2), local[1] * (height / 2)
    kept = worth_keeping(x, y, starts) if thinned else np.arange(len(arc))
    vertices = local.T[kept]
    return _by_model(vertices, path[kept], model[arc[kept]], len(scores))


def _by_model(vertices: Floats, path: Integers, model: Integers, count: int) -> list[Polylines]:
    """Group vertices by their ascending path and model indices, dropping one-vertex paths."""
    long = np.bincount(path)[path] > 1
    vertices, path, model = vertices[long], path[long], model[long]
    edges = np.concatenate([[0], (path[1:] != path[:-1]).nonzero()[0] + 1, [len(path)]])
    firsts = edges.searchsorted(model.searchsorted(np.arange(count + 1))).tolist()
    spans = (edges[first : last + 1] for first, last in pairwise(firsts))
    return [Polylines(vertices[span[0] : span[-1]], (span - span[0]).tolist()) for span in spans]


@cache
def class_pairs(n_classes: int) -> tuple[Integers, ...]:
    return np.triu_indices(n_classes, 1)


def _leads(
    scores: Floats, points: Floats, model: Integers, first: Integers, second: Integers
) -> Floats:
    """Return by how much each point's two classes beat all the others. `model` ascends."""
    basis, count = np.empty((6, len(model))), len(model)
    basis[:2], basis[2], basis[3:5], basis[5] = points * points[0], points[1] ** 2, points, 1
    values = np.empty((scores.shape[1], count))
    edges = model.searchsorted(np.arange(len(scores) + 1)).tolist()
    # Larger products would wake BLAS's threads, which then spin between frames.
    batch = 30_000 // len(values)
    for model_scores, (start, stop) in zip(scores, pairwise(edges), strict=True):
        for left in range(start, stop, batch):
            piece = slice(left, min(left + batch, stop))
            values[:, piece] = model_scores @ basis[:, piece]
    flat, column = values.ravel(), np.arange(count)
    first, second = first * count + column, second * count + column
    tied = np.maximum(flat[first], flat[second])
    flat[first] = flat[second] = -np.inf
    return tied - values.max(axis=0)


def _with_slivers(leads: Leads, arc: Integers, along: Floats) -> tuple[Integers, Floats, Flags]:
    """Add samples wherever a pair may lead between two of them, and mark where it leads."""
    lead = leads(arc, along)
    same_arc = arc[1:] == arc[:-1]
    rise = np.zeros(len(arc) + 1)
    rise[1:-1] = np.abs(lead[1:] - lead[:-1]) * same_arc
    nearest = np.maximum(lead[1:], lead[:-1])
    reach = np.maximum(np.maximum(rise[:-2], rise[2:]), rise[1:-1])
    rising_into = np.concatenate([[True], (lead[1:-1] > lead[:-2]) | ~same_arc[:-1]])
    falling_after = np.concatenate([(lead[2:] < lead[1:-1]) | ~same_arc[1:], [True]])
    (gaps,) = (
        same_arc & (nearest < 0) & (nearest + reach > 0) & rising_into & falling_after
    ).nonzero()
    if not len(gaps):
        return arc, along, lead >= 0
    shares = _REFINEMENT[2:-1:2]
    extra = (along[gaps, None] + (along[gaps + 1] - along[gaps])[:, None] * shares).ravel()
    after = gaps.repeat(len(shares))
    lead = np.insert(lead, after + 1, leads(arc[after], extra))
    return np.insert(arc, after + 1, arc[after]), np.insert(along, after + 1, extra), lead >= 0


def _cut_by_third_classes(
    leads: Leads, arc: Integers, along: Floats, leading: Flags
) -> tuple[Integers, Floats, Integers]:
    """Keep the samples where the pair leads, add the ends of those runs, and number the runs."""
    new_arc = arc[1:] != arc[:-1]
    (before,) = ((leading[1:] != leading[:-1]) & ~new_arc).nonzero()
    cuts = along[before]
    if len(before):
        fine = cuts[:, None] + (along[before + 1] - cuts)[:, None] * _REFINEMENT
        lead = leads(arc[before].repeat(len(_REFINEMENT)), fine.ravel()).reshape(fine.shape)
        ahead = lead >= 0
        row, column = np.arange(len(fine)), (ahead[:, 1:] != ahead[:, :-1]).argmax(axis=1)
        low, high = np.abs(lead[row, column]), np.abs(lead[row, column + 1])
        cuts = fine[row, column] + low / (low + high + 1e-300) * (fine[:, 1] - fine[:, 0])
    path = np.zeros(len(arc), int)
    path[1:] = (new_arc | (leading[1:] & ~leading[:-1])).cumsum()
    (kept,) = leading.nonzero()
    order = np.concatenate([kept, before + 0.5]).argsort(kind="stable")
    beside = np.concatenate([kept, before + ~leading[before]])[order]
    return arc[beside], np.concatenate([along[kept], cuts])[order], path[beside]

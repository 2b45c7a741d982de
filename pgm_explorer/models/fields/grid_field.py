"""The field of any scores: the chosen class is found on a grid, and its changes by bisection.

Only the winner at each place is used, never a slope, so scores may jump or be -inf.
A region that is thinner than a cell can be missed.
"""

import math
from collections.abc import Callable, Sequence
from typing import Self

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.models.fields.field import Crossings, Field, Patch, Resolution, largest_score
from pgm_explorer.models.fields.polylines import Polylines, worth_keeping

_WIDEST_CELL = 10.0  # in pixels
_MAX_CELLS = 400  # along each side
# Contouring a region's 0/1 mask at this level puts each vertex nearest to its outer node.
_LEVEL = 0.25
_COARSE_HALVINGS, _FINE_HALVINGS = 8, 44
_JUNCTION_ZOOMS = 4
# A step wider than the widest cell asks for a draft, whose vertices are good to about a pixel.
_DRAFT_CELL, _DRAFT_HALVINGS, _DRAFT_ZOOMS = 18.0, 3, 1
_QUARTERS = np.linspace(0, 1, 5)
_LINE_SAMPLES = 4001
_MAX_REACH = 1e4  # along an endless line, in units of u
_RADII = np.linspace(-6, 6, 120)  # in standard deviations: the mass beyond is below 1e-7


class GridField(Field):
    slow = True

    def __init__(
        self,
        scores: Callable[[Floats], Floats],
        patch: Patch,
        possible: Flags,
        bias: Floats | float = 0.0,
        jumps: Floats | None = None,
    ) -> None:
        """Wrap `scores`, which takes (n, d) points to (n, K) scores.

        Give `jumps` if the scores are constant on v = 0 except at those ascending values of u.
        """
        super().__init__(possible, bias)
        self._scores, self._patch, self._jumps = scores, patch, jumps

    def scores(self, u: Floats, v: Floats, baseline: float | None = None) -> Floats:
        scores = self._relative(_nodes(u, v), baseline, np.dtype(np.float32))
        return np.ascontiguousarray(scores.reshape(-1, len(v), len(u)).swapaxes(0, 1))

    def scores_at(self, places: Floats, baseline: float | None = None) -> Floats:
        return self._relative(places, baseline, places.dtype)

    def winners(self, u: Floats, v: Floats) -> Integers:
        return self._winners_at(_nodes(u, v)).reshape(len(v), len(u))

    def crossings(self, reach: float = 1.0) -> Crossings:
        if self._jumps is not None:
            return self._crossings_among(self._jumps[np.abs(self._jumps) < reach], reach)
        # The samples are closest near the centre, where the classes lie.
        end = math.asinh(min(reach, _MAX_REACH))
        places = _nodes(np.sinh(np.linspace(-end, end, _LINE_SAMPLES)), np.zeros(1))
        winners = self._winners_at(places)
        (before,) = (winners[1:] != winners[:-1]).nonzero()
        starts, stops = places[before], places[before + 1]
        labels, last_labels = winners[before], winners[before + 1]
        cuts, entered = [starts[:0, 0]], [winners[:0]]
        # Other classes may win between two samples, so search on until the second one's does.
        for _ in self.classes:
            if not len(starts):
                break
            starts = self._bisected(starts, stops, labels, _FINE_HALVINGS)[1]
            labels = self._winners_at(starts)
            cuts.append(starts[:, 0])
            entered.append(labels)
            more = labels != last_labels
            starts, stops, labels, last_labels = (
                part[more] for part in (starts, stops, labels, last_labels)
            )
        order = np.concatenate(cuts).argsort(kind="stable")
        winners = np.append(winners[0], np.concatenate(entered)[order])
        return Crossings(np.concatenate(cuts)[order], winners)

    def _crossings_among(self, jumps: Floats, reach: float) -> Crossings:
        end = min(reach, np.abs(jumps).max(initial=0) + 1)
        edges = np.concatenate([[-end], jumps, [end]])
        winners = self._winners_at(_nodes((edges[1:] + edges[:-1]) / 2, np.zeros(1)))
        changes = winners[1:] != winners[:-1]
        return Crossings(jumps[changes], winners[np.append(True, changes)])

    @classmethod
    def _boundaries(cls, fields: Sequence[Self], resolution: Resolution) -> list[Polylines]:
        return [field._trace(resolution) for field in fields]

    @classmethod
    def _lost_masses(
        cls, fields: Sequence[Self], labels: Sequence[int], tolerance: float
    ) -> list[float]:
        n_lines = int(np.clip(tolerance**-0.4, 64, 512))
        return [field._lost_mass(k, n_lines) for field, k in zip(fields, labels, strict=True)]

    def _class_scores(self, places: Floats) -> Floats:
        """Return (classes, n) scores. With a row for each class, reductions are quick."""
        return self._scores(self._patch.points(places)).T[self.classes]

    def _relative(self, places: Floats, baseline: float | None, dtype: np.dtype) -> Floats:
        scores, largest = self._class_scores(places), largest_score(dtype)
        with np.errstate(invalid="ignore"):  # every class may be ruled out at a place
            scores = scores - (scores.max(axis=0) if baseline is None else baseline)
        return np.fmin(np.fmax(scores, -largest), largest).astype(dtype)

    def _winners_at(self, places: Floats) -> Integers:
        if not len(places):
            return self.classes[:0]
        biased = self._class_scores(places) + self._bias[self.classes, None]
        return self.classes[biased.argmax(axis=0)]

    def _bisected(
        self, inside: Floats, outside: Floats, labels: Integers | int, halvings: int
    ) -> tuple[Floats, Floats]:
        """Narrow each pair of places, of which the first is won by its label and the second not."""
        for _ in range(halvings):
            middles = (inside + outside) / 2
            won = (self._winners_at(middles) == labels)[:, None]
            inside, outside = np.where(won, middles, inside), np.where(won, outside, middles)
        return inside, outside

    def _borders(
        self,
        inside: Floats,
        outside: Floats,
        labels: Integers | int,
        halvings: int = _COARSE_HALVINGS,
    ) -> Floats:
        """Find where each label stops winning, closely enough for a picture or an integral."""
        inside, outside = self._bisected(inside, outside, labels, halvings)
        return (inside + outside) / 2

    def _trace(self, resolution: Resolution) -> Polylines:
        width, height, step, thinned = resolution
        sides = np.array([width, height])
        cell_size, halvings, zooms = min(2 * step, _WIDEST_CELL), _COARSE_HALVINGS, _JUNCTION_ZOOMS
        if step > _WIDEST_CELL:
            cell_size, halvings, zooms = _DRAFT_CELL, _DRAFT_HALVINGS, _DRAFT_ZOOMS
        counts = np.ceil(sides / cell_size).clip(2, _MAX_CELLS).astype(int)
        cell = 2 / counts
        winners = self.winners(*(np.linspace(-1, 1, count + 1) for count in counts))
        outlines = _outlines(winners)
        if not outlines:
            return Polylines.of([])

        # Each vertex lies on a side of a cell, between a node of its region and one of a rival's.
        outer = outlines.vertices.round()
        inner = (outer + (outlines.vertices - outer) / _LEVEL).round()
        owners, rivals = (winners[tuple(nodes.astype(int).T[::-1])] for nodes in (inner, outer))
        wanted = owners < rivals  # so that a border is drawn from one side only
        vertices = outlines.vertices * cell - 1
        vertices[wanted] = self._borders(
            inner[wanted] * cell - 1, outer[wanted] * cell - 1, owners[wanted], halvings
        )

        # Where the rival changes, three regions meet in the cell that the outline crosses.
        after = np.setdiff1d((rivals[1:] != rivals[:-1]).nonzero()[0] + 1, outlines.edges)
        corners = np.floor((outlines.vertices[after - 1] + outlines.vertices[after]) / 2)
        vertices = np.insert(
            vertices, after, self._junctions(corners * cell - 1, cell, zooms), axis=0
        )
        edges = (outlines.edges + after.searchsorted(outlines.edges)).tolist()
        paths = Polylines(vertices, edges).where(np.insert(wanted, after, True))
        if not thinned:
            return paths
        x, y = (paths.vertices * sides / 2).T
        kept = worth_keeping(x, y, np.array(paths.edges[1:-1], int))
        return Polylines(paths.vertices[kept], kept.searchsorted(paths.edges).tolist())

    def _junctions(self, corners: Floats, size: Floats, zooms: int) -> Floats:
        """Find where regions meet in each cell, by zooming in on the part with the most classes."""
        offsets, n_parts = _nodes(_QUARTERS, _QUARTERS), len(_QUARTERS) - 1
        for _ in range(zooms if len(corners) else 0):
            places = (corners[:, None] + offsets * size).reshape(-1, 2)
            nodes = self._winners_at(places).reshape(len(corners), n_parts + 1, n_parts + 1)
            parts = [nodes[:, :-1, :-1], nodes[:, :-1, 1:], nodes[:, 1:, :-1], nodes[:, 1:, 1:]]
            variety = np.count_nonzero(np.diff(np.sort(parts, axis=0), axis=0), axis=0)
            row, column = np.divmod(variety.reshape(len(corners), -1).argmax(axis=1), n_parts)
            size = size / n_parts
            corners = corners + np.column_stack([column, row]) * size
        return corners + size / 2

    def _lost_mass(self, label: int, n_lines: int) -> float:
        """Average the mass that is lost along evenly turned lines through the centre."""
        angles = (np.arange(n_lines) + 0.5) * (np.pi / n_lines)
        directions = np.column_stack([np.cos(angles), np.sin(angles)])
        places = directions[:, None] * _RADII[:, None]
        lost = (self._winners_at(places.reshape(-1, 2)) != label).reshape(n_lines, -1)
        line, before = (lost[:, 1:] != lost[:, :-1]).nonzero()
        leaving = lost[line, before + 1]
        cuts = self._borders(places[line, before + ~leaving], places[line, before + leaving], label)
        # Out of a total of 2 on each line, this much lies beyond each cut.
        radii = (cuts * directions[line]).sum(axis=1)
        beyond = 1 - np.copysign(np.expm1(radii * radii / -2), radii)
        return float(2 * lost[:, 0].sum() + np.where(leaving, beyond, -beyond).sum()) / 2 / n_lines


def _nodes(u: Floats, v: Floats) -> Floats:
    """Return the places of a raster, row by row."""
    return np.column_stack([np.tile(u, len(v)), v.repeat(len(u))])


def _outlines(winners: Integers) -> Polylines:
    """Outline the region of every class but the last, in (column, row) indices of the raster."""
    from contourpy import contour_generator  # imported late, since most models never need it

    return Polylines.of(
        [
            np.asarray(line)
            for label in np.unique(winners)[:-1]
            for line in contour_generator(z=winners == label, line_type="Separate").lines(_LEVEL)
        ]
    )

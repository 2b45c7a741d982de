"""What the rest of the program takes for granted about a scene.

The reader checks it so that no file can crash the window, and the writer so that it never replaces
a good file with one that will not open.
"""

import re
from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.limits import MAX_CLASSES, MAX_LEVELS, MAX_MAGNITUDE
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.options import OPTIONS
from pgm_explorer.scene.annotations import MOST_ANNOTATIONS
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.classes import MARKERS, ClassInfo
from pgm_explorer.scene.data.points import UNLABELLED, Points
from pgm_explorer.scene.scenefile.archive import Fault
from pgm_explorer.scene.scenefile.migrations import Grouping
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds

_WORKSPACES = ("points", "words")
_MOST_COLUMNS = 100_000  # a script may show wider arrays than a table can hold
_MOST_ELLIPSES = 20
# Dragging a class, or zooming out, can go somewhat beyond the largest number that a table may hold.
_LARGEST = 100 * MAX_MAGNITUDE


def check(scene: Scene) -> None:
    """Raise a `Fault` that names the first thing wrong with the scene."""
    width = scene.points.width
    _require(1 <= width <= _MOST_COLUMNS, f"the points need 1 to {_MOST_COLUMNS:,} columns")
    _require(len(scene.dataset.variables) == width, "the points and the variables differ in number")
    _check_classes(scene.classes)
    _check_points(scene.points, len(scene.classes))
    for variable in scene.dataset.variables:
        if variable.classes:
            _check_looks(variable.classes)
    _check_axes(scene.axes, scene.points)
    _check_categories(scene)
    _check_view(scene.view.bounds)
    _check_settings(scene)


def _check_looks(classes: Sequence[ClassInfo]) -> None:
    _require(1 <= len(classes) <= MAX_CLASSES, f"a scene holds 1 to {MAX_CLASSES} classes")
    _require(len({info.name for info in classes}) == len(classes), "two classes share a name")
    for info in classes:
        _require(re.fullmatch("#[0-9a-fA-F]{6}", info.colour), "a colour is not written #rrggbb")
        _require(info.marker in MARKERS, f"there is no marker {info.marker[:40]!r}")


def _check_classes(classes: Sequence[ClassInfo]) -> None:
    _check_looks(classes)
    if priors := [info.prior for info in classes if info.prior is not None]:
        _require(len(priors) == len(classes), "only some of the classes have priors")
        _require(
            min(priors) >= 0 and abs(sum(priors) - 1) <= 0.005 * len(priors),
            "the priors are not shares that sum to 1",
        )


def _check_points(points: Points, n_classes: int) -> None:
    _require(_in_range(points.shifts) and not np.isnan(points.shifts).any(), "a shift is too large")
    last = -1
    for block in points.blocks:
        ids = block.ids
        _require(ids[0] > last and (ids[1:] > ids[:-1]).all(), "the point ids do not ascend from 0")
        last = ids[-1]
        _check_labels(block.labels, n_classes)
        _require(_in_range(block.values), "a coordinate is infinite or too large")
    _require(last < points.next_id < 2**53, "points.next_id is out of range")


def _check_labels(labels: Integers, n_classes: int) -> None:
    valid = (labels >= UNLABELLED) & (labels < n_classes)
    _require(valid.all(), "a point belongs to a class that does not exist")


def _check_categories(scene: Scene) -> None:
    for j, variable in enumerate(scene.dataset.variables):
        if count := len(variable.levels):
            _require(count <= MAX_LEVELS + 1, f"a category has at most {MAX_LEVELS} levels")
            _require(not scene.points.shifts[:, j].any(), "a category is shifted")
            for codes in (block.values[:, j] for block in scene.points.blocks):
                valid = np.isin(codes, range(count)) | np.isnan(codes)
                _require(valid.all(), "a point has a level that does not exist")
    not_a_number = scene.dataset.variables[scene.axes.x].levels or scene.axes.kind
    _require(not (scene.axes.one_feature and not_a_number), "the only feature is not a number")
    _require(not (scene.axes.best and scene.plane.has_categories), "the best pair has a category")


def _check_axes(axes: Axes, points: Points) -> None:
    projection = axes.projection
    columns = (axes.x, axes.y, *(projection.columns if projection else ()))
    _require(all(0 <= j < points.width for j in columns), "an axis is a column that does not exist")
    if projection is None:
        return
    sizes = {len(part) for part in (projection.columns, projection.centre, *projection.directions)}
    _require(len(sizes) == 1 and 0 not in sizes, "the projection's lists differ in length")
    with np.errstate(over="ignore", invalid="ignore"):
        for values in (points.shifts, *(block.values for block in points.blocks)):
            _require(_in_range(axes.coordinates(values)), "the projection's numbers are too large")


def _check_view(view: Bounds) -> None:
    _require(_in_range(np.array(view)), "the view is too large")
    drawable = Bounds.about(view.centre, view.radius)
    _require((view.radius >= drawable.radius / 4).all(), "the view is empty or too narrow")


def _check_settings(scene: Scene) -> None:
    for key in scene.models:
        _require(key in MODELS, f"there is no model {key[:40]!r}")
    _require(len(set(scene.models)) == len(scene.models), "a model is listed twice")
    _require(scene.view.selected in scene.models, "the selected model is not among the models")
    _require(
        scene.view.workspace in _WORKSPACES, f"there is no workspace {scene.view.workspace[:40]!r}"
    )
    for name, option in OPTIONS.items():
        _require(option.allows(getattr(scene.options, name)), f"the {name} is out of range")
    chosen = all(0 <= j < scene.points.width for j in scene.study.columns)
    _require(chosen, "a chosen column does not exist")
    _require(scene.grid == 0 or 1e-150 < scene.grid < MAX_MAGNITUDE, "the grid is out of range")
    _require(0 <= scene.perspective.whitening <= 1, "the whitening is not between 0 and 1")
    _require(0 < scene.perspective.tilt <= 90, "the tilt is out of range")
    _require(len(scene.annotations) <= MOST_ANNOTATIONS, "the picture has too many notes")
    places = np.array([(note.at, note.offset) for note in scene.annotations])
    _require(_in_range(places), "a note lies too far away")
    _require(_in_range(np.array(scene.em.start)), "the start of EM lies too far away")
    masses = scene.layers.masses
    _require(len(masses) <= _MOST_ELLIPSES, f"a class has at most {_MOST_ELLIPSES} ellipses")
    _require(all(0 < mass < 1 for mass in masses), "an ellipse's mass is not between 0 and 1")


def _in_range(values: Floats) -> bool:
    """Return whether no value is too large. NaN, which stands for a missing value, passes."""
    return not (np.abs(values) > _LARGEST).any()


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise Fault(fault)


def check_grouping(grouping: Grouping) -> None:
    _check_classes(grouping.classes)
    _check_labels(grouping.labels, len(grouping.classes))

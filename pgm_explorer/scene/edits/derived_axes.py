"""Edits that choose the axes of a wide table. Each gives the new scene and a message."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, listed, percent
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.models import projections
from pgm_explorer.models.projections import Spread
from pgm_explorer.scene.data.axes import Axes, Projection, ProjectionKind
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.data.points import Points, Rows
from pgm_explorer.scene.edits.view import set_axes
from pgm_explorer.scene.pipeline.plane import NEEDS_NUMBERS
from pgm_explorer.scene.state import Scene

_FISHER = "Fisher axis"


def best_pair(scene: Scene, progress: Progress = unwatched) -> tuple[Scene, str]:
    sample, columns = _sample(scene, part(progress, 0, 0.1)), scene.dataset.numeric_columns
    points = sample.values.take(columns, axis=1)
    x, y = projections.best_pair(points, sample.labels, part(progress, 0.1, 1))
    scene = set_axes(scene, Axes(columns[x], columns[y], best=True))
    return scene, (
        f"Of {len(columns):,} columns, {listed(scene.plane.names)} "
        "separate the classes best, judged by QDA's accuracy."
    )


def principal_components(scene: Scene, progress: Progress = unwatched) -> tuple[Scene, str]:
    columns, spread, omissions = _spread(scene, progress)
    directions, shares = projections.principal_components(spread)
    names = [f"PC {j} ({percent(share)})" for j, share in enumerate(shares, 1)]
    return _projected(scene, "pca", names, columns, spread, directions), (
        f"These two components hold {percent(shares.sum())} of the variance of {len(columns):,} "
        f"standardised columns. They ignore the classes.{omissions}"
    )


def fisher_axes(scene: Scene, progress: Progress = unwatched) -> tuple[Scene, str]:
    columns, spread, omissions = _spread(scene, progress)
    directions, shares = projections.fisher_axes(spread)
    if len(shares) == 1:
        names = [_FISHER, "remaining spread"]
        message = (
            "The class means lie on one line, so there is one Fisher axis; y adds no separation."
        )
    else:
        names = [f"{_FISHER} {j} ({percent(share)})" for j, share in enumerate(shares, 1)]
        message = (
            f"These two axes hold {percent(shares.sum())} of the separation between the class "
            f"means in {len(columns):,} columns."
        )
    if spread.count < len(columns) + len(spread.between):
        message += " With so few rows for so many columns, any classes would look separate."
    return _projected(scene, "fisher", names, columns, spread, directions), message + omissions


def rederived(scene: Scene, progress: Progress = unwatched) -> Scene:
    """Choose data-driven axes again, after the training points or their classes have changed.

    If they can no longer be found, plot two plain columns.
    """
    if scene.axes.kind is None:
        return scene
    derive = {"best": best_pair, "fisher": fisher_axes, "pca": principal_components}
    with suppress(InputError):
        return derive[scene.axes.kind](scene, progress)[0]
    return set_axes(scene, Axes(scene.axes.x, scene.axes.y))


def copy_to_canvas(scene: Scene, progress: Progress = unwatched) -> tuple[Scene, str]:
    """Replace the table by the plotted coordinates, so that the points can be edited."""
    if scene.plane.has_categories:
        raise InputError(NEEDS_NUMBERS)
    dataset = scene.dataset
    # The shares in the names would be wrong after the first edit.
    names = [name.partition(" (")[0] or "x₂" for name in scene.plane.names]
    # The columns that could give the classes stay, but not as features.
    kept = [j for j, v in enumerate(dataset.variables) if v.can_be_class and v.name not in names]
    rows = scene.study.points.plane(scene.axes, progress)
    values = np.column_stack([rows.values, scene.points.take(rows.ids).values[:, kept]])
    others = (replace(dataset.variables[j], identifier=True, formula="") for j in kept)
    variables = (*map(Variable, names), *others)
    canvas = (
        scene.with_split(test_where="")
        .with_data(
            class_formula="",
            row_filter="",
            points=Points.from_rows(replace(rows, values=values), scene.points.next_id),
            variables=variables,
            texts=tuple(dataset.free_texts.values()),
            is_canvas=True,
        )
        .with_study(axes=Axes(one_feature=scene.axes.one_feature), columns=(), assess_chosen=False)
    )
    message = "The points can now be edited. Undo brings the other columns back."
    if scene.axes.kind == "fisher":
        message += " Cross-validation will be optimistic, as these axes used every row's class."
    return canvas, message


def _sample(scene: Scene, progress: Progress) -> Rows:
    """Return the training rows, or a repeatable sample if there are many."""
    rng, points = np.random.default_rng(0), scene.study.points
    share = projections.PAIR_SEARCH_ROWS / max(points.kept_count, 1)
    parts = [c[c.trained_on & (rng.random(len(c)) < share)] for c in points.chunks(progress)]
    sample = Rows.joined(parts, scene.points.width)
    if not len(sample):
        raise InputError("Finding axes needs points that have a class.")
    return sample


def _spread(scene: Scene, progress: Progress) -> tuple[list[int], Spread, str]:
    """Return the columns to combine, their spread, and sentences on what was left out."""
    values = _sample(scene, part(progress, 0, 0.1)).values
    # A row shows only if it has every column, so one sparse column would hide most of the table.
    full = np.isnan(values).mean(axis=0) <= 0.5
    columns = [j for j in scene.dataset.numeric_columns if full[j]]
    if len(columns) < 2:
        raise InputError("Derived axes need two or more columns that most rows have a value in.")
    hidden = 0

    def complete_rows(progress: Progress) -> Iterator[tuple[Floats, Integers]]:
        nonlocal hidden
        hidden = 0
        for chunk in scene.study.points.chunks(progress):
            points = chunk.values.take(columns, axis=1)
            missing = np.isnan(points).any(axis=1)
            hidden += int((missing & chunk.kept).sum())
            used = chunk.trained_on & ~missing
            yield points[used], chunk.labels[used]

    origin = np.nanmedian(values[:, columns], axis=0)
    spread = Spread.of(complete_rows, len(scene.classes), origin, part(progress, 0.1, 1))
    omissions = f" Hidden for missing values: {counted(hidden, 'row')}." if hidden else ""
    names = scene.dataset.variable_names
    if sparse := [names[j] for j in scene.dataset.numeric_columns if not full[j]]:
        omissions += f" Left out as mostly empty: {listed(sparse)}."
    return columns, spread, omissions


def _projected(
    scene: Scene,
    kind: ProjectionKind,
    names: list[str],
    columns: list[int],
    spread: Spread,
    directions: Floats,
) -> Scene:
    first, second = map(tuple, directions.tolist())
    centre = tuple(spread.centre.tolist())
    projection = Projection((names[0], names[1]), tuple(columns), centre, (first, second), kind)
    return set_axes(scene, Axes(scene.axes.x, scene.axes.y, projection))

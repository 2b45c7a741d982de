"""One small table, and ways to write it and read it back."""

from types import SimpleNamespace

import numpy as np

from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.io.opening import Request, table_for_fit
from pgm_explorer.tables.options import ReadOptions
from pgm_explorer.tables.raw.grid import grid_of_bytes
from pgm_explorer.tables.reading import table_of_grid

TREES = [
    (1.125, 2.5, "oak"),
    (2.25, -1.25, "oak"),
    (-0.375, 0.75, "oak"),
    (1.5, 1.375, "oak"),
    (4.5, 5.25, "elm"),
    (5.125, 3.75, "elm"),
    (3.875, 6.5, "elm"),
    (6.25, 4.125, "elm"),
]
HEADER = "width,height,kind\n"


def body(form="{x},{y},{k}", rows=TREES):
    """Write the rows by `form`, which may also use the row's number `i`, from 1."""
    lines = (form.format(x=x, y=y, k=k, i=i) for i, (x, y, k) in enumerate(rows, 1))
    return "".join(line + "\n" for line in lines)


PLAIN = HEADER + body()


def table(data, **options):
    data = data.encode() if isinstance(data, str) else data
    return table_of_grid(grid_of_bytes(data, "trees.csv", ReadOptions(**options)))


def read(data, features=(), label=None, **options):
    return rows_of(table(data, **options), features, label)


def rows_of(whole, features=(), label=None):
    """Return the rows of a table that `fit` trains on, and what it says about them."""
    opened = table_for_fit(whole, Request("", features=tuple(features), label=label))
    design = Analysis(opened.scene).assessed.design
    points, labels = design.points.training_rows(design.features)
    return SimpleNamespace(
        points=points[:, : len(design.feature_names)],
        labels=labels,
        class_names=design.class_names,
        feature_names=design.feature_names,
        label_name=opened.scene.dataset.class_column,
        levels=design.levels,
        skipped=sum(design.left_out(held_out=False)),
        notes=opened.notes,
    )


def triples(rows):
    names = np.array(rows.class_names)[rows.labels].tolist()
    return [(*point, name) for point, name in zip(rows.points.tolist(), names, strict=True)]


def said(rows):
    return " ".join(rows.notes)

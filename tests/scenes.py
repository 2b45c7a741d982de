"""Scenes and data that many tests share."""

from dataclasses import replace
from functools import partial

import numpy as np

from pgm_explorer.scene.data.classes import named_classes
from pgm_explorer.scene.data.dataset import Dataset
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.edits.view import framed
from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.scene.state import Scene

QUADRATIC = ("lda", "qda", "nb", "rda", "logistic", "nearest")  # the models with closed forms
AWKWARD_NAME = "_<b>$5 & $6"


def blobs(seed=0, n=90, n_classes=3, d=2, spread=2.0):
    """Gaussian classes with different shapes. Every class gets an equal share of the rows."""
    rng = np.random.default_rng(seed)
    labels = np.arange(n) % n_classes
    means = rng.normal(0, spread, (n_classes, d))
    factors = rng.normal(0, 0.35, (n_classes, d, d)) + np.eye(d)
    return means[labels] + np.einsum(
        "ni,nij->nj", rng.standard_normal((n, d)), factors[labels]
    ), labels


def scene_of(values, labels, names=None, **fields):
    labels = np.asarray(labels, int)
    names = names or [f"c{k}" for k in range(max(labels.max(initial=0) + 1, 2))]
    points = Points.of(np.asarray(values, float).reshape(-1, 2), labels)
    return framed(with_fields(Scene.of(Dataset(points, named_classes(names))), **fields))


def with_fields(scene, **changes):
    """Set fields by their names, in whichever part of the scene holds each."""
    for name, value in changes.items():
        for part, change in [
            (scene, partial(replace, scene)),
            (scene.study, scene.with_study),
            (scene.dataset, scene.with_data),
            (scene.options, scene.with_options),
        ]:
            if name in part.__dataclass_fields__:
                scene = change(**{name: value})
                break
        else:
            raise TypeError(f"A scene has no field {name}.")
    return scene


def hard_scenes():
    """Return scenes of the first clicks, and of other inputs that strain the maths."""
    values, labels = blobs(n=30)
    return {
        "no points": Scene(),
        "one point": scene_of([[1, 2]], [0]),
        "one class": scene_of(values, labels * 0),
        "an empty class": scene_of(values, labels * 2),
        "two points": scene_of([[0, 0], [1, 2]], [0, 1]),
        "collinear": scene_of([[t, 2 * t] for t in range(8)], [0] * 4 + [1] * 4),
        "identical": scene_of([[3, 3]] * 6, [0, 1] * 3),
        "constant feature": scene_of(
            [[t, 7] for t in range(8)], [0] * 4 + [1] * 4, is_canvas=False
        ),
        "far": scene_of(values + 1e9, labels % 2, is_canvas=False),
        "tiny": scene_of(values * 1e-8, labels),
        "huge": scene_of(values * 1e140, labels),
        "32 classes": scene_of(*blobs(n=160, n_classes=32, spread=6)),
    }


def run_next_job(analysis):
    """Run the next job, as the window does on a worker."""
    analysis.adopt(analysis.detached(next(iter(analysis.jobs.values())))(lambda share: None))


WEATHER = """sky,heat,air,wind,walk
sun,hot,damp,calm,no
sun,hot,damp,gale,no
cloud,hot,damp,calm,yes
rain,mild,damp,calm,yes
rain,cool,dry,calm,yes
rain,cool,dry,gale,no
cloud,cool,dry,gale,yes
sun,mild,damp,calm,no
sun,cool,dry,calm,yes
rain,mild,dry,calm,yes
sun,mild,dry,gale,yes
cloud,mild,damp,gale,yes
cloud,hot,dry,calm,yes
rain,mild,damp,gale,no
"""  # with the counts of Quinlan's weather table


def csv_of(**columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join(",".join(map(str, row)) for row in (columns, *rows)) + "\n"


def mixed_table(n=120):
    """Return a table with an informative measurement and category, and a second measurement."""
    rng = np.random.default_rng(3)
    late = rng.random(n) < 0.4
    route = np.where(rng.random(n) < 0.3 + 0.4 * late, "ring", rng.choice(["bridge", "tunnel"], n))
    minutes, load = rng.normal(30 + 6 * late, 4).round(2), rng.lognormal(late, 1).round(3)
    return csv_of(minutes=minutes, route=route, load=load, status=np.where(late, "late", "ok"))


def opened_text(text, **choices):
    return open_file(Request(text, **choices)).scene

"""The scene in version_1.pgmscene, in which no field has its default.

The version is released, so the file never changes, and nor do the values here.
"""

import numpy as np

from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.data.axes import Axes, Projection
from pgm_explorer.scene.data.classes import ClassInfo, Truth
from pgm_explorer.scene.data.dataset import Origin, Variable
from pgm_explorer.scene.data.points import Points, Rows
from pgm_explorer.scene.pipeline.study import Decision, Split
from pgm_explorer.scene.settings import (
    EquationSettings,
    Experiment,
    Layers,
    ProbeSettings,
    Slide,
    Words,
)
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds, Tabs, View
from tests.scenes import with_fields


def with_site(scene):
    """Add the column that formats 1 and 2 kept apart from the others, as a "grouping"."""
    sites = (ClassInfo("north", "#009e73", "square"), ClassInfo("=1+1", "#cc79a7", "wedge"))
    site = Variable("site", True, ("north", "=1+1", MISSING), can_be_class=True, classes=sites)
    codes = np.array([0, 1, 2, 0, 1, 1, 0, 0, 1, 0, 2], float)
    origin = Origin((*scene.dataset.variable_names, "kind"))
    dataset = scene.dataset.with_new_variable(site, lambda rows: codes[rows.ids])
    return scene.with_study(dataset=dataset).with_data(origin=origin)


def scene():
    return with_site(without_site())


def without_site():
    values = [
        [0, 0.1, -0.0],
        [1, 1 / 3, 5e-324],
        [2, -1.5, 2.25],
        [3, np.nan, 1e-7],
        [4, 3.0000000000000004, 4],
        [5, 2.5, 3.5],
        [1e150, 4, 2],
        [7, 1, 1],
    ]
    rows = Rows(
        np.array([0, 1, 2, 4, 5, 8, 9, 10]),
        np.array(values),
        np.array([0, 0, 0, 1, 1, 1, 1, -1], np.int8),
        np.arange(8) == 5,
    )
    shifts = np.zeros((33, 3))
    shifts[1, 1:] = 0.7, -0.2
    elm = Truth((0.0, 1.0), (2.0, 0.5, 1.0), 0.4)
    oak = Truth((3.0, 3.0), (1.0, -0.25, 0.5), 0.6)
    projection = Projection(("PC 1", "PC 2"), (1, 2), (1.5, 2.0), ((0.6, 0.8), (-0.8, 0.6)))
    return with_fields(
        Scene(),
        points=Points((rows[:3], rows[3:]), shifts, 12),
        classes=(
            ClassInfo("<b>榆", "#123456", "star", 0.25, elm, ("tall tree", 'a "wych"\nelm')),
            ClassInfo("дуб $x$", "#abcdef", "cross", 0.75, oak, ("old tree 🌳",)),
        ),
        variables=(Variable("row", identifier=True), Variable("größe"), Variable("_a")),
        class_column="kind",
        truth_axes=("PC 1", "PC 2"),
        is_canvas=False,
        models=("qda", "rda", "logistic"),
        unbiased=True,
        pooling=0.3,
        shrinkage=0.1,
        axes=Axes(1, 2, projection),
        layers=Layers(
            points=False,
            means=False,
            ellipses=False,
            heatmap=False,
            boundary=False,
            rings=False,
            masses=(0.5, 0.99),
            heatmap_mode="posterior",
            heatmap_class=1,
        ),
        view=View(
            Bounds(-4.1, 4.2, -3.3, 3.4),
            "words",
            "rda",
            enlarged=True,
            pinned=(0.1, 0.2),
            experiment="truth",
            tabs=Tabs("boundary", (1, 0), True, "slice", "roc", "generate", (0, 1)),
        ),
        equations=EquationSettings(n_features=50, n_classes=4),
        probe=ProbeSettings(((-1.0, -2.0), (3.0, 2.5)), Axes(1, 2, projection)),
        split=Split(test="held_out", folds=3, held_out_share=0.2, seed=7),
        decision=Decision(positive=0, threshold=0.6),
        experiment=Experiment(
            seed=8,
            model_samples=40,
            sample_size=25,
            sample_seed=9,
            bayes_boundary=True,
            largest_size=30,
            repeats=2,
        ),
        words=Words(
            smoothing=0.5,
            message="an old elm",
            pair=(1, 0),
            generated_class=1,
            generated_length=6,
            generation_seed=10,
            folds=2,
            fold_seed=11,
        ),
        slide=Slide(
            charts=("panes",),
            panes=("qda", "rda"),
            width=1024,
            height=768,
            theme="print",
            transparent=True,
            text_size=20,
            title="Two trees",
            captions=False,
            equations=True,
            steps=True,
            animation="morph",
            swept_class=1,
        ),
        title="Trees",
        story="What to notice.",
        exercise="What to try.",
        credit="Made up for the tests.",
    )

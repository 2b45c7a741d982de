"""The scene in version_2.pgmscene: that of version 1, with every newer field set.

The version is released, so the file never changes, and nor do the values here.
"""

from dataclasses import replace

import numpy as np

from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.data.texts import TextColumn
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.settings import Perspective
from tests.scene.scenefile import version_1
from tests.scenes import with_fields


def scene():
    old = version_1.without_site()
    axes = replace(old.axes, projection=replace(old.axes.projection, kind="fisher"))
    placed_on = replace(old.probe.placed_on, best=True, one_feature=True)
    points = Points(
        tuple(replace(b, values=np.column_stack([b.values, b.ids % 3])) for b in old.points.blocks),
        np.column_stack([old.points.shifts, np.zeros(len(old.points.shifts))]),
        old.points.next_id,
    )
    newer = with_fields(
        old,
        points=points,
        variables=(*old.dataset.variables, Variable("soil", levels=("clay", "sand", ""))),
        texts=(TextColumn("name", ("Ann\0\0=Bo",)),),
        split=replace(old.split, test_set="a.csv", test_ids=(3, 5)),
        decision=replace(old.decision, costs=(1.0, 4.0), reject=0.7),
        assess_chosen=True,
        view=replace(
            old.view, tabs=replace(old.view.tabs, sorted_by=-2, wrong_in="any", word_errors="roc")
        ),
        classes=(replace(old.classes[0], test_documents=("a test",)), *old.classes[1:]),
        words=replace(old.words, bernoulli=True, stop_words="the", threshold=0.3, test_set="b.tsv"),
        smoothing=0.5,
        grid=0.1,
        priors_as_p=True,
        annotations=(Annotation("$x$", (1.0, 2.0), 3, 1, (0.5, 0.25), True, "means", True, axes),),
        perspective=Perspective("surface", "posterior", 10.0, 40.0, 33.0, 0.5),
        layers=replace(old.layers, histogram=True, error_areas=True, compared=True),
        equations=replace(old.equations, fractions=True),
        slide=replace(
            old.slide,
            sheet="answers",
            unasked=("means",),
            variant=7,
            typeset_title=True,
            notes="Ask first.",
        ),
        axes=axes,
        columns=(0, points.width - 1),
        equal_scales=True,
        probe=replace(old.probe, placed_on=placed_on, values=((0, 1.5), (points.width - 1, 1.0))),
    )
    return version_1.with_site(newer).with_data(suggested_column="site")


def lecture():
    """Return two slides that share one table."""
    first = scene()
    return Lecture((first, replace(first, title="Second")))

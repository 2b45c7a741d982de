"""The scene in version_3.pgmscene: that of version 2, with every newer field set.

Running this module writes the file. Once the version is released, neither may change.
"""

from dataclasses import replace
from pathlib import Path

from pgm_explorer.formulas.syntax import quoted_text
from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.edits.columns import without_deleted
from pgm_explorer.scene.edits.formulas import set_column
from pgm_explorer.scene.scenefile import write_scene
from pgm_explorer.scene.settings import EmSettings
from tests.scene.scenefile import version_2


def scene():
    old = without_deleted(version_2.scene())
    old = old.with_data(classes=(replace(old.classes[0], level=1), *old.classes[1:]))
    old = old.with_options(neighbours=7, standardise=True, components=3)
    old = replace(old, em=EmSettings(1, ((0.0, 1.0), (2.0, 3.0), (4.0, 5.0)), old.axes, 3))
    origin = replace(old.dataset.origin, decimal="comma")
    words = replace(old.words, unlabelled=("which tree?",))
    slide = replace(
        old.slide, sheet_title="Homework 3", sheet_theme="print", variant_count=3, text="- a $x$"
    )
    notes = (*old.annotations, Annotation("knee", (0.1, 0.2), plot="roc-lda", chart="roc"))
    old = replace(old, annotations=notes, probe=replace(old.probe, unknown=(0,)))
    old = old.with_view(blank="y")
    old = set_column(old, "twice", "2 * größe")
    old = replace(old, study=replace(old.study, missing="median")).with_split(test_where="row == 5")
    classes = tuple(replace(info, value=info.name) for info in old.classes)
    formula = f"where(row < 3, {quoted_text(classes[0].name)}, {quoted_text(classes[1].name)})"
    old = old.with_data(classes=classes, class_formula=formula, row_filter="row != 4")
    return replace(old.with_data(numeric_classes=True, origin=origin), words=words, slide=slide)


if __name__ == "__main__":
    write_scene(scene(), Path(__file__).with_suffix(".pgmscene"))

from dataclasses import is_dataclass, replace
from typing import get_args, get_type_hints

from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.data.renumbering import GONE, ClassIndex, ColumnIndex
from pgm_explorer.scene.edits.classes import remove_class
from pgm_explorer.scene.history import History
from pgm_explorer.scene.pipeline.study import SuppliedFit
from pgm_explorer.scene.state import Scene
from tests.scenes import blobs, scene_of

# Whole numbers in a scene that are not the index of a class or a column.
OTHER_NUMBERS = {
    "EquationSettings": "n_features n_classes",
    "Split": "folds seed test_ids",
    "Experiment": "seed model_samples sample_size sample_seed largest_size repeats",
    "Words": "generated_length generation_seed folds fold_seed",
    "Slide": "width height text_size variant variant_count",
    "FitOptions": "neighbours components",
    "Annotation": "point",
    "ClassInfo": "level",
    "Layers": "step",
    "EmSettings": "step",
    "Tabs": "document sorted_by",
}


def plain_integers(hint, owner=None):
    if hint is int:
        yield owner
    elif is_dataclass(hint) and hint not in (Points, SuppliedFit):
        for name, part in get_type_hints(hint, include_extras=True).items():
            yield from plain_integers(part, (hint.__name__, name))
    elif hint not in (ClassIndex, ColumnIndex):
        for part in get_args(hint):
            yield from plain_integers(part, owner)


def test_every_whole_number_is_an_index_or_known_not_to_be():
    listed = {(record, name) for record, names in OTHER_NUMBERS.items() for name in names.split()}
    assert set(plain_integers(Scene)) == listed, "Type it as an index, or list it above."


def four_classes():
    scene = scene_of(*blobs(n_classes=4))
    return replace(
        scene,
        layers=replace(scene.layers, heatmap_class=2),
        slide=replace(scene.slide, swept_class=3),
        words=replace(scene.words, pair=(3, 2), generated_class=1),
    ).with_tabs(pair=(0, 3), document=(2, 5))


def test_settings_stay_on_their_classes_when_another_is_removed():
    scene = remove_class(four_classes(), 1)
    assert (scene.layers.heatmap_class, scene.slide.swept_class) == (1, 2)
    assert (scene.words.pair, scene.words.generated_class) == ((2, 1), GONE)
    assert (scene.view.tabs.pair, scene.view.tabs.document) == ((0, 2), (1, 5))


def test_open_pages_stay_on_their_classes_through_undo():
    history = History(four_classes())
    history.record("Remove", remove_class(history.scene, 1))
    history.undo()
    assert history.scene.view.tabs == four_classes().view.tabs

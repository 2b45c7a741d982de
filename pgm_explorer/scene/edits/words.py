"""Edits of the documents and of the Words settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.models.evaluation.decision import positive_first
from pgm_explorer.scene.data.classes import named_classes
from pgm_explorer.scene.data.dataset import Dataset
from pgm_explorer.scene.edits.classes import change_class
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import View


def scene_of_documents(documents: Mapping[str, Sequence[str]], title: str = "") -> Scene:
    """Return a Words scene, given the texts of each class by its name."""
    classes = (
        replace(info, documents=tuple(documents[info.name])) for info in named_classes(documents)
    )
    scene = Scene.of(Dataset(classes=tuple(classes)), title=title, view=View(workspace="words"))
    if len(documents) != 2:
        return scene
    return set_words(scene, pair=tuple(positive_first(scene.class_names, (0, 1))))


def set_words(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, words=replace(scene.words, **changes))


def set_test_documents(
    scene: Scene,
    texts: Mapping[str, Sequence[str]],
    name: str = "",
    unlabelled: Sequence[str] = (),
) -> Scene:
    """Replace the test documents. The keys of `texts` may spell the class names differently."""
    from pgm_explorer.tables.columns.categories import level_places

    labels = dict(zip(texts, level_places(scene.class_names, list(texts)), strict=True))
    if unseen := [key for key, k in labels.items() if k < 0 or not scene.classes[k].documents]:
        raise InputError(f"The test file has a class with no training documents: {listed(unseen)}.")
    by_class: list[list[str]] = [[] for _ in scene.classes]
    for key, label in labels.items():
        by_class[label] += texts[key]
    classes = tuple(
        replace(info, test_documents=tuple(documents))
        for info, documents in zip(scene.classes, by_class, strict=True)
    )
    return set_words(scene.with_data(classes=classes), test_set=name, unlabelled=tuple(unlabelled))


def add_document(scene: Scene, label: int, text: str) -> Scene:
    """Add a document at the end of its class, and open it."""
    if not text.strip():
        raise InputError("The document is empty. Type some words first.")
    return _appended(scene, label, text.strip())


def rewrite_document(scene: Scene, label: int, place: int, text: str) -> Scene:
    texts = scene.classes[label].documents
    return change_class(scene, label, documents=(*texts[:place], text, *texts[place + 1 :]))


def remove_document(scene: Scene, label: int, place: int) -> Scene:
    """Remove a document, and open its neighbour."""
    texts = scene.classes[label].documents
    rest = texts[:place] + texts[place + 1 :]
    picked = (label, min(place, len(rest) - 1)) if rest else None
    return change_class(scene, label, documents=rest).with_tabs(document=picked)


def move_document(scene: Scene, label: int, place: int, target: int) -> Scene:
    if target == label:
        return scene
    text = scene.classes[label].documents[place]
    return _appended(remove_document(scene, label, place), target, text)


def _appended(scene: Scene, label: int, text: str) -> Scene:
    texts = scene.classes[label].documents
    return change_class(scene, label, documents=(*texts, text)).with_tabs(
        document=(label, len(texts))
    )

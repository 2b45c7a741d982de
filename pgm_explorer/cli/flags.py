"""Applying the MODEL and TEST flags to a scene. Every command does so in the same way."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.cli.console import shown_progress
from pgm_explorer.cli.sources import (
    column_name,
    is_table,
    note_unused,
    print_notes,
    read_options,
    split_conditions,
)
from pgm_explorer.models.catalogue import MODELS, reads_option
from pgm_explorer.models.evaluation.decision import checked_threshold
from pgm_explorer.models.options import OPTIONS
from pgm_explorer.models.training import checked_priors
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.edits.errors import set_missing, set_threshold
from pgm_explorer.scene.edits.formulas import set_filter
from pgm_explorer.scene.edits.view import framed, set_models
from pgm_explorer.scene.edits.words import set_test_documents, set_words
from pgm_explorer.scene.io.opening import Opened
from pgm_explorer.scene.state import Scene

if TYPE_CHECKING:
    from pgm_explorer.tables.documents.reading import Documents

_FLAGS = (
    "models",
    "priors",
    *OPTIONS,
    "test",
    "test_where",
    "positive",
    "threshold",
    "where",
    "missing",
)


def has_study_flags(arguments: Namespace) -> bool:
    return any(getattr(arguments, flag) is not None for flag in _FLAGS)


def with_study_flags(scene: Scene, arguments: Namespace) -> Opened:
    """Return the scene with every flag applied, and notes on the test rows."""
    if not has_study_flags(arguments):
        return Opened(scene)
    scene = _with_models(scene, arguments)
    if scene.view.workspace == "words":
        if arguments.test_where:
            raise InputError("--test-where is for a table of points. For documents, use --test.")
        note_unused(arguments, ("where", "missing"), "this scene holds documents")
        scene = _with_priors(scene, arguments, range(len(scene.classes)))
        return with_word_flags(scene, arguments, partial(_test_documents, arguments))

    axes = scene.axes
    if arguments.missing:
        scene = set_missing(scene, arguments.missing)
    if arguments.where:
        for formula in arguments.where[1:] and arguments.where:
            set_filter(scene, formula)  # alone, so that a message names a place in what was typed
        parts = [f"({text})" if arguments.where[1:] else text for text in arguments.where]
        scene = set_filter(scene, " and ".join(parts))
    opened = _with_test_rows(scene, arguments)
    scene = opened.scene
    if scene.axes.kind == "best" and scene.axes != axes:
        note = f"On the training rows the best pair is {listed(scene.plane.names)}, so it is used."
        opened = replace(opened, notes=(*opened.notes, note))
    if arguments.priors or (arguments.positive, arguments.threshold) != (None, None):
        present = Analysis(scene).assessed.present
        scene = _with_priors(scene, arguments, present)
        if (positive := _positive_class(scene, arguments, present)) is not None:
            scene = scene.with_decision(positive=positive)
        if arguments.threshold is not None:
            scene = set_threshold(scene, arguments.threshold)
    return replace(opened, scene=scene)


def flagged_to_show(scene: Scene, arguments: Namespace) -> Scene:
    """Apply the flags, print the notes, and bring any new test points into view."""
    opened = with_study_flags(scene, arguments)
    print_notes(opened.notes)
    return framed(opened.scene) if arguments.test else opened.scene


def with_word_flags(
    scene: Scene, arguments: Namespace, read_test: Callable[[Path], "Documents"]
) -> Opened:
    notes: list[str] = []
    if arguments.test:
        test = read_test(arguments.test)
        if not (test.texts or test.unlabelled):
            raise InputError("The test file holds no documents.")
        scene = set_test_documents(scene, test.texts, arguments.test.name, test.unlabelled)
        notes += [f"Test file: {note}" for note in test.notes]
    filled = [k for k, info in enumerate(scene.classes) if info.documents]
    if (positive := _positive_class(scene, arguments, filled)) is not None:
        scene = set_words(scene, pair=tuple(sorted(filled, key=lambda k: k != positive)))
    if arguments.threshold is not None:
        scene = set_words(scene, threshold=checked_threshold(arguments.threshold))
    return Opened(scene, tuple(notes))


def _test_documents(arguments: Namespace, path: Path) -> "Documents":
    from pgm_explorer.tables.documents.reading import read_documents

    return read_documents(path, options=read_options(arguments, path), classes_optional=True)


def _with_models(scene: Scene, arguments: Namespace) -> Scene:
    if arguments.models:
        scene = set_models(scene, arguments.models)
    for name, option in OPTIONS.items():
        if (value := getattr(arguments, name)) is not None:
            scene = scene.with_options(**{name: option.checked(value, f"--{name}")})
            if not (reads_option(scene.models, name) or _sets_em(name, scene, arguments)):
                readers = [key for key in MODELS if reads_option([key], name)]
                note_unused(arguments, [name], f"--models does not name {' or '.join(readers)}")
    return scene


def _sets_em(option: str, scene: Scene, arguments: Namespace) -> bool:
    charts = getattr(arguments, "charts", None) or scene.slide.charts
    return option == "components" and ("em" in charts or scene.shows_em)


def _with_test_rows(scene: Scene, arguments: Namespace) -> Opened:
    if path := arguments.test:
        from pgm_explorer.scene.io.matching import with_test_file

        references = [*arguments.features, arguments.label or "1"]
        by_number = bool(arguments.features) and all(map(str.isdecimal, references))
        with shown_progress(f"Reading {path.name}") as progress:
            return with_test_file(scene, path, read_options(arguments, path), progress, by_number)
    if arguments.test_where:
        from pgm_explorer.scene.io.held_out import hold_out_where

        values, formulas = split_conditions(arguments)
        named = [(column_name(scene, arguments, ref), value) for ref, value in values]
        return Opened(hold_out_where(scene, named, formulas=formulas))
    return Opened(scene)


def _with_priors(scene: Scene, arguments: Namespace, present: Sequence[int]) -> Scene:
    """Set the priors. A class without training rows may be left out of them."""
    if not arguments.priors:
        return scene
    names, values = zip(*arguments.priors, strict=True)
    labels = list(range(len(values)) if len(values) == len(scene.classes) else present)
    if None not in names:
        labels = [_class_index(scene, name) for name in names]
        if len({*labels}) < len(labels):
            raise InputError("--priors names a class twice.")
        if lacking := [scene.class_names[k] for k in present if k not in labels]:
            raise InputError(f"--priors gives no prior for {listed(lacking)}.")
    elif any(name is not None for name in names):
        raise InputError("Name the class of every prior, as in Yes=0.2 No=0.8, or name none.")
    elif is_table(arguments):
        _require_one_order([scene.class_names[k] for k in labels])
    priors = dict(zip(labels, checked_priors(values, len(labels)) or (), strict=True))
    return set_priors(scene, [priors.get(k, 0.0) for k in range(len(scene.classes))])


def _require_one_order(names: list[str]) -> None:
    """Refuse bare priors for names such as c2 and c10, whose alphabetical order is different."""
    from pgm_explorer.tables.columns.labels import all_numbers

    if names != sorted(names) and not all_numbers(names):
        raise InputError(
            f"The order of the classes {listed(names)} is ambiguous. "
            f"Name each prior, as in --priors {names[0]}=0.2."
        )


def _positive_class(scene: Scene, arguments: Namespace, present: Sequence[int]) -> int | None:
    if len(present) != 2 and (arguments.positive, arguments.threshold) != (None, None):
        raise InputError(
            f"--positive and --threshold need exactly two classes, not {len(present)}."
        )
    if arguments.positive is None:
        return None
    if (label := _class_index(scene, arguments.positive)) not in present:
        raise InputError(f"The class {arguments.positive} has no training rows.")
    return label


def _class_index(scene: Scene, name: str) -> int:
    from pgm_explorer.tables.columns.categories import level_places

    if (label := level_places(scene.class_names, [name])[0]) < 0:
        raise InputError(f"There is no class {name}. The classes are {listed(scene.class_names)}.")
    return label

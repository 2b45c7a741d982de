"""From the SOURCE, COLUMNS and MODEL arguments to a scene or a table."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.base.limits import MAX_SMOOTHING
from pgm_explorer.cli.console import shown_progress
from pgm_explorer.models.catalogue import reads_option
from pgm_explorer.models.decision import checked_threshold
from pgm_explorer.models.fit import FitOptions, checked_priors, checked_share
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.axes import Axes
from pgm_explorer.scene.edits.classes import regroup, set_priors
from pgm_explorer.scene.edits.derived_axes import best_pair
from pgm_explorer.scene.edits.errors import set_errors, set_threshold
from pgm_explorer.scene.edits.view import set_axes, set_models
from pgm_explorer.scene.edits.words import set_test_documents, set_words
from pgm_explorer.scene.examples import example_lecture
from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import is_scene_file, read_lecture
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.options import ReadOptions


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print("note:", note, file=sys.stderr)


def read_options(arguments: Namespace, path: Path) -> ReadOptions:
    """A test file of another kind than the source does not have the source's sheet."""
    alike = arguments.source is None or arguments.source.suffix.lower() == path.suffix.lower()
    sheet = arguments.sheet if alike else None
    decimal, kept = (getattr(arguments, name, None) for name in ("decimal", "not_missing"))
    return ReadOptions(decimal, arguments.encoding, sheet, not_missing=tuple(kept or ()))


def saved_lecture(arguments: Namespace) -> Lecture | None:
    """The source, if it is an example or a scene file."""
    if arguments.example:
        return example_lecture(arguments.example)
    if not is_scene_file(arguments.source):
        return None
    with shown_progress(f"Reading {arguments.source.name}") as progress:
        return read_lecture(arguments.source, progress)


def first_scene(lecture: Lecture) -> Scene:
    if len(lecture.scenes) > 1:
        print_notes([f"This is a lecture of {len(lecture.scenes)} slides. The first is used."])
    return lecture.scene


def given_scene(arguments: Namespace) -> Scene | None:
    """The source with its class column chosen, if it is a scene and not a table."""
    lecture = saved_lecture(arguments)
    return _regrouped(first_scene(lecture), arguments) if lecture else None


def _regrouped(scene: Scene, arguments: Namespace) -> Scene:
    if not getattr(arguments, "test", None):
        note_unused(
            arguments, ("decimal", "not_missing", "encoding", "sheet"), "the source is not a table"
        )
    if getattr(arguments, "categorical", None):
        raise InputError("--categorical needs a table. A scene's columns keep their kinds.")
    if not arguments.label:
        return scene
    return regroup(scene, _column(scene, arguments.label))


def note_unused(arguments: Namespace, flags: Iterable[str], reason: str) -> None:
    used = (flag for flag in flags if getattr(arguments, flag, None) is not None)
    if given := [f"--{flag.replace('_', '-')}" for flag in used]:
        print_notes([f"Ignored {listed(given)}, because {reason}."])


def _column(scene: Scene, reference: str) -> str:
    from pgm_explorer.tables.table import find_column

    return scene.column_names[find_column(scene.column_names, reference, "The scene")]


def table_request(arguments: Namespace) -> Request:
    path, categorical = arguments.source, tuple(arguments.categorical or ())
    return Request(
        path, read_options(arguments, path), tuple(arguments.features), arguments.label, categorical
    )


def lecture_to_show(arguments: Namespace) -> Lecture:
    """Any source as scenes, showing the chosen columns."""
    lecture = saved_lecture(arguments)
    if lecture is None:
        with shown_progress(f"Reading {arguments.source.name}") as progress:
            opened = open_file(table_request(arguments), progress)
        print_notes(opened.notes)
        return Lecture((opened.scene,))
    if len(lecture.scenes) > 1:
        if arguments.features or arguments.label or arguments.categorical:
            raise InputError("The slides of a lecture keep their own columns.")
        return lecture
    return Lecture((_with_features(_regrouped(lecture.scene, arguments), arguments),))


def _with_features(scene: Scene, arguments: Namespace) -> Scene:
    if not arguments.features:
        return scene
    if arguments.features == ["best"] and "best" not in scene.column_names:
        scene, said = best_pair(scene)
        print_notes([said])
        return scene
    if len(arguments.features) > 2:
        raise InputError(f"A picture shows one or two columns, not {len(arguments.features)}.")
    names = [variable.name for variable in scene.variables]
    chosen = [_column(scene, reference) for reference in arguments.features]
    if texts := [name for name in chosen if name not in names]:
        raise InputError(f"Column {texts[0]} holds classes, not numbers.")
    x, y = names.index(chosen[0]), names.index(chosen[-1])
    return set_axes(scene, Axes(x, y, alone=len(chosen) == 1))


def chosen_options(arguments: Namespace, defaults: FitOptions, n_classes: int) -> FitOptions:
    priors = checked_priors(arguments.priors, n_classes) or defaults.priors
    blend: dict[str, Any] = {
        name: checked_share(value, f"--{name}")
        for name in ("pooling", "shrinkage")
        if (value := getattr(arguments, name)) is not None
    }
    if arguments.smoothing is not None:
        if not 0 <= arguments.smoothing <= MAX_SMOOTHING:
            raise InputError(f"--smoothing must be a number from 0 to {MAX_SMOOTHING:,.0f}.")
        blend["smoothing"] = arguments.smoothing
    unbiased = arguments.unbiased or defaults.unbiased
    return replace(defaults, priors=priors, unbiased=unbiased, **blend)


def note_unused_blend(arguments: Namespace, scene: Scene) -> None:
    if not reads_option(arguments.models or scene.models, "pooling"):
        note_unused(arguments, ("pooling", "shrinkage"), "--models does not name rda")


def with_model_flags(scene: Scene, arguments: Namespace) -> Scene:
    options = chosen_options(arguments, scene.options, len(scene.classes))
    note_unused_blend(arguments, scene)
    if arguments.priors and options.priors:
        from pgm_explorer.tables.columns.labels import in_class_order

        # A table's priors follow `fit`'s order of the classes, which may not be the legend's.
        table = arguments.source and not is_scene_file(arguments.source)
        names = in_class_order(scene.class_names) if table else list(scene.class_names)
        scene = set_priors(scene, [options.priors[names.index(name)] for name in scene.class_names])
    if arguments.models:
        scene = set_models(scene, arguments.models)
    return replace(
        scene,
        unbiased=options.unbiased,
        pooling=options.pooling,
        shrinkage=options.shrinkage,
        smoothing=options.smoothing,
    )


def chosen_positive(arguments: Namespace, names: Sequence[str]) -> int | None:
    """The class that `--positive` names. It checks `--threshold` too."""
    from pgm_explorer.tables.columns.categories import level_places

    if arguments.threshold is not None:
        checked_threshold(arguments.threshold)
    if len(names) != 2 and (arguments.positive, arguments.threshold) != (None, None):
        raise InputError(f"--positive and --threshold need exactly two classes, not {len(names)}.")
    if arguments.positive is None:
        return None
    if (place := level_places(names, [arguments.positive])[0]) < 0:
        raise InputError(
            f"There is no class {arguments.positive}. The classes are {listed(names)}."
        )
    return place


def has_decision_flags(arguments: Namespace) -> bool:
    flags = arguments.test, arguments.test_where, arguments.positive, arguments.threshold
    return any(flag is not None for flag in flags)


def with_decision_flags(scene: Scene, arguments: Namespace) -> Scene:
    if not has_decision_flags(arguments):
        return scene
    from pgm_explorer.scene.io.held_out import hold_out_where, with_test_file

    if scene.view.workspace == "words":
        return _with_word_flags(scene, arguments)
    if arguments.test:
        scene, notes = with_test_file(
            scene, arguments.test, read_options(arguments, arguments.test)
        )
        print_notes(notes)
    if arguments.test_where:
        scene = hold_out_where(scene, *arguments.test_where)
    present = Analysis(scene).present.tolist()
    if (
        positive := chosen_positive(arguments, [scene.class_names[k] for k in present])
    ) is not None:
        scene = set_errors(scene, positive=present[positive])
    return scene if arguments.threshold is None else set_threshold(scene, arguments.threshold)


def _with_word_flags(scene: Scene, arguments: Namespace) -> Scene:
    from pgm_explorer.tables.documents.reading import read_documents

    if arguments.test_where:
        raise InputError("--test-where is for a table of points. For documents, use --test.")
    if path := arguments.test:
        found = read_documents(path, options=read_options(arguments, path))
        scene = set_test_documents(scene, found.texts, path.name)
    filled = [k for k, info in enumerate(scene.classes) if info.documents]
    if (positive := chosen_positive(arguments, [scene.class_names[k] for k in filled])) is not None:
        scene = set_words(scene, pair=(filled[positive], filled[1 - positive]))
    return set_words(scene, threshold=arguments.threshold or scene.words.threshold)

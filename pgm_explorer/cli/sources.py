"""From the SOURCE, COLUMNS and MODEL arguments to a scene or a table."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.cli.console import shown_progress
from pgm_explorer.scene.edits.columns import regroup
from pgm_explorer.scene.edits.derived_axes import best_pair
from pgm_explorer.scene.edits.formulas import set_column
from pgm_explorer.scene.edits.view import framed
from pgm_explorer.scene.examples import example_lecture
from pgm_explorer.scene.io.opening import Opened, Request, open_file
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import is_scene_file, read_lecture
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.options import ReadOptions


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print("note:", note, file=sys.stderr)


def read_options(arguments: Namespace, path: Path) -> ReadOptions:
    """Return the options for reading a file. `--sheet` applies only to files like the source."""
    alike = arguments.source is None or arguments.source.suffix.lower() == path.suffix.lower()
    sheet = arguments.sheet if alike else None
    decimal, kept = (getattr(arguments, name, None) for name in ("decimal", "not_missing"))
    return ReadOptions(decimal, arguments.encoding, sheet, not_missing=tuple(kept or ()))


def saved_lecture(arguments: Namespace) -> Lecture | None:
    """Load the source if it is an example or a scene file. Return None for a table."""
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


def note_unused(arguments: Namespace, flags: Iterable[str], reason: str) -> None:
    used = (flag for flag in flags if getattr(arguments, flag, None) is not None)
    if given := [f"--{flag.replace('_', '-')}" for flag in used]:
        print_notes([f"Ignored {listed(given)}, because {reason}."])


def is_table(arguments: Namespace) -> bool:
    return arguments.source is not None and not is_scene_file(arguments.source)


def table_request(arguments: Namespace) -> Request:
    values, formulas = split_conditions(arguments)
    return Request(
        arguments.source,
        read_options(arguments, arguments.source),
        tuple(arguments.features),
        arguments.label,
        tuple(arguments.categorical or ()),
        tuple(column for column, _ in values),
        tuple(arguments.column or ()),
        reads_any=bool(formulas or arguments.column or arguments.where),
        counts_gaps=not arguments.where and arguments.missing in (None, "skip"),
    )


def split_conditions(arguments: Namespace) -> tuple[list[tuple[str, str]], list[str]]:
    """Sort the values of `--test-where` into those of the short form COL=VALUE, and formulas."""
    values, formulas = [], []
    for text in arguments.test_where or ():
        column, sign, value = text.partition("=")
        if sign and column.strip() and column[-1] not in "<>!" and not value.startswith("="):
            values.append((column.strip(), value.strip()))
        else:
            formulas.append(text)
    return values, formulas


def lecture_to_show(arguments: Namespace) -> Lecture:
    """Load any source as scenes that have the chosen columns."""
    lecture = saved_lecture(arguments)
    if lecture is None:
        with shown_progress(f"Reading {arguments.source.name}") as progress:
            opened = open_file(table_request(arguments), progress)
        print_notes(opened.notes)
        return Lecture((opened.scene,))
    if len(lecture.scenes) > 1:
        if arguments.features or arguments.label or arguments.categorical or arguments.column:
            raise InputError(
                "--features, --label, --categorical and --column cannot be used with a lecture, "
                "because each slide has its own columns."
            )
        return lecture
    opened = with_columns(lecture.scene, arguments)
    print_notes(opened.notes)
    return Lecture((opened.scene,))


def with_columns(scene: Scene, arguments: Namespace) -> Opened:
    """Apply the COLUMNS flags to a saved scene."""
    if not arguments.test:
        reading = "decimal", "not_missing", "encoding", "sheet"
        note_unused(arguments, reading, "the source is not a table")
    if arguments.categorical:
        raise InputError("--categorical needs a table. It cannot change the columns of a scene.")
    for name, formula in arguments.column or ():
        scene = set_column(scene, name, formula)
    if (
        scene.axes.projection
        and not arguments.label
        and (*arguments.features,) == scene.plane.feature_names
    ):
        return Opened(scene.with_study(assess_chosen=False))
    # Column numbers refer to the scene as it was saved, before another column gives the classes.
    keyword = arguments.features in (["all"], ["best"])
    keyword = keyword and arguments.features[0] not in scene.dataset.column_names
    names = [] if keyword else [column_name(scene, arguments, ref) for ref in arguments.features]
    if arguments.label:
        scene = regroup(scene, column_name(scene, arguments, arguments.label))
    dataset = scene.dataset
    if dataset.class_column in names:
        raise InputError(f"Column {dataset.class_column} cannot be both a feature and the class.")
    if keyword and arguments.features == ["best"]:
        scene, message = best_pair(scene.with_study(assess_chosen=False))
        return Opened(scene, (message,))
    columns, notes = [*map(dataset.variable_names.index, names)], []
    if keyword:
        from pgm_explorer.tables.selection import unused_category_notes

        columns = [*(dataset.numeric_columns or dataset.category_columns)]
        unused = [dataset.variable_names[j] for j in dataset.category_columns if j not in columns]
        notes = unused_category_notes(unused)
    if not columns:
        return Opened(scene)
    return Opened(framed(replace(scene, study=scene.study.with_features(columns))), tuple(notes))


def column_name(scene: Scene, arguments: Namespace, reference: str) -> str:
    """Return the name of a COL. A table numbers its columns in the file's order."""
    from pgm_explorer.tables.table import find_column

    if is_table(arguments):
        names, source = (
            [*scene.dataset.origin.columns, *scene.dataset.formulas],
            arguments.source.name,
        )
    else:
        names, source = scene.dataset.column_names, "The scene"
    return names[find_column(names, reference, source)]

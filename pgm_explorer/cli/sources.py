"""From the SOURCE and COLUMNS arguments to a scene or a table."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.class_edits import regroup
from pgm_explorer.scene.edits import set_axes
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.opening import open_file
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Axes
from pgm_explorer.tables.reading import read_table
from pgm_explorer.tables.table import Table, find_column


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print("note:", note, file=sys.stderr)


def given_scene(arguments: Namespace) -> Scene | None:
    """The source with its class column chosen, if it is a scene and not a table."""
    if not arguments.example:
        return None
    scene = example(arguments.example)
    return regroup(scene, arguments.label) if arguments.label else scene


def given_table(path: Path, arguments: Namespace) -> Table:
    return read_table(path)


def scene_to_show(arguments: Namespace) -> Scene:
    """Any source as a scene, showing the chosen columns."""
    scene = given_scene(arguments)
    if scene is None:
        opened = open_file(arguments.source, arguments.features, arguments.label)
        print_notes(opened.notes)
        return opened.scene
    if not arguments.features:
        return scene
    if len(arguments.features) != 2:
        raise InputError(f"A picture needs two columns of numbers, not {len(arguments.features)}.")
    names = [variable.name for variable in scene.variables]
    x, y = (find_column(names, reference, "The scene") for reference in arguments.features)
    return set_axes(scene, Axes(x, y))

"""From the SOURCE and COLUMNS arguments to a scene or a table."""

import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress
from pgm_explorer.scene.class_edits import regroup
from pgm_explorer.scene.edits import set_axes
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.opening import open_file
from pgm_explorer.scene.scenefile import SUFFIX, read_scene
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Axes
from pgm_explorer.tables.options import ReadOptions

_QUIET_SECONDS = 1.0  # reading that ends sooner shows no progress


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print("note:", note, file=sys.stderr)


@contextmanager
def shown_progress(path: Path) -> Iterator[Progress]:
    """A percentage on the terminal, wiped when the reading ends. A log gets none."""
    start, terminal, shown = time.monotonic(), sys.stderr.isatty(), ""

    def report(share: float) -> None:
        nonlocal shown
        text = f"Reading {path.name}: {share:.0%}"
        if terminal and text != shown and time.monotonic() - start > _QUIET_SECONDS:
            print(shown := text, end="\r", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)


def is_scene_file(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == SUFFIX


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(getattr(arguments, "decimal", None), arguments.encoding, arguments.sheet)


def given_scene(arguments: Namespace) -> Scene | None:
    """The source with its class column chosen, if it is a scene and not a table."""
    if arguments.example:
        scene = example(arguments.example)
    elif is_scene_file(arguments.source):
        with shown_progress(arguments.source) as progress:
            scene = read_scene(arguments.source, progress)
    else:
        return None
    return regroup(scene, arguments.label) if arguments.label else scene


def scene_to_show(arguments: Namespace) -> Scene:
    """Any source as a scene, showing the chosen columns."""
    scene = given_scene(arguments)
    if scene is None:
        path, options = arguments.source, read_options(arguments)
        with shown_progress(path) as progress:
            opened = open_file(path, arguments.features, arguments.label, progress, options)
        print_notes(opened.notes)
        return opened.scene
    if not arguments.features:
        return scene
    if len(arguments.features) != 2:
        raise InputError(f"A picture needs two columns of numbers, not {len(arguments.features)}.")

    from pgm_explorer.tables.table import find_column

    names = [variable.name for variable in scene.variables]
    x, y = (find_column(names, reference, "The scene") for reference in arguments.features)
    return set_axes(scene, Axes(x, y))

"""The command that opens the window."""

from __future__ import annotations

import gc
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pgm_explorer.cli.console import shown_progress
from pgm_explorer.cli.flags import flagged_to_show, has_study_flags
from pgm_explorer.cli.sources import lecture_to_show, table_request
from pgm_explorer.gui.display import require_display
from pgm_explorer.gui.loading import load_qt
from pgm_explorer.scene.examples import FIRST_EXAMPLE, example
from pgm_explorer.scene.io.opening import Opened, open_or_doubt
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import is_scene_file
from pgm_explorer.scene.state import Scene

if TYPE_CHECKING:
    from pgm_explorer.gui.window.shell import MainWindow

    Start = Callable[[MainWindow], object]

# A smaller table is read first, so that a fault in it ends the command with a message.
_SLOW_BYTES = 2_000_000
# Windows waits in whole milliseconds, so less would be no wait at all and keep a core busy.
_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0002


def run(arguments: Namespace) -> None:
    _show(*_beginning(arguments))


def open_from_desktop(path: Path | None) -> None:
    """Open the window and then the file, so that the window can report errors with no console."""
    _show(example(FIRST_EXAMPLE), lambda window: window.open_path(path) if path else None)


def _show(scene: Scene | Lecture, start: Start) -> None:
    require_display()
    # Drawing a frame releases the GIL hundreds of times, and a busy worker keeps it for this long
    # each time. At the default of 5 ms, the window would respond slowly to a click.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Loading the window makes a great many objects and no garbage, so collecting only delays it.
    gc.disable()
    load_qt()

    def started(window: MainWindow) -> None:
        gc.freeze()
        gc.enable()
        start(window)

    from pgm_explorer.gui.app import run_window

    run_window(scene, started)


def _beginning(arguments: Namespace) -> tuple[Scene | Lecture, Start]:
    """Return the scene of the first frame, and what to do once it is shown."""
    path = arguments.source
    if path is None or is_scene_file(path) or has_study_flags(arguments) or arguments.column:
        named = path or arguments.example
        lecture = lecture_to_show(arguments) if named else Lecture.of(example(FIRST_EXAMPLE))
        lecture = lecture.with_scene(flagged_to_show(lecture.scene, arguments))

        def adopt(window: MainWindow) -> None:
            if path:
                window.document.open(lecture, path=path)
            if arguments.test:
                window.document.protect(arguments.test)

        return lecture, adopt
    from pgm_explorer.tables.raw.decoding import check_start

    request = table_request(arguments)
    result = None
    if _is_big(path):
        check_start(path, arguments.encoding)
    else:
        with shown_progress(f"Reading {path.name}") as progress:
            result = open_or_doubt(request, progress)

    def start(window: MainWindow) -> None:
        from pgm_explorer.gui.features.tables import open_table, show_table

        if result:
            show_table(window, request, result)
        else:
            open_table(window, request)

    return result.scene if isinstance(result, Opened) else Scene(), start


def _is_big(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > _SLOW_BYTES
    except OSError:  # reading it will say what is wrong
        return False

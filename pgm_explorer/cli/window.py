"""The command that opens the window."""

from argparse import Namespace

from pgm_explorer.cli.sources import given_scene, scene_to_show
from pgm_explorer.gui.display import require_display
from pgm_explorer.scene.examples import FIRST_EXAMPLE, example
from pgm_explorer.scene.opening import Opened, open_file


def run(arguments: Namespace) -> None:
    if arguments.source and given_scene(arguments) is None:
        opened = open_file(arguments.source, arguments.features, arguments.label)
    else:
        opened = Opened(scene_to_show(arguments) if arguments.example else example(FIRST_EXAMPLE))
    require_display()

    from pgm_explorer.gui.app import run_window

    run_window(opened.scene, lambda window: window.session.say(*opened.notes))

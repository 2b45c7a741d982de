"""The `export` command."""

from argparse import Namespace

from pgm_explorer.cli.model_flags import with_model_flags
from pgm_explorer.cli.sources import print_notes, scene_to_show
from pgm_explorer.export.files import export_scene
from pgm_explorer.scene.analysis import Analysis


def run(arguments: Namespace) -> None:
    scene = with_model_flags(scene_to_show(arguments), arguments)
    export_scene(scene, arguments.out)
    print_notes(Analysis(scene).notes)

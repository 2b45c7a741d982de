"""The `export` command."""

from argparse import Namespace
from dataclasses import replace

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.base.writing import require_not_source
from pgm_explorer.cli.sources import (
    print_notes,
    scene_to_show,
    with_decision_flags,
    with_model_flags,
)
from pgm_explorer.export.files import export_scene
from pgm_explorer.export.settings import available_charts, format_of, with_chosen_panes
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.settings import Slide


def run(arguments: Namespace) -> None:
    format_of(arguments.out)  # before a large table is read
    scene = with_decision_flags(with_model_flags(scene_to_show(arguments), arguments), arguments)
    require_not_source([arguments.out], arguments.test)
    if missing := [key for key in arguments.charts or () if key not in available_charts(scene)]:
        others = listed(available_charts(scene), 99)
        raise InputError(f"This scene has no chart {listed(missing)}. It has {others}.")
    scene = replace(scene, slide=_with_flags(scene.slide, arguments))
    notes = export_scene(scene, arguments.out, source=arguments.source)
    if scene.view.workspace == "points":
        print_notes(Analysis(with_chosen_panes(scene)).notes)
    print_notes(notes)


def _with_flags(slide: Slide, arguments: Namespace) -> Slide:
    """A flag overrides what a scene file holds."""
    width, height = arguments.size or (slide.width, slide.height)
    return replace(
        slide,
        width=width,
        height=height,
        theme=arguments.theme or slide.theme,
        steps=arguments.steps or slide.steps,
        panes=() if arguments.models else slide.panes,
        charts=tuple(arguments.charts or slide.charts),
        title=slide.title if arguments.title is None else arguments.title,
        sheet=arguments.sheet_kind or "slides",
    )

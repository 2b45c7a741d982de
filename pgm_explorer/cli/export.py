"""The `export` command."""

from argparse import Namespace
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.cli.flags import flagged_to_show
from pgm_explorer.cli.sources import (
    column_name,
    is_table,
    lecture_to_show,
    print_notes,
    split_conditions,
)
from pgm_explorer.export.files import export_scene
from pgm_explorer.export.settings import available_charts, format_of, with_chosen_panes
from pgm_explorer.export.worksheets.series import variant_numbers
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.columns import without_personal_columns
from pgm_explorer.scene.edits.lecture import add_slides, set_slide
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import is_scene_file
from pgm_explorer.scene.state import Scene


def run(arguments: Namespace) -> None:
    format_of(arguments.out)  # before a large table is read
    sources = [(path, None) for path in arguments.sources]
    sources += [(None, name) for name in arguments.examples]
    first, *rest = (
        _scenes(Namespace(**vars(arguments), source=path, example=name)) for path, name in sources
    )
    lecture = Lecture(first)
    for scenes in rest:
        lecture = add_slides(lecture.at(len(lecture.scenes)), scenes)
    lecture = _with_flags(lecture.at(0), arguments)
    if len(lecture.scenes) > 1 and arguments.sheet_kind:
        raise InputError("A worksheet needs a single scene, but this is a lecture of several.")
    notes = export_scene(lecture, arguments.out, protected=_protected_files(arguments))
    for scene in lecture.scenes:
        if scene.view.workspace == "points":
            print_notes(Analysis(with_chosen_panes(scene)).notes)
    print_notes(notes)


def _protected_files(arguments: Namespace) -> list[Path]:
    """Return the inputs that must not be replaced. The first scene file may be updated in place."""
    sources = arguments.sources
    if sources and is_scene_file(sources[0]) and is_scene_file(arguments.out):
        sources = sources[1:]
    return [*sources, arguments.test] if arguments.test else sources


def _scenes(arguments: Namespace) -> tuple[Scene, ...]:
    """Load the scenes of one source, with the flags applied."""
    scenes = tuple(flagged_to_show(scene, arguments) for scene in lecture_to_show(arguments).scenes)
    if not (is_table(arguments) and is_scene_file(arguments.out)):
        return scenes
    # A scene file is for handing on, and names or addresses in the table are easily forgotten.
    flagged = [*(arguments.categorical or ()), *(ref for ref, _ in split_conditions(arguments)[0])]
    kept = [column_name(scenes[0], arguments, reference) for reference in flagged]
    scene, names = without_personal_columns(scenes[0], kept)
    if names:
        print_notes(
            [
                f"The scene leaves out {listed(names, 30)}, which no model uses and which could "
                "identify people. To keep every column, open the table in the window and save."
            ]
        )
    return (scene,)


def _with_flags(lecture: Lecture, arguments: Namespace) -> Lecture:
    """Apply the export flags over each slide's settings. A slide skips any chart that it lacks."""
    offered = list(
        dict.fromkeys(key for scene in lecture.scenes for key in available_charts(scene))
    )
    if missing := [key for key in arguments.charts or () if key not in offered]:
        raise InputError(
            f"This scene has no chart {listed(missing)}. It has {listed(offered, 99)}."
        )

    def flagged(scene: Scene) -> Scene:
        slide = scene.slide
        width, height = arguments.size or (slide.width, slide.height)
        charts = tuple(key for key in arguments.charts or () if key in available_charts(scene))
        if charts == ("em",):
            scene = set_slide(scene, animation="em")
        if arguments.theme:
            setting = "sheet_theme" if arguments.sheet_kind else "theme"
            scene = set_slide(scene, **{setting: arguments.theme})
        if arguments.sheet_kind:  # these flags write OUT and no other sheet
            scene = set_slide(scene, variant=variant_numbers(slide)[0], variant_count=1)
        return set_slide(
            scene,
            width=width,
            height=height,
            steps=arguments.steps or slide.steps,
            panes=() if arguments.models else slide.panes,
            charts=charts or slide.charts,
            sheet=arguments.sheet_kind or "slides",
        )

    lecture = Lecture(tuple(map(flagged, lecture.scenes)))
    if arguments.title is None:
        return lecture
    if arguments.sheet_kind:
        return lecture.with_scene(set_slide(lecture.scene, sheet_title=arguments.title))
    return lecture.with_scene(set_slide(lecture.scene, title=arguments.title, typeset_title=False))

"""The slides of a lecture: adding them, their order, and what each shows."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from pgm_explorer.base.progress import Progress
from pgm_explorer.gui.state.session import Session, prepared
from pgm_explorer.gui.widgets.basic import Lazy, literal_tip
from pgm_explorer.gui.window.dialogs import TABLE_PATTERNS
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.lecture import add_slides, move_slide, remove_slide
from pgm_explorer.scene.examples import GROUPS, example
from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import SUFFIX, is_scene_file, read_lecture
from pgm_explorer.scene.state import Scene

_MENU = "Slides"


def install(window: MainWindow) -> None:
    session = window.session

    def preparing() -> bool:
        return not session.scratch

    def several() -> bool:
        return preparing() and len(session.lecture.scenes) > 1

    def edit(label: str, change: Callable[[Lecture], Lecture]) -> Callable[[], object]:
        return lambda: session.edit_lecture(label, change)

    def strip() -> QWidget:
        from pgm_explorer.gui.features.slides.strip import SlideStrip

        return SlideStrip(window)

    def panel() -> QWidget:
        from pgm_explorer.gui.features.slides.panel import SlidePanel

        return SlidePanel(window)

    menu = window.commands.group(_MENU, 70, preparing)
    copy = edit("Add slide", lambda lecture: add_slides(lecture, [lecture.scene]))
    menu.add(
        "add-slide",
        "Add slide",
        "Add a copy of this scene, as the next slide of a lecture",
        copy,
        "Ctrl+M",
    )
    tip = "Add tables or scene files after this slide"
    menu.add("add-files", "Add files as slides…", tip, partial(_ask_for_files, window))
    for topic, members in GROUPS.items():
        examples = window.commands.menu(f"{_MENU}/Add an example/{topic}", 70)
        for member in members:
            action = examples.addAction(member.title, partial(_add_example, session, member.name))
            action.setToolTip(literal_tip(member.summary))

    menu = window.commands.group(_MENU, 71, several)
    for key, text, keys, by in (
        ("previous", "Previous", "Ctrl+PgUp", -1),
        ("next", "Next", "Ctrl+PgDown", 1),
    ):
        go = partial(lambda by: session.go_to(session.lecture.place + by), by)
        menu.add(f"{key}-slide", f"{text} slide", f"Show the {key} slide", go, keys)
    for key, by in (("up", -1), ("down", 1)):
        move = partial(lambda by, lecture: move_slide(lecture, lecture.place + by), by)
        menu.add(
            f"slide-{key}",
            f"Move slide {key}",
            "Reorder the slides. You can also drag their pictures",
            edit("Move slide", move),
        )
    menu.add(
        "delete-slide",
        "Delete slide",
        "Delete this slide. Undo brings it back",
        edit("Delete slide", remove_slide),
    )

    window.side.add_section("Slide", Lazy(panel), order=-20, shown=several)
    window.body.insertWidget(0, lazy := Lazy(strip))
    lazy.setVisible(several())
    session.changed.connect(lambda: lazy.setVisible(several()))


def add_files(session: Session, paths: Sequence[Path]) -> None:
    """Add the files as slides. If one cannot be read, none is added."""

    def read(progress: Progress) -> tuple[list[Scene], list[str]]:
        scenes, notes = list[Scene](), list[str]()
        for path in paths:
            if is_scene_file(path):
                scenes += read_lecture(path, progress).scenes
            else:
                opened = open_file(Request(path), progress)
                scenes.append(opened.scene)
                notes += opened.notes
        return list(map(prepared, scenes)), notes

    def add(result: tuple[list[Scene], list[str]]) -> None:
        scenes, notes = result
        if session.scratch:
            session.refuse("Slides cannot be added while presenting.")
        elif session.edit_lecture("Add slides", lambda lecture: add_slides(lecture, scenes)):
            session.tool = "point" if session.scene.dataset.is_canvas else "select"
            for path in paths:
                session.file_read.emit(path)
            session.say(*notes)

    session.tasks.start("Opening", read, add)


def _ask_for_files(window: MainWindow) -> None:
    source = window.document.source
    filters = f"Scenes and tables (*{SUFFIX} {TABLE_PATTERNS});;All files (*)"
    names, _ = QFileDialog.getOpenFileNames(
        window, "Add as slides", str(source.parent if source else ""), filters
    )
    if names:
        add_files(window.session, list(map(Path, names)))


def _add_example(session: Session, name: str) -> None:
    session.edit_lecture("Add slide", lambda lecture: add_slides(lecture, [example(name)]))

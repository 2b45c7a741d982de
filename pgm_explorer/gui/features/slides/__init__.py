"""The slides of a lecture: adding them, their order, and what each shows."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from pgm_explorer.base.formatting import plain_maths
from pgm_explorer.base.progress import Progress
from pgm_explorer.gui.state.session import Session, prepared
from pgm_explorer.gui.widgets.basic import Lazy, literal_tip
from pgm_explorer.gui.window.dialogs import TABLE_PATTERNS
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.lecture import add_slides, add_text_slide, move_slide, remove_slide
from pgm_explorer.scene.examples import GROUPS, example
from pgm_explorer.scene.io.opening import Request, open_file
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import SUFFIX, is_scene_file, read_lecture
from pgm_explorer.scene.state import Scene

_MENU = "Slides"
_HINTS = {
    "panes": "This is the slide as it will be exported. Click it, or press F6, to edit the panes.",
    "chart": "This is the slide as it will be exported. Click it to write a note, or drag for an "
    "arrow. Right-click deletes a note, and F6 goes back.",
    "text": "Type under Slide. Begin a line with - for a bullet. Put LaTeX between two $ signs.",
}


def install(window: MainWindow) -> None:
    session = window.session

    def preparing() -> bool:
        return not session.scratch

    def several() -> bool:
        return preparing() and len(session.lecture.scenes) > 1

    def edit(label: str, change: Callable[[Lecture], Lecture]) -> Callable[[], object]:
        return lambda: session.edit_lecture(label, change)

    def add_text() -> None:
        if session.edit_lecture("Add slide", add_text_slide):
            window.side.reveal(section)
            window.focus_control("Slide title")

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
    tip = "Add a slide that is only a title, or a few lines of text with formulas"
    menu.add("add-text-slide", "Add a slide of text", tip, add_text)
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

    _install_preview(window)
    section = window.side.add_section(
        "Slide",
        Lazy(panel),
        order=40,
        shown=preparing,
        summary=lambda: plain_maths(session.scene.slide.title),
    )
    window.body.insertWidget(0, lazy := Lazy(strip))
    lazy.setVisible(several())

    def follow() -> None:
        if several() and lazy.isHidden():  # the lecture has just begun
            section.fold(False)
        lazy.setVisible(several())

    section.fold(not several())
    session.changed.connect(follow)


def _install_preview(window: MainWindow) -> None:
    session, wanted = window.session, False

    def build() -> QWidget:
        from pgm_explorer.gui.features.slides.preview import SlidePreview

        return SlidePreview(window, lambda: want(False))

    def want(on: bool) -> None:
        nonlocal wanted
        wanted = on
        update_hint()
        session.redraw()

    def shown() -> bool:
        return not session.scratch and (wanted or session.scene.is_text)

    def first_chart() -> str:
        from pgm_explorer.export.settings import as_slide  # it loads every chart

        return as_slide(session.scene).slide.charts[0]

    def update_hint() -> None:
        hint = ""
        if shown():
            hint = _HINTS.get(first_chart(), _HINTS["chart"])
        if hint != session.hint:
            session.hint = hint
            session.redraw()  # the status strip may have read the old one already

    window.stack.addWidget(page := Lazy(build))
    window.cover = lambda: page if shown() else None
    session.changed.connect(update_hint)
    # A note on a chart is made on the slide itself, and any other tool needs the panes.
    for key in window.tools:
        chosen = partial(lambda key: want(key == "note" and first_chart() != "panes"), key)
        window.commands.actions[f"tool-{key}"].triggered.connect(lambda _=False, run=chosen: run())
    window.commands.group(_MENU, 80, lambda: not (session.scratch or session.scene.is_text)).add(
        "preview-slide",
        "Preview the slide",
        "See this slide as it will be exported, or go back to editing",
        lambda: want(not wanted),
        "F6",
        checked=shown,
    )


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

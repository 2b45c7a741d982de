"""The Examples menu, and the description that any scene may carry."""

from functools import cache, partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.features.examples.notes import NotesEditor, NotesPanel, has_notes, notes_of
from pgm_explorer.gui.widgets.basic import tool_button
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.examples import (
    EXAMPLES,
    FIRST_EXAMPLE,
    GROUPS,
    LECTURE,
    LECTURE_SUMMARY,
    LECTURE_TITLE,
    example,
    example_lecture,
)

_PRESENT = "F5 presents this lecture, and the arrow keys step through it."
_EDIT_TIP = "Write a title, what to notice and one thing to try. They are saved with the scene"


def install(window: MainWindow) -> None:
    session = window.session

    @cache
    def editor() -> QWidget:
        return NotesEditor(session, window)

    def edit_notes() -> None:
        editor().show()
        editor().activateWindow()

    edit = tool_button("Edit", "Edit the description", _EDIT_TIP, edit_notes)
    section = window.side.add_section(
        "About",
        NotesPanel(session),
        order=90,
        corner=edit,
        shown=lambda: has_notes(session.scene) and not session.scratch,
    )
    last_notes = notes_of(session.scene)

    def fold_at_start() -> None:
        """Fold the notes of the opening scene, to keep the first view calm."""
        section.fold(session.scene.title == EXAMPLES[FIRST_EXAMPLE].title)

    def show_notes() -> None:
        section.fold(False)

    def unfold_new_notes() -> None:
        nonlocal last_notes
        if last_notes != notes_of(session.scene):
            last_notes = notes_of(session.scene)
            show_notes()

    def open_example(name: str) -> None:
        scene = example(name)
        notes = f"Try this: {scene.exercise}", scene.credit
        if window.document.open(scene, notes if window.side.isHidden() else ()):
            show_notes()

    fold_at_start()
    QTimer.singleShot(0, section, fold_at_start)  # again, once the remembered folds are restored
    session.changed.connect(unfold_new_notes)
    window.commands.group("Examples", 0).add(
        f"example-{LECTURE}",
        LECTURE_TITLE,
        LECTURE_SUMMARY,
        lambda: window.document.open(example_lecture(LECTURE), [_PRESENT]),
    )
    for topic, members in GROUPS.items():
        menu = window.commands.group(f"Examples/{topic}", 10)
        for entry in members:
            menu.add(
                f"example-{entry.name}",
                entry.title,
                entry.summary,
                partial(open_example, entry.name),
            )
    menu = window.commands.group("Edit", 90)
    menu.add("edit-notes", "Describe &the scene…", _EDIT_TIP, edit_notes)

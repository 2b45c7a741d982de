import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from pgm_explorer.scene.examples import example
from pgm_explorer.scene.lecture import Lecture
from tests.gui.helpers import focus_first_number


def test_option_and_a_digit_types_in_a_text_box_and_shows_a_tab_outside(open_window):
    app = open_window(example("words-tiny"))
    shown = []
    for action in app.window.commands.actions.values():
        if action.shortcut().toString() == "Alt+3":
            action.triggered.connect(lambda: shown.append(3))
    box = next(box for box in app.window.findChildren(QPlainTextEdit) if box.isVisible())
    box.setFocus()
    QTest.sendKeyEvent(
        QTest.KeyAction.Click, box, Qt.Key.Key_3, "#", Qt.KeyboardModifier.AltModifier
    )
    assert "#" in box.toPlainText() and not shown
    app.keys("Alt+3")  # as on Windows and Linux, where it types no sign
    assert shown == [3]
    app.window.side.setFocus()
    QTest.sendKeyEvent(
        QTest.KeyAction.Click, app.window, Qt.Key.Key_3, "#", Qt.KeyboardModifier.AltModifier
    )
    assert shown == [3, 3]


@pytest.fixture
def app(open_window):
    """Open a lecture whose Data tab has the focus, on the first number."""
    app = open_window(Lecture((example("iris"), example("iris"))))
    focus_first_number(app)
    return app


def test_f2_edits_the_cell_and_renames_no_class(app):
    for _ in range(2):
        app.keys("F2")
        assert app.control("Rows").isAncestorOf(editor := QApplication.focusWidget())
        assert editor.text() == "5.1"


def test_typing_on_a_cell_edits_it_and_runs_no_command(app):
    for character in "-2.5":
        QTest.keyClick(QApplication.focusWidget(), character)
    app.keys("Return")
    assert app.positions[0, 0] == -2.5 and app.session.active_class == 0
    assert app.scene.view.bounds == example("iris").view.bounds


def test_copy_in_a_table_takes_the_cell(app):
    app.keys("Ctrl+C")
    app.settle()
    assert QApplication.clipboard().text() == "5.1"
    QApplication.clipboard().clear()


def test_delete_in_the_slide_strip_spares_the_selected_rows(app):
    assert len(app.session.selection) == 1
    app.control("Slides").setFocus()
    app.keys("Delete")
    assert [scene.points.count for scene in app.session.lecture.scenes] == [150]

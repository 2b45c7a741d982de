from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from pgm_explorer.scene.examples import example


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

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.scenes import mixed_table, opened_text


def test_a_formula_is_completed_previewed_and_applied(open_window, qtbot):
    app = open_window(opened_text(mixed_table()))
    app.run("filter")
    dialog = QApplication.activeModalWidget()

    def preview():
        qtbot.waitUntil(lambda: dialog.settled)
        return dialog.preview.text()

    QTest.keyClicks(dialog.formula, "rou")
    QTest.keyClick(dialog.formula.names.popup(), Qt.Key.Key_Return)
    QTest.keyClicks(dialog.formula, " == 'rnig'")
    assert dialog.formula.text() == "route == 'rnig'"
    assert "rnig&#x27;</u>" in preview() and "ring" in preview()
    dialog.formula.setText("route != 'ring'")
    assert "of the 120 rows" in preview() and not app.scene.dataset.row_filter
    QTest.keyClick(dialog.formula, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: app.scene.dataset.row_filter == "route != 'ring'")
    app.draw()
    assert any(caption.startswith("Filter: route") for caption in app.captions())

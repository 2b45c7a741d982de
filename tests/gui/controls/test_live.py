from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pgm_explorer.scene.examples import example


def test_a_number_being_typed_survives_a_redraw_and_is_a_step_of_its_own(open_window):
    app = open_window(example("words-spam"))
    app.run("words-tab-generate")
    box = app.control("Length")
    for text in ("20", "35"):
        box.selectAll()
        QTest.keyClicks(box, text)
        app.session.redraw()
        app.draw()
        QTest.keyClick(box, Qt.Key.Key_Return)
    assert app.scene.words.generated_length == 35
    app.run("undo")
    assert app.scene.words.generated_length == 20

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pgm_explorer.scene.examples import example


def test_arrow_keys_turn_the_pages_of_every_tab(open_window):
    app = open_window(example("penguins"))
    for tab, first in (("probe", "Bayes' rule"), ("experiments", "No experiment")):
        app.run(f"tab-{tab}")
        QTest.keyClick(app.control(first), Qt.Key.Key_Up)
        QTest.keyClick(app.control(first), Qt.Key.Key_Down)
        app.draw()
        assert QApplication.focusWidget().isChecked() and not app.control(first).isChecked()
    assert app.scene.view.tabs.probe == "slice"
    assert app.scene.view.experiment == "sample"

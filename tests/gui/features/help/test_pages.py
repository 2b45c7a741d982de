from PySide6.QtWidgets import QDialog, QLabel

from pgm_explorer.scene.examples import example


def test_the_shortcut_sheet_fits_a_projector(open_window):
    app = open_window(example("three-classes"))
    app.keys("F1")
    sheet = app.window.findChild(QDialog, "Keys and mouse")
    text = sheet.findChild(QLabel).text()
    assert text.index(">Save<") < text.index("Ctrl+E") < text.index(">Quit<")
    assert sheet.width() < 1280 and sheet.height() < 690

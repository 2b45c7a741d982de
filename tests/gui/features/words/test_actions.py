from PySide6.QtWidgets import QDialog

from pgm_explorer.gui.features.words.actions import open_documents
from pgm_explorer.scene.examples.words import tiny
from pgm_explorer.scene.state import Scene


def test_opening_a_table_and_choosing_other_columns(open_window, tmp_path):
    (tmp_path / "a.csv").write_text("text,label,lang\ngood film,pos,en\nfilm nul,neg,fr\n")
    app = open_window(Scene())
    open_documents(app.window, tmp_path / "a.csv")
    app.settle()
    assert (app.scene.view.workspace, app.scene.class_names) == ("words", ("neg", "pos"))
    assert "2 documents in 2 classes" in app.message
    app.run("words-columns")
    app.settle()
    app.control("Class column").setCurrentText("lang")
    next(d for d in app.window.findChildren(QDialog) if d.isVisible()).accept()
    app.settle()
    assert app.scene.class_names == ("en", "fr")


def test_an_unreadable_file_loses_nothing(open_window, tmp_path):
    app = open_window(tiny())
    before = app.scene
    open_documents(app.window, tmp_path / "missing.tsv")
    app.settle()
    assert app.scene is before and "Cannot read missing.tsv" in app.message

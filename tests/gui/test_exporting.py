from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog

from pgm_explorer.scene.examples import example


def test_the_window_exports_the_selected_pane(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a"), "PDF (*.pdf)")
    )
    app = open_window(example("iris"))
    app.run("export-pane")
    app.settle()
    text = PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    assert "setosa" in text and "QDA" not in text

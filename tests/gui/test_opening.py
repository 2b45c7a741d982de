from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.driver import LEFT, PLAIN

TABLE = "width,height,kind\n1,2,elm\n2,1,elm\n2,3,elm\n5,6,oak\n6,5,oak\n7,7,oak\n"


def drop(app, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(600, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(app.window, event)
    app.settle()


def test_a_table_opens_from_the_menu(open_window, tmp_path, monkeypatch):
    (tmp_path / "trees.csv").write_text(TABLE)
    monkeypatch.setattr(
        QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "trees.csv"), "")
    )
    app = open_window()
    app.keys("Ctrl+O")
    app.settle()
    assert (app.scene.axis_names, app.scene.class_names) == (("width", "height"), ("elm", "oak"))


def test_a_dropped_table_opens_and_a_bad_one_leaves_the_scene(open_window, tmp_path):
    (tmp_path / "trees.csv").write_text(TABLE)
    app = open_window()
    drop(app, tmp_path / "trees.csv")
    opened = app.scene
    assert opened.points.count == 6
    drop(app, tmp_path / "gone.csv")
    assert app.scene is opened and "gone.csv" in app.message

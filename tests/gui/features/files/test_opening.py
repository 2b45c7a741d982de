import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from pgm_explorer.scene.scenefile import write_scene
from tests.driver import LEFT, PLAIN
from tests.scenes import blobs, scene_of

TABLE = "width,height,kind\n1,2,elm\n2,1,elm\n2,3,elm\n5,6,oak\n6,5,oak\n7,7,oak\n"

# PySide 6.9 makes a drag event only from a QPoint, which 6.12 deprecates.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")


def drop(app, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(600, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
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
    assert (app.scene.plane.names, app.scene.class_names) == (("width", "height"), ("elm", "oak"))


def test_a_dropped_table_opens_and_a_bad_one_leaves_the_scene(open_window, tmp_path):
    (tmp_path / "trees.csv").write_text(TABLE)
    app = open_window()
    drop(app, tmp_path / "trees.csv")
    opened = app.scene
    assert opened.points.count == 6
    drop(app, tmp_path / "gone.csv")
    assert app.scene is opened and "gone.csv" in app.message


def test_a_dropped_scene_opens_as_its_file(open_window, tmp_path):
    write_scene(scene_of(*blobs()), path := tmp_path / "Week 3.PGMSCENE")
    app = open_window()
    drop(app, path)
    assert app.scene.points.count == 90 and app.window.document.path == path


def test_a_dropped_folder_opens_as_documents(open_window, tmp_path):
    for name, text in (("ham", "see you at noon"), ("spam", "win a prize")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "1.txt").write_text(text)
    app = open_window()
    drop(app, tmp_path)
    assert app.scene.view.workspace == "words" and app.scene.classes[1].documents == (
        "win a prize",
    )


def test_a_table_holds_documents_while_words_shows_and_again_from_the_recent_files(
    open_window, tmp_path
):
    path = tmp_path / "mail.csv"
    path.write_text("text,label\n" + "see you at noon,ham\nwin a big prize,spam\n" * 2)
    app = open_window()
    app.run("workspace-words")
    drop(app, path)
    other = open_window()
    menu = other.window.commands.menu("File/Open &recent")
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    other.settle()
    assert app.scene.classes == other.scene.classes
    assert other.scene.classes[0].documents == ("see you at noon",) * 2

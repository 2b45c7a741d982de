import pytest
from PySide6.QtWidgets import QApplication

from pgm_explorer.scene.examples.words import tiny
from pgm_explorer.scene.state import Scene
from tests.gui.features.words.helpers import type_into, winner, written
from tests.gui.helpers import choose


def test_documents_can_be_typed_edited_moved_and_removed(open_window):
    app = open_window(Scene())
    app.run("workspace-words")
    app.tick("Type documents")
    assert QApplication.focusWidget() is app.control("New document")
    type_into(app, "New document", "\n")
    assert "empty" in app.message
    type_into(app, "New document", "red apple\ngreen pear\n")
    assert "second class" in " ".join(written(app, "Waterfall"))
    choose(app, "Class of the document", "B")
    type_into(app, "Document", "ripe plum", replace=True)
    assert [info.documents for info in app.scene.classes] == [("red apple",), ("ripe plum",)]
    app.tick("Classify document")
    assert winner(app) == "B  80.0%"
    app.tick("Previous document")
    assert app.control("Documents").currentIndex().row() == 0
    app.tick("Remove document")
    assert app.scene.classes[0].documents == ()
    app.run("undo")
    assert app.control("Documents").model().index(0, 1).data() == "red apple"


@pytest.mark.parametrize("edit", ["remove", "move", "rewrite"])
def test_undo_shows_the_document_that_it_brings_back(open_window, edit):
    last = len(tiny().classes[0].documents) - 1
    app = open_window(tiny().with_tabs(words="documents", document=(0, last)))
    if edit == "remove":
        app.tick("Remove document")
    elif edit == "move":
        choose(app, "Class of the document", app.scene.class_names[1])
    else:
        type_into(app, "Document", "other", replace=True)
    app.tick("Next document")
    app.run("undo")
    assert app.scene.view.tabs.document == (0, last)
    assert app.control("Document").toPlainText() == tiny().classes[0].documents[last]

import threading
from collections import Counter

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from pgm_explorer.figures.marks import Text
from pgm_explorer.gui.features.words import TABS
from pgm_explorer.gui.features.words.actions import open_documents
from pgm_explorer.models.words import bags
from pgm_explorer.scene.edits.words import set_words
from pgm_explorer.scene.examples.words import spam, tiny
from pgm_explorer.scene.state import Scene
from tests.corpora import hard_word_scenes, large, three_topics
from tests.driver import LEFT, PLAIN


def type_into(app, name, text, replace=False):
    """Through the window, so that its shortcuts get their chance at each key."""
    widget = app.control(name)
    widget.setFocus()
    if replace:
        widget.selectAll()
    for character in text:
        key = Qt.Key.Key_Return if character == "\n" else character
        QTest.keyClick(app.window.windowHandle(), key)
    app.draw()


def choose(app, name, text):
    box = app.control(name)
    box.activated.emit(box.findText(text))
    app.draw()


def winner(app):
    return app.control("Verdict").text()


def written(app, name):
    figure = app.control(name).figure
    marks = [*figure.frames, *(mark for plot in figure.plots for mark in plot.marks)]
    return [mark.text for mark in marks if isinstance(mark, Text)]


def look(app, word):
    """Return the commonest colour on a word of the message, and whether it is struck out."""
    editor = app.control("Message")
    box = next(box for own, box in editor.words_in_sight() if own == word).toRect()
    image = editor.viewport().grab(box.adjusted(1, 0, -1, 0)).toImage()
    rows = [[image.pixel(x, y) for x in range(image.width())] for y in range(image.height())]
    background = Counter(pixel for row in rows for pixel in row).most_common(1)[0][0]
    lined = any(len(set(row)) == 1 and QColor(row[0]).lightness() < 110 for row in rows)
    return QColor(background), lined


def ignored(app, word):
    return look(app, word) == (QColor("white"), True)


def test_typing_a_message_changes_the_verdict(open_window):
    app = open_window(set_words(spam(), message=""))
    assert winner(app) == "not spam  58.0%"
    type_into(app, "Message", "claim free cash")
    assert winner(app).startswith("spam")
    type_into(app, "Message", " at the meeting tomorrow morning")
    assert winner(app).startswith("not spam")
    assert {"claim", "tomorrow"} <= set(written(app, "Waterfall"))


def test_typing_is_one_undo_step_and_fires_no_shortcut(monkeypatch, open_window):
    # On a busy machine, a stall between two keys would count as a pause.
    monkeypatch.setattr("pgm_explorer.gui.features.words.editor._PAUSE_SECONDS", float("inf"))
    app = open_window(set_words(tiny(), message=""))
    type_into(app, "Message", "n 2 f z + goal")
    assert app.scene.words.message == "n 2 f z + goal"
    assert (len(app.scene.classes), app.session.active_class) == (2, 0)
    app.keys("Ctrl+Z")
    assert app.control("Message").toPlainText() == ""
    assert app.session.history.undo_label is None
    app.keys("Ctrl+Shift+Z")
    assert app.control("Message").toPlainText() == "n 2 f z + goal"


def test_words_are_tinted_by_their_evidence_or_struck_out(open_window):
    app = open_window(set_words(tiny(), message="😀 Goal team 😀 vote today"))
    goal, team, vote = (look(app, word)[0] for word in ("goal", "team", "vote"))
    assert goal.blue() > goal.red() and vote.red() > vote.blue()
    assert goal.lightness() < team.lightness()
    assert ignored(app, "today") and not look(app, "vote")[1]
    editor = app.control("Message")
    inside = editor.cursorRect(editor.document().find("Go")).center()
    assert editor.word_tip(inside) == "“goal”: 3 in sport, 0 in politics. Log-ratio +1.39."


def test_tints_follow_a_long_message_as_it_scrolls(open_window):
    app = open_window(set_words(tiny(), message="goal\n" * 30 + "goal win " * 5000 + "\nvote"))
    editor = app.control("Message")
    editor.verticalScrollBar().setValue(0)
    assert "vote" not in dict(editor.words_in_sight())
    editor.verticalScrollBar().setValue(editor.verticalScrollBar().maximum())
    colour, _ = look(app, "vote")
    assert colour.red() > colour.blue() and len(editor.words_in_sight()) < 400
    assert winner(app) == "sport  > 99.9%"


def test_no_smoothing_shows_and_explains_the_veto(open_window):
    app = open_window(tiny())
    assert winner(app) == "sport  55.9%"
    QTest.keyClick(app.control("Smoothing"), Qt.Key.Key_Home)
    app.draw()
    assert (app.scene.words.smoothing, winner(app)) == (0, "politics  100%")
    assert "“vote” never occurs in sport" in app.control("Explanation").text()
    assert look(app, "vote")[1]


def test_smoothing_can_be_typed(open_window):
    app = open_window(tiny())
    type_into(app, "Smoothing value", "0,25\n", replace=True)
    type_into(app, "Smoothing value", "-1\n", replace=True)
    assert "from 0 upward" in app.message
    assert (app.scene.words.smoothing, app.control("Smoothing value").text()) == (0.25, "0.25")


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


def test_the_layers_of_the_panes_are_not_on_offer(open_window):
    actions = open_window(tiny()).window.commands.actions
    layers = [key for key in actions if key.startswith(("layer-", "heatmap-", "ellipses-"))]
    assert layers and not any(actions[key].isEnabled() for key in layers)


def test_the_invitation_opens_an_example(open_window):
    app = open_window(Scene().with_view(workspace="words"))
    app.tick("Tiny example")
    assert winner(app) == "sport  55.9%"


def test_the_pair_is_chosen_when_there_are_more_classes(open_window):
    app = open_window(three_topics(message="swim nap"))
    app.tick("Compare the best two")
    assert app.scene.words.pair == (2, 0)
    choose(app, "Second class", "dogs")
    choose(app, "First class", "dogs")
    assert app.scene.words.pair == (1, 2)
    app.run("words-swap")
    assert any(text.startswith("← dogs") for text in written(app, "Waterfall"))


def test_the_vocabulary_sorts_and_searches(open_window):
    app = open_window(tiny())
    table = app.control("Vocabulary")
    rows = table.model()

    def cells(column):
        return [rows.index(row, column).data() for row in range(rows.rowCount())]

    assert cells(0) == ["goal", "team", "win", "tax", "vote"]
    assert [cells(j)[0] for j in range(1, 6)] == ["3", "0", "0.333", "0.0833", "+1.39"]
    table.sortByColumn(2, Qt.SortOrder.DescendingOrder)
    assert cells(2) == ["3", "2", "1", "1", "0"]
    type_into(app, "Search words", "T")
    assert cells(0) == ["vote", "tax", "team"]


def test_clicking_a_dot_shows_its_document(open_window):
    app = open_window(tiny().with_tabs(words="plot"))
    view = app.control("Document plot")
    plot = view.figure.plots[1]
    dots = next(mark for mark in plot.marks if mark.role == "points")
    x, y = dots.positions[dots.positions[:, 0].argmax()] + plot.box[:2]
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, QPoint(round(x), round(y)))
    app.draw()
    assert app.control("Document").toPlainText() == "vote tax tax team"
    assert any(mark.role == "picked" for mark in view.figure.plots[1].marks)
    assert not app.window.document.modified


def test_a_generated_document_can_be_drawn_again_and_classified(open_window):
    app = open_window(spam().with_tabs(words="generate"))
    first = written(app, "Generated document")
    app.tick("Generate a document")
    assert written(app, "Generated document") != first
    type_into(app, "Length", "5\n", replace=True)
    app.tick("Classify generated")
    words = app.scene.words.message.split()
    assert len(words) == 5 and set(words) <= set(written(app, "Generated document"))


def test_validation_follows_the_folds(open_window):
    app = open_window(spam())
    app.run("words-tab-errors")
    type_into(app, "Folds", "10\n", replace=True)
    app.settle()
    shown = written(app, "Confusion matrices")
    assert "10-fold validation" in shown and sum("correct" in text for text in shown) == 2


def test_a_large_corpus_is_counted_once_and_on_a_worker(open_window, monkeypatch):
    counted, count = [], bags._count_all

    def spy(texts, progress):
        counted.append((len(texts), threading.current_thread() is threading.main_thread()))
        return count(texts, progress)

    monkeypatch.setattr(bags, "_count_all", spy)
    app = open_window(large().with_tabs(document=(0, 0)))
    app.settle()
    type_into(app, "Message", "w1 novel")
    QTest.keyClick(app.control("Smoothing"), Qt.Key.Key_Right)
    app.draw()
    assert winner(app).startswith("a") and ignored(app, "novel")
    type_into(app, "Document", "novel", replace=True)
    app.settle()
    assert not ignored(app, "novel")
    assert counted[0] == (2200, False) and set(counted[1:]) == {(1, False)}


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


@pytest.mark.parametrize("view", TABS)
def test_every_tab_copes_with_hard_scenes(open_window, view):
    app = open_window(tiny().with_tabs(words=view))
    for scene in hard_word_scenes().values():
        app.session.edit("Open", lambda _, scene=scene: scene.with_tabs(words=view))
        app.draw()
        assert app.window.size().toTuple() == (1280, 720)
        assert app.window.tabs.shown.title == TABS[view][0]

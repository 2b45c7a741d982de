import threading
from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from pgm_explorer.models.words import bags
from pgm_explorer.scene.edits.words import set_words
from pgm_explorer.scene.examples.words import spam, tiny
from tests.corpora import large, three_topics
from tests.gui.features.words.helpers import type_into, winner, written
from tests.gui.helpers import choose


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


def test_the_pair_is_chosen_when_there_are_more_classes(open_window):
    app = open_window(three_topics(message="swim nap"))
    app.tick("Compare the best two")
    assert app.scene.words.pair == (2, 0)
    choose(app, "Second class", "dogs")
    choose(app, "First class", "dogs")
    assert app.scene.words.pair == (1, 2)
    app.run("words-swap")
    assert any(text.startswith("← dogs") for text in written(app, "Waterfall"))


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

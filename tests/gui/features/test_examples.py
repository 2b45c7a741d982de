import re
from dataclasses import replace

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from pgm_explorer.gui.window.side_panel import Section
from pgm_explorer.scene.examples import EXAMPLES, FIRST_EXAMPLE, example
from pgm_explorer.tables.columns.missing_codes import HOW_TO_KEEP
from tests.scenes import AWKWARD_NAME, blobs, scene_of


def notes(app):
    labels = app.window.findChild(Section, "section-about").findChildren(QLabel)
    return [label.text() for label in labels if label.isVisible()]


def test_every_example_opens_from_the_menu_with_its_notes(open_window):
    app = open_window(example(FIRST_EXAMPLE))
    assert notes(app) == []
    side = app.window.side
    widths = side.width(), side.viewport().width()
    for name, each in EXAMPLES.items():
        app.run(f"example-{name}")
        assert notes(app)[:2] == [each.title, app.scene.story]
        section = app.window.findChild(Section, "section-about")
        assert section.visibleRegion().boundingRect() == section.rect(), "they are cut off"
        assert (side.width(), side.viewport().width()) == widths
        side.verticalScrollBar().setValue(1000)
        assert side.widget().width() <= side.viewport().width()


def test_with_the_side_panel_folded_away_an_example_says_its_exercise(open_window):
    app = open_window()
    app.run("side-panel")
    app.run("example-penguins")
    assert app.scene.exercise in app.message and app.scene.credit in app.message


def test_a_lecturer_writes_notes_and_can_undo_them(open_window):
    app = open_window(replace(scene_of(*blobs()), title="Week 3"))
    assert notes(app) == []
    app.run("edit-notes")
    story = app.control("What to notice")
    QTest.keyClicks(story, f"{AWKWARD_NAME} ")
    app.draw()
    QTest.keyClicks(story, "x" * 80)
    app.draw()
    assert notes(app) == ["Week 3", f"{AWKWARD_NAME} {'x' * 80}"]
    assert app.window.side.widget().width() <= app.window.side.viewport().width()
    app.run("undo")
    assert (app.scene.story, story.toPlainText()) == ("", "")


def test_exercises_and_advice_name_controls_that_exist(open_window):
    app = open_window()
    for name in EXAMPLES:
        scene = example(name)
        for heading in re.findall(r"Under (This view|[A-Z]\w+)", scene.exercise):
            app.window.document.open(scene)
            app.draw()
            assert app.control(heading), name
    command = app.window.commands.table["import-again"]
    assert f"{command.menu} > {command.text.replace('&', '').rstrip('…')}" in HOW_TO_KEEP

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.gui.features.search.entries import SYNONYMS, all_entries, matching
from pgm_explorer.scene.examples import EXAMPLES, example


@pytest.fixture
def app(open_window):
    return open_window(example("three-classes"))


def choose(app, query):
    app.run("search")
    field = app.control("Search for")
    QTest.keyClicks(field, query)
    QTest.keyClick(field, Qt.Key.Key_Return)
    app.settle()


def test_the_words_of_courses_lead_to_the_right_command(app):
    assert SYNONYMS.keys() <= app.window.commands.table.keys()
    entries = list(all_entries(app.window))
    for query, title in {
        "GDA": "LDA",
        "covariance": "Estimates",
        "homework": "Make a worksheet…",
        "bayes error": "Type in Gaussians",
        "3D": "Surface",
        "cross-validation": "5 folds (cross-validation)",
        "regularized": "RDA blend",
        "laplace smooth": "Smoothing λ…",
    }.items():
        assert matching(entries, query)[0].title == title, query
    assert matching(entries, "powerpoint")[0].keys == "Ctrl+E"
    assert not matching(entries, "") and not matching(entries, "<b>zzz")


def test_every_chart_and_example_is_found_by_its_name(app):
    entries, commands = list(all_entries(app.window)), app.window.commands
    for key, kind in CHARTS.items():
        title = commands.table[app.window.chart_command(key)].text.replace("&", "")
        assert title in [entry.title for entry in matching(entries, kind.name)]
    for lesson in EXAMPLES.values():
        assert lesson.title in [entry.title for entry in matching(entries, lesson.title)[:3]]


def test_enter_runs_the_first_result_in_its_own_workspace(app):
    choose(app, "3d")
    assert app.scene.shown_as == "surface"
    choose(app, "vocabulary tab")
    assert (app.scene.view.workspace, app.window.tabs.shown.title) == ("words", "Vocabulary")


def test_a_result_never_hides_a_model_and_says_when_it_does_not_apply(app):
    choose(app, "quadratic discriminant")
    assert (app.scene.models, app.scene.view.selected) == (("lda", "qda", "nb"), "qda")
    choose(app, "cutoff")
    assert "does not apply" in app.message and app.scene.view.workspace == "points"


def test_a_folded_setting_is_unfolded_and_gets_the_focus(app, qtbot):
    choose(app, "abstain")
    qtbot.waitUntil(lambda: app.window.focusWidget().accessibleName() == "Reject level")


def test_a_section_of_the_manual_opens(app):
    choose(app, "glossary")
    assert app.window.findChild(QDialog, "Manual").view.page.fileName() == "glossary.md"

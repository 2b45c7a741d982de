import re
import tomllib
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QTextDocument, QTextTable

from pgm_explorer.gui.features.help.manual import Manual, contents
from pgm_explorer.gui.features.help.markdown import anchor_of
from pgm_explorer.scene.analysis import Analysis

ROOT = Path(__file__).parents[4]


@pytest.fixture
def manual(open_window):
    app = open_window()
    app.run("manual")
    return app.window.findChild(Manual)


def top_line(view):
    return view.cursorForPosition(view.viewport().rect().center() * 0.02).block().text()


def test_every_page_is_listed_and_every_link_leads_to_something_that_ships():
    assert {*ROOT.glob("docs/**/*.md")} <= {ROOT / name for name in contents()}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    included = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    shipped = [name for name, to in included.items() if to == f"pgm_explorer/_manual/{name}"]
    for page in (ROOT / name for name in contents()):
        prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = (page.parent / name if name else page).resolve()
            assert target.is_file(), (page, name)
            assert any(target.is_relative_to((ROOT / path).resolve()) for path in shipped), target
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
                assert anchor in map(anchor_of, headings), (page, anchor)


def test_every_page_fits_with_its_pictures_and_whole_tables(manual, qapp):
    view, pictures = manual.view, 0
    for row, name in enumerate(contents()):
        manual.pages.setCurrentRow(row)
        qapp.processEvents()
        source, document = (ROOT / name).read_text("utf-8"), view.document()
        assert view.toPlainText().startswith(source.splitlines()[0].lstrip("# "))
        for link in re.findall(r"!\[.*?\]\((.*?)\)", source):
            picture = document.resource(QTextDocument.ResourceType.ImageResource, QUrl(link))
            assert 100 < picture.width() < view.viewport().width()
            pictures += 1
        for table in document.rootFrame().childFrames():
            assert isinstance(table, QTextTable)
            cell = table.cellAt(0, 0)
            assert cell.firstCursorPosition().block() == cell.lastCursorPosition().block(), name
    assert pictures > 5


def test_a_link_leads_to_its_heading_and_back_returns(manual, monkeypatch):
    view, opened = manual.view, []
    view.anchorClicked.emit(QUrl("maths.md#singular-covariances"))
    assert manual.pages.currentItem().text() == "The maths"
    assert top_line(view) == "Singular covariances"
    view.backward()
    assert manual.pages.currentItem().text() == "Tutorial"
    assert not view.isBackwardAvailable()
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    view.anchorClicked.emit(QUrl("https://example.org"))
    assert opened == [QUrl("https://example.org")] and view.page.fileName() == "tutorial.md"


def test_the_tutorial_gives_the_accuracies_that_the_window_shows(open_window):
    app = open_window()
    app.window.open_path(ROOT / "resources/data/penguins.csv")
    app.settle()
    app.run("tab-errors")

    def choose(control, entry):
        box = app.control(control)
        box.setCurrentText(entry)
        assert box.currentText() == entry
        box.activated.emit(box.currentIndex())
        app.settle()

    def accuracy():
        results = Analysis(app.scene).assessed
        confusion = results.assess(app.scene.split.test)["lda"].confusion_at(results.rule)
        return f"{confusion.trace() / confusion.sum():.1%}"

    accuracies = [accuracy()]
    for step in (
        ("Test on", "5 folds (cross-validation)"),
        ("Tested columns", "all 4 numeric columns"),
    ):
        choose(*step)
        accuracies.append(accuracy())
    assert accuracies == re.findall(r"[\d.]+%", (ROOT / "docs/tutorial.md").read_text("utf-8"))

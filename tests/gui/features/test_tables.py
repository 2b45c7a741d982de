import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from pgm_explorer.base.errors import InputError
from pgm_explorer.cli import window as window_command
from pgm_explorer.cli.arguments import parse
from pgm_explorer.gui.features.tables.dialog import ImportDialog
from pgm_explorer.scene.data.points import UNLABELLED
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.scenefile import write_scene
from tests.corpora import spam_documents
from tests.tables.books import xlsx
from tests.tables.trees import PLAIN, TREES, body

DOUBTFUL = "x;y;kind\n1,125;2,500;a\n1,375;2,250;a\n4,125;5,500;b\n4,375;5,750;b\n"
POSITIONS = [[x, y] for x, y, _ in TREES]


@pytest.fixture
def opened(open_window, tmp_path):
    def with_file(content, name="trees.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        app = open_window()
        app.window.open_path(tmp_path / name)
        app.settle()
        return app

    return with_file


def dialog(app):
    """Return the import dialog once it has finished reading, or None."""
    shown = next((d for d in app.window.findChildren(ImportDialog) if d.isVisible()), None)
    if shown:
        app.qtbot.waitUntil(lambda: not shown.tasks.running)
    return shown


def control(app, name):
    return next(w for w in dialog(app).findChildren(QWidget) if w.accessibleName() == name)


def pick(app, name, text):
    box = control(app, name)
    index = box.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert index >= 0
    box.setCurrentIndex(index)
    box.activated.emit(index)


def accept(app):
    dialog(app).open_button.click()
    app.settle()


def test_a_good_guess_opens_at_once_with_every_column_and_grey_points(opened):
    app = opened("id,site,width,height,age,kind\n" + body("{i},{k}s,{x},{y},{x},{k}") + "9,,3,3,,")
    assert dialog(app) is None and app.positions.tolist() == [*POSITIONS, [3, 3]]
    assert [variable.name for variable in app.scene.dataset.variables] == [
        "id",
        "width",
        "height",
        "age",
        "site",
    ]
    assert app.scene.dataset.other_class_columns == ["site"]
    assert app.scene.points.rows().labels[-1] == UNLABELLED and "grey (line 10)" in app.message


def test_a_doubtful_decimal_mark_is_asked_about_and_previewed(opened):
    app = opened(DOUBTFUL)
    preview = dialog(app).preview
    assert "could be 1.125 or 1125" in dialog(app).question.text() and not app.scene.points.count
    assert preview.index(0, 0).data() == "1.125"
    pick(app, "Decimal mark", "point")
    assert not dialog(app).question.text() and preview.index(0, 0).data() == "1125"
    accept(app)
    assert app.positions[0].tolist() == [1125, 2500]


def test_cancel_keeps_the_scene(opened):
    app = opened(DOUBTFUL)
    before = app.scene
    control(app, "Cancel").click()
    app.settle()
    assert dialog(app) is None and app.scene is before


def test_a_table_with_no_class_column_can_open_grey(opened):
    app = opened(body("{x},{y}"))
    assert app.positions.tolist() == POSITIONS and "grey" in app.message
    assert set(app.scene.points.rows().labels) == {UNLABELLED}
    app.run("class-2")
    app.lasso((4, 3), (5.5, 3), (5.5, 5.6), (4, 5.6))
    app.run("give-class")
    assert app.scene.points.rows().labels.tolist() == [-1, -1, -1, -1, 1, 1, -1, -1]


def test_a_table_with_one_feature_opens_with_no_y_axis(opened):
    app = opened(body("{x},{k}"))
    assert app.scene.axes.one_feature and not dialog(app)


def test_the_open_table_is_read_again_with_other_choices(opened):
    app = opened(xlsx(May=TREES, June=[("a", "b", "c"), *TREES[2:]]), "trees.xlsx")
    app.run("import-again")
    assert control(app, "Sheet").currentText() == "automatic: May"
    pick(app, "Sheet", "June")
    pick(app, "x axis", "b")
    accept(app)
    assert app.positions.tolist() == [[y, x] for x, y in POSITIONS[2:]]
    app.run("import-again")
    assert [control(app, name).currentText() for name in ("Sheet", "x axis")] == ["June", "b"]
    control(app, "Cancel").click()
    app.run("new")
    assert not app.window.commands.actions["import-again"].isEnabled()


def test_a_wrong_choice_is_explained_and_can_be_taken_back(open_window, tmp_path, monkeypatch):
    (path := tmp_path / "trees.csv").write_text(PLAIN)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    app = open_window()
    app.run("import")
    control(app, "Starts at line").setValue(50)
    assert "empty from line 50" in dialog(app).question.text()
    assert not dialog(app).open_button.isEnabled()
    control(app, "Starts at line").setValue(3)
    accept(app)
    assert app.positions.tolist() == POSITIONS[1:]


def test_cells_are_pasted_from_a_spreadsheet(open_window):
    app = open_window()
    QApplication.clipboard().setText("just a word")
    app.keys("Ctrl+V")
    assert "no table" in app.message
    QApplication.clipboard().setText(PLAIN.replace(",", "\t").replace(".", ","))
    app.keys("Ctrl+V")
    app.settle()
    assert app.positions.tolist() == POSITIONS and app.scene.class_names == ("elm", "oak")


def started(open_window, *argv):
    scene, start = window_command._beginning(parse([str(each) for each in argv]))
    app = open_window(scene)
    start(app.window)
    app.settle()
    return app


@pytest.mark.parametrize("slow_bytes", [10, 10**6])
def test_a_table_on_the_command_line(open_window, tmp_path, monkeypatch, slow_bytes):
    monkeypatch.setattr(window_command, "_SLOW_BYTES", slow_bytes)
    (path := tmp_path / "trees.csv").write_text(DOUBTFUL)
    app = started(open_window, path, "--decimal", "comma", "--features", "y", "x")
    assert app.positions[0].tolist() == [2.5, 1.125] and app.window.document.source == path
    assert dialog(started(open_window, path))
    path.write_bytes(bytes(range(256)))
    with pytest.raises(InputError, match="binary"):
        started(open_window, path)


def documents(app):
    assert app.scene.view.workspace == "words" and dialog(app) is None
    return {info.name: list(info.documents) for info in app.scene.classes}


@pytest.mark.parametrize("form", ["{k}\t{text}\n", "{i}\t{k}\t{size}\t{text}\n"])
def test_a_table_of_documents_opens_in_words(open_window, opened, tmp_path, form):
    rows = [(k, text) for k, own in spam_documents().items() for text in own]
    lines = (form.format(i=i, k=k, text=t, size=len(t)) for i, (k, t) in enumerate(rows))
    assert documents(opened("".join(lines), "sms.tsv")) == spam_documents()
    assert documents(started(open_window, tmp_path / "sms.tsv")) == spam_documents()


def test_a_table_of_short_names_is_not_taken_for_documents(opened):
    app = opened("name,width,kind\n" + body("tree {i},{x},old red {k}"))
    assert app.scene.view.workspace == "points" and app.scene.plane.feature_names == ("width",)


def test_a_folder_on_the_command_line_opens_in_words(open_window, tmp_path):
    (folder := tmp_path / "drinks").mkdir()
    with pytest.raises(InputError, match="subfolder"):
        started(open_window, folder)
    for name in ("tea", "wine"):
        (folder / name).mkdir()
        (folder / name / "1.txt").write_text(f"some {name}")
    assert documents(started(open_window, folder)) == {"tea": ["some tea"], "wine": ["some wine"]}


def test_a_scene_on_the_command_line_is_tied_to_its_file(open_window, tmp_path):
    write_scene(example("iris"), path := tmp_path / "iris.pgmscene")
    document = started(open_window, path).window.document
    assert document.path == path and not document.modified


def test_a_guessed_missing_code_can_be_kept_as_a_number(opened):
    app = opened(PLAIN + "999,1,oak\n2,-999,elm\n")
    assert app.positions.tolist()[: len(TREES)] == POSITIONS and 999 not in app.positions
    app.run("import-again")
    control(app, "Read 999 as missing").click()
    assert control(app, "Read -999 as missing").isChecked()
    assert not control(app, "Read 999 as missing").isChecked()
    accept(app)
    assert [999, 1] in app.positions.tolist() and -999 not in app.positions


def choose_encoding(app, label):
    app.window.status.encoding.click()
    menu = QApplication.activePopupWidget()
    menu.close()
    next(action for action in menu.actions() if action.text().startswith(label)).trigger()
    app.settle()


def test_a_guessed_encoding_quotes_a_word_and_offers_the_others(opened):
    assert not opened(PLAIN).window.status.encoding.isVisible()
    app = opened(PLAIN.replace("oak", "dąb").encode("cp1250"))
    assert "d¹b" in app.message and app.window.status.encoding.isVisible()
    choose_encoding(app, "UTF-8")
    assert "not valid utf-8" in app.message and app.window.status.encoding.isVisible()
    choose_encoding(app, "Windows-1250")
    assert {*app.scene.class_names} == {"dąb", "elm"} and app.window.status.encoding.isVisible()


def test_documents_are_offered_other_encodings_too(open_window, tmp_path):
    text = "text,class\n" + "the dąb is a tall tree,oak\nthe elm is a tree too,elm\n" * 3
    (path := tmp_path / "notes.csv").write_bytes(text.encode("cp1250"))
    app = open_window()
    app.window.readers["words"](path)
    app.settle()
    choose_encoding(app, "Windows-1250")
    assert "the dąb is a tall tree" in app.scene.classes[1].documents

from pgm_explorer.gui.features.words.actions import open_test
from pgm_explorer.scene.edits.words import scene_of_documents
from pgm_explorer.scene.examples.words import spam
from tests.gui.features.words.helpers import type_into, written


def test_words_list_the_mistakes_on_a_test_file(open_window, tmp_path):
    app = open_window(
        scene_of_documents({"ham": ["lunch today", "see you"], "spam": ["win cash", "win now"]})
    )
    (tmp_path / "test.tsv").write_text("ham\tlunch for you\nham\twe win the cup\nspam\tcash now\n")
    open_test(app.session, tmp_path / "test.tsv")
    app.settle()
    app.tick("Mistakes")
    app.settle()
    listed = app.control("Misclassified documents")
    assert listed.topLevelItemCount() == 1 and listed.topLevelItem(0).text(3) == "we win the cup"
    app.enter("Typed threshold", "0.22")
    assert listed.topLevelItemCount() == 0


def test_validation_follows_the_folds(open_window):
    app = open_window(spam())
    app.run("words-tab-errors")
    type_into(app, "Folds", "10\n", replace=True)
    app.settle()
    shown = written(app, "Confusion matrices")
    assert "10-fold validation" in shown and sum("correct" in text for text in shown) == 2

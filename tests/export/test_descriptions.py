from pgm_explorer.export.descriptions import alt_text
from pgm_explorer.export.pages import compose
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.examples import example


def described(name, chart):
    (page,) = compose(set_slide(example(name), charts=(chart,)), "pptx").pages
    return alt_text(page, page.draw())


def test_the_alt_text_of_confusion_matrices_has_every_count():
    text = described("iris", "confusion")
    assert (
        "LDA, training: 120 of 150 correct. "
        "True setosa (50): predicted 49 as setosa, 1 as versicolor. "
        "True versicolor (50): predicted 36 as versicolor, 14 as virginica."
    ) in text
    assert text.endswith("True virginica (50): predicted 19 as versicolor, 31 as virginica.")
    assert "True spam (42): predicted 4 as not spam, 38 as spam." in described(
        "words-spam", "words-errors"
    )


def test_the_alt_text_of_a_table_reads_its_rows():
    assert "LDA, 80.0%; QDA, 80.0%; Naive Bayes, 78.0%" in described("iris", "rates")


def test_the_alt_text_describes_em_where_it_replaces_the_panes():
    text = described("local-optimum", "panes")
    assert text.startswith("Chart: The steps of EM.") and "Log-likelihood" in text

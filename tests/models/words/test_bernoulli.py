import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB

from pgm_explorer.figures.words.waterfall import steps_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.words import scene_of_documents, set_words
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.words.explanation import Explanation
from pgm_explorer.scene.words.model import word_model

CHINA = {
    "yes": ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao"],
    "no": ["Tokyo Japan Chinese"],
}


def explained(message, documents=CHINA, **settings):
    scene = set_words(scene_of_documents(documents), bernoulli=True, **settings)
    return Explanation.of(word_model(Analysis(scene)), message)


def test_the_textbooks_example_and_its_waterfall():
    explanation = explained("Chinese Chinese Chinese Tokyo Japan")
    np.testing.assert_allclose(
        np.exp(explanation.log_likelihoods) * (0.75, 0.25), [81 / 15625, 16 / 729]
    )
    steps = steps_of(explanation, 20)
    assert steps[-1].label == "absent words"
    assert sum(step.value for step in steps) == pytest.approx(explanation.log_odds)


def test_without_smoothing_an_absent_word_can_veto():
    explanation = explained("Chinese Tokyo", smoothing=0.0)
    assert explanation.impossible and "every document of no has" in explanation.caveat(
        ["yes", "no"]
    )
    assert explained("Chinese Japan Tokyo", smoothing=0.0).posterior.tolist() == [0, 1]


def test_with_stop_words_it_equals_scikit_learn():
    documents = {info.name: info.documents for info in example("words-spam").classes}
    texts = [text for class_texts in documents.values() for text in class_texts]
    labels = [k for k, class_texts in enumerate(documents.values()) for _ in class_texts]
    words, message = CountVectorizer(stop_words=["the", "you", "to"]), "you win the prize, call now"
    oracle = BernoulliNB(alpha=0.5).fit(words.fit_transform(texts), labels)
    explanation = explained(message, documents, smoothing=0.5, stop_words="The, you to")
    np.testing.assert_allclose(
        explanation.posterior, oracle.predict_proba(words.transform([message]))[0]
    )

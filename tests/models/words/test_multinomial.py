import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn import naive_bayes
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from pgm_explorer import MultinomialNB
from pgm_explorer.models.evaluation.resampling import stratified_folds
from pgm_explorer.models.words.bags import count_words, word_spans, words_of
from pgm_explorer.models.words.validation import held_out_posteriors
from tests.corpora import MANNING, MANNING_MESSAGE, flat, spam_documents


def random_counts():
    rng = np.random.default_rng(0)
    labels = rng.integers(0, 4, 200)
    return rng.poisson(rng.gamma(0.5, 1, (4, 60))[labels]), np.array(list("dcba"))[labels]


def test_the_worked_example():
    texts, labels = flat(MANNING)
    bags = count_words(texts)
    message = bags.counts_of([MANNING_MESSAGE])
    model = MultinomialNB().fit(bags.counts, labels)
    assert list(model.classes_) == ["no", "yes"]
    exact = Fraction(4782969, 6934265)
    assert model.predict_proba(message)[0, 1] == pytest.approx(float(exact), abs=1e-15)
    assert np.exp(model.w_[:, bags.column("chinese")]) == pytest.approx([2 / 9, 3 / 7])
    assert model.n_parameters_ == 2 * (6 - 1)
    unsmoothed = MultinomialNB(smoothing=0).fit(bags.counts, labels)
    assert unsmoothed.predict_proba(message).tolist() == [[1, 0]]


@pytest.mark.parametrize("smoothing", [1e-6, 0.3, 1, 50])
@pytest.mark.parametrize(
    "form", [np.asarray, sparse.csr_matrix, sparse.csc_array, sparse.coo_array]
)
def test_it_agrees_with_scikit_learn(smoothing, form):
    counts, labels = random_counts()
    ours = MultinomialNB(smoothing).fit(form(counts), labels)
    theirs = naive_bayes.MultinomialNB(alpha=smoothing).fit(counts, labels)
    for actual, expected in (
        (ours.predict_log_proba(form(counts)), theirs.predict_log_proba(counts)),
        (ours.w_, theirs.feature_log_prob_),
        (ours.w0_, theirs.class_log_prior_),
    ):
        np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-9)
    assert (ours.predict(form(counts)) == theirs.predict(counts)).all()


def test_it_works_in_a_pipeline():
    texts, labels = flat(spam_documents())
    ours, theirs = (
        cross_val_score(make_pipeline(CountVectorizer(), model), texts, labels)
        for model in (clone(MultinomialNB(0.5)), naive_bayes.MultinomialNB(alpha=0.5))
    )
    assert ours.tolist() == theirs.tolist()


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_without_smoothing_the_empty_and_the_impossible_get_the_prior(form):
    model = MultinomialNB(0).fit(form([[2, 0], [1, 0], [0, 3]]), ["a", "a", "b"])
    posterior = model.predict_proba(form([[0, 0], [1, 1], [5, 0]]))
    np.testing.assert_allclose(posterior, [[2 / 3, 1 / 3], [2 / 3, 1 / 3], [1, 0]])
    assert "impossible under every class" in model.notes_[0]


@pytest.mark.parametrize("smoothing", [0, 5e-324, 1, 1e308])
def test_a_class_with_no_words_is_uniform(smoothing):
    model = MultinomialNB(smoothing).fit([[3, 1, 0], [0, 0, 0]], ["a", "b"])
    assert np.exp(model.w_[1]) == pytest.approx([1 / 3] * 3)
    assert np.exp(model.w_[0]).sum() == pytest.approx(1)
    assert "no words in class b" in model.notes_[0]


@pytest.mark.parametrize(
    ("smoothing", "counts", "cause"),
    [
        (-1, [[1], [2]], "from 0 upward"),
        (np.nan, [[1], [2]], "from 0 upward"),
        ("1", [[1], [2]], "from 0 upward"),
        (1, [[1], [-2]], "negative"),
        (1, sparse.csr_array([[1], [np.nan]]), "NaN"),
        (1, ["some text", "more text"], "word counts"),
        (1, np.empty((2, 0)), "shape"),
        (1, [[1]], "one label for each"),
    ],
)
def test_bad_input_is_a_value_error(smoothing, counts, cause):
    with pytest.raises(ValueError, match=cause):
        MultinomialNB(smoothing).fit(counts, [0, 1])


def test_a_prediction_needs_a_fit_of_the_same_width():
    with pytest.raises(ValueError, match="not fitted"):
        MultinomialNB().predict([[1]])
    with pytest.raises(ValueError, match="expecting 2"):
        MultinomialNB().fit([[1, 2]], [0]).predict([[1]])


def test_importing_it_leaves_scipy_alone():
    code = "from pgm_explorer import MultinomialNB; import sys; sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@given(
    st.text(
        st.sampled_from("aZ9_ '-.\n\x1féßΣςЖ中😀٣")
        | st.characters(max_codepoint=0x8FF, exclude_categories=["M"], exclude_characters="İ\u0374")
    )
)
def test_words_are_those_of_scikit_learn(text):
    assert words_of(text) == CountVectorizer().build_analyzer()(text)
    assert [word for _, _, word in word_spans(text)] == words_of(text)


def test_spans_point_into_the_text_as_it_was_typed():
    text = "İİ Hello, ВСЕМ"
    assert [text[start:stop] for start, stop, _ in word_spans(text)] == ["İİ", "Hello", "ВСЕМ"]


def test_vowel_signs_do_not_cut_words_apart():
    assert words_of("यह किताब अच्छी है।") == ["यह", "किताब", "अच्छी", "है"]


_TEXTS = st.lists(st.lists(st.sampled_from(["aa", "bb", "cc", "dd", "ée", "x"])).map(" ".join))


@given(_TEXTS, _TEXTS)
def test_taking_over_old_counts_equals_counting_afresh(before, added):
    after = added[:1] + before[1:] + added[1:]
    reused, fresh = count_words(after, count_words(before)), count_words(after)
    assert reused.vocabulary == fresh.vocabulary
    assert reused.counts.toarray().tolist() == fresh.counts.toarray().tolist()


def test_validation_takes_the_vocabulary_from_the_training_folds():
    # With one class much smaller, words that only the test fold has would favour it.
    texts, names = (part[:70] for part in flat(spam_documents()))
    texts, labels = np.array(texts), np.unique(names, return_inverse=True)[1]
    folds = stratified_folds(labels, 5, 3)
    counts = count_words(texts.tolist()).counts
    honest, leaky = np.empty((2, len(labels)), int)
    for held in (folds == fold for fold in range(5)):
        model = naive_bayes.MultinomialNB(alpha=0.1)
        pipeline = make_pipeline(CountVectorizer(), clone(model)).fit(texts[~held], labels[~held])
        honest[held] = pipeline.predict(texts[held])
        leaky[held] = model.fit(counts[~held], labels[~held]).predict(counts[held])
    predicted = held_out_posteriors(counts, labels, folds, 2, None, 0.1).argmax(axis=1)
    assert predicted.tolist() == honest.tolist() != leaky.tolist()

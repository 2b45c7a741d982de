import math

import numpy as np
import pytest

from pgm_explorer.figures.canvas import SLIDE, Canvas
from pgm_explorer.figures.canvas import SLIDE as SLIDE_STYLE
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.figures.typesetting.latex import plain
from pgm_explorer.figures.words.equations import message_formulas, model_formulas
from pgm_explorer.figures.words.plot import scatters
from pgm_explorer.figures.words.top_words import top_words
from pgm_explorer.figures.words.waterfall import steps_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import remove_class, set_priors
from pgm_explorer.scene.edits.words import set_words
from pgm_explorer.scene.examples.words import spam, tiny
from pgm_explorer.scene.scenefile import read_scene, write_scene
from pgm_explorer.scene.words.explanation import Explanation
from pgm_explorer.scene.words.generation import generated
from pgm_explorer.scene.words.model import word_model
from tests.corpora import hard_word_scenes, large, manning, three_topics

SCREEN, SLIDE = Canvas(660, 360), Canvas(960, 540, text=18, style=SLIDE)
HARD = hard_word_scenes()


def verdict_of(scene):
    return Explanation.of(word_model(Analysis(scene)), scene.words.message)


def drawn(key, scene, canvas=SCREEN):
    return lay_out(CHARTS[key].build(Analysis(scene), canvas), canvas)


def texts(figure):
    marks = [*figure.frames, *figure.captions, *(m for plot in figure.plots for m in plot.marks)]
    return [mark for mark in marks if isinstance(mark, Text)]


def test_the_worked_example():
    assert verdict_of(manning()).posterior[0] == pytest.approx(4782969 / 6934265, abs=1e-15)
    assert verdict_of(manning(smoothing=0)).posterior.tolist() == [0, 1]


def test_the_tiny_example_has_the_odds_that_its_story_gives():
    verdict = verdict_of(tiny())
    assert math.exp(verdict.log_odds) == pytest.approx(81 / 64) and "81/64" in tiny().story
    assert verdict.ignored == ["today"]


def test_the_spam_example_is_credited_and_has_one_veto():
    scene = spam()
    assert sum(len(set(info.documents)) for info in scene.classes) == 100
    assert "model-written and model-labelled" in scene.credit
    assert verdict_of(scene).winners == [1]
    unsmoothed = verdict_of(set_words(scene, smoothing=0))
    assert (unsmoothed.vetoes(0), unsmoothed.vetoes(1)) == ([], ["lunch"])


@pytest.mark.parametrize("scene", [manning(), spam(), HARD["a long message"]])
def test_the_drawn_bars_join_up_and_sum_to_the_log_odds(scene):
    verdict = verdict_of(scene)
    plot = next(p for p in drawn("words-waterfall", scene).plots if p.key == "waterfall")

    def ends(role):
        bars = [mark.polygons[0] for mark in plot.marks if mark.role == role]
        return np.array([plot.viewport.to_data(bar)[:2, 0] for bar in bars])

    steps, (total,) = ends("step"), ends("total")
    assert steps[0] == pytest.approx([0, verdict.model.prior_log_odds], abs=1e-9)
    assert steps[1:, 0] == pytest.approx(steps[:-1, 1], abs=1e-9)
    assert np.diff(steps).sum() == pytest.approx(verdict.log_odds, abs=1e-9)
    assert total == pytest.approx([0, verdict.log_odds], abs=1e-9)


def test_the_log_odds_are_those_of_the_posterior_for_any_pair_and_priors():
    scene = set_priors(three_topics(message="fur nap swim swim", pair=(2, 0)), (0.6, 0.3, 0.1))
    verdict = verdict_of(scene)
    steps = steps_of(verdict, 20)
    assert [step.label for step in steps] == ["prior β₀", "fur", "nap", "swim ×2"]
    assert steps[0].value == pytest.approx(math.log(0.1 / 0.6))
    odds = verdict.posterior[2] / verdict.posterior[0]
    assert sum(step.value for step in steps) == pytest.approx(math.log(odds))


def test_ten_thousand_words_do_not_underflow():
    # In the tiny example these two words cancel exactly, which leaves the prior.
    verdict = verdict_of(set_words(tiny(), message="goal vote " * 5000))
    assert verdict.log_likelihoods == pytest.approx([5000 * math.log(4 / 144)] * 2)
    assert verdict.posterior == pytest.approx([0.6, 0.4], abs=1e-9)


def test_a_veto_is_drawn_and_explained():
    scene = HARD["veto"]
    assert "veto −∞" in [mark.text for mark in texts(drawn("words-waterfall", scene))]
    assert "“vote” never occurs in sport" in verdict_of(scene).caveat(scene.class_names)


def test_an_impossible_message_gets_the_prior_and_says_so():
    scene = HARD["impossible"]
    verdict = verdict_of(scene)
    assert verdict.posterior == pytest.approx([0.6, 0.4])
    assert "impossible under every class" in verdict.caveat(scene.class_names)


def test_the_pair_survives_the_loss_of_a_class():
    for pair, kept in (((2, 1), (1, 0)), ((1, 2), (0, 1))):
        scene = remove_class(three_topics(pair=pair), 0)
        assert word_model(Analysis(scene)).pair == kept


def test_telling_words_come_strongest_first():
    def names(scene, side):
        model = word_model(Analysis(scene))
        return [model.corpus.bags.vocabulary[j] for j in top_words(model, side, 2)]

    assert names(tiny(), 0) == ["goal", "team"]
    assert names(tiny(), 1) == names(HARD["veto"], 1) == ["vote", "tax"]


def test_equations_hold_the_numbers_of_the_worked_example():
    verdict = verdict_of(manning())
    model, colours = verdict.model, ("#000000", "#111111")
    column = model.corpus.bags.column("chinese")
    lines = [*model_formulas(model, column, colours), *message_formulas(verdict, colours)]
    written = " ".join(map(plain, lines))
    assert r"\frac{5 + 1}{8 + 1 \cdot 6} = 0.429" in written
    assert r"K(V - 1) = 2 \cdot 5 = 10" in written
    assert written.endswith(f"= {math.log(4782969 / (6934265 - 4782969)):.3f}")


def test_the_boundary_parts_the_documents_as_the_model_does():
    analysis = Analysis(set_priors(spam(), (0.9999, 0.0001)))
    model = word_model(analysis)
    predicted = model.fit.predict(model.corpus.bags.counts)
    assert 0 < predicted.sum() < 42
    for plot in drawn("words-plot", analysis.scene).plots:
        scatter = scatters(analysis, model)[plot.key]
        (line,) = next(mark.paths for mark in plot.marks if mark.role == "boundary")
        x, y = plot.viewport.to_data(line).T
        above = scatter.positions[:, 1] > np.interp(scatter.positions[:, 0], x, y)
        assert above.tolist() == (predicted[scatter.rows] == 1).tolist()


def test_a_large_plot_says_that_it_is_a_sample():
    figure = drawn("words-plot", large(), SLIDE)
    assert "2,000 of 2,200 drawn" in [mark.text for mark in texts(figure)]


def test_generated_words_follow_theta_and_the_seed():
    scene = set_words(tiny(), generated_class=1, generated_length=200, smoothing=0)
    model = word_model(Analysis(scene))
    draws = [generated(model, set_words(scene, generation_seed=n).words) for n in range(30)]
    words = " ".join(draw.text for draw in draws).split()
    assert "goal" not in words
    assert words.count("vote") / len(words) == pytest.approx(3 / 7, abs=0.02)
    assert draws[0] == generated(model, scene.words) != draws[1]
    assert {draw.real for draw in draws} == set(scene.classes[1].documents)


def test_a_scene_file_keeps_documents_and_settings(tmp_path):
    scene = three_topics(message="ß 😀\nfur", smoothing=0.25, pair=(2, 0)).with_tabs(
        words="plot", document=(1, 1)
    )
    write_scene(scene, tmp_path / "a.pgmscene")
    read = read_scene(tmp_path / "a.pgmscene")
    assert (read.classes, read.words, read.view) == (scene.classes, scene.words, scene.view)


@pytest.mark.parametrize("name", HARD)
def test_every_chart_copes(name):
    for key in [key for key in CHARTS if key != "text"]:  # a slide with no text is blank
        for canvas in (SCREEN, SLIDE):
            written = texts(drawn(key, HARD[name], canvas))
            assert written and all(math.isfinite(mark.x + mark.y) for mark in written)
            assert not any("nan" in mark.text.split() for mark in written)
            large_matrix = (key, name) == ("words-errors", "32 classes")
            assert canvas.style.live or large_matrix or min(m.size for m in written) >= 18


@pytest.mark.parametrize(
    ("name", "need"),
    [
        ("no documents", "no documents yet"),
        ("one class", "needs a second class"),
        ("empty vocabulary", "vocabulary is empty"),
    ],
)
def test_without_a_model_a_chart_says_what_it_needs(name, need):
    assert need in " ".join(mark.text for mark in texts(drawn("words-waterfall", HARD[name])))


@pytest.mark.parametrize("width", [960, 720])
def test_short_documents_grow_alike_on_a_slide(width):
    canvas = Canvas(width, 540, text=18, style=SLIDE_STYLE)
    figure = lay_out(CHARTS["words-generated"].build(Analysis(spam()), canvas), canvas)
    (size,) = {mark.size for plot in figure.plots for mark in plot.marks if mark.role == "word"}
    assert size > canvas.text

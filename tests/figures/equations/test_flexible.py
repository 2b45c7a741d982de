import pytest

from pgm_explorer.figures.equations.pages import page_latex
from pgm_explorer.figures.equations.sheet import page_of
from pgm_explorer.figures.theme import LIGHT
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.view import set_models, set_one_feature
from pgm_explorer.scene.examples import example


def written(page, key, one_feature=False, **options):
    scene = set_models(set_one_feature(example("two-clusters"), one_feature), [key])
    analysis = Analysis(scene.with_options(**options).with_view(pinned=(1.3, 0.9)))
    page = page_of(page, analysis, LIGHT)
    return page if isinstance(page, str) else page_latex(page, analysis)


def test_a_mixture_lists_its_components():
    latex = written("estimates", "mixture")
    assert "w_{1,1} = 0.500" in latex and r"-2.900 \\ 0.200" in latex
    assert r"\sigma_{1,2}^2 = 0.250" in written("estimates", "mixture", one_feature=True)


def test_neighbours_show_the_vote_at_the_probe():
    latex = written("bayes", "knn")
    assert r"{v_{1}} = 2 \quad P({C_{1}} \mid \mathbf{x}) = 0.400" in latex


@pytest.mark.parametrize(
    ("key", "options", "reason"),
    [
        ("knn", {}, "only counts votes"),
        ("mixture", {}, "nothing cancels"),
        ("mixture", {"components": 1}, "is QDA"),
    ],
)
def test_a_page_that_does_not_apply_says_why(key, options, reason):
    assert reason in written("boundary", key, **options)


def test_em_says_when_it_lists_only_some_components():
    page = page_of("em", Analysis(example("em").with_options(components=5)), LIGHT)
    assert page.title == "EM. Start: the first 3 components of 5"

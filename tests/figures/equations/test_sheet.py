import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, softmax

from pgm_explorer.figures.canvas import SLIDE, Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.equations.contents import offered_pages
from pgm_explorer.figures.equations.pages import page_latex
from pgm_explorer.figures.equations.pair_pages import conic
from pgm_explorer.figures.equations.sheet import page_of
from pgm_explorer.figures.equations.summary import model_equation
from pgm_explorer.figures.equations.values import Values
from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.figures.theme import LIGHT
from pgm_explorer.figures.typesetting.latex import escaped, live, plain
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene
from tests.figures.charts import assert_nothing_is_clipped, slot_text
from tests.scenes import AWKWARD_NAME, QUADRATIC, blobs, hard_scenes, scene_of

TAB, SLIDE = Canvas(950, 195), Canvas(960, 540, text=18, style=SLIDE)
HARD = hard_scenes()
DECIMAL = re.compile(r"(-?) ?(\d+\.\d+)(?: \\times 10\^\{(-?\d+)\})?")


def with_priors(scene, priors):
    classes = (replace(c, prior=p) for c, p in zip(scene.classes, priors, strict=True))
    return scene.with_data(classes=tuple(classes))


SCENES = {
    "two": scene_of(*blobs(n_classes=2)),
    "three": with_priors(scene_of(*blobs(), unbiased=True, shrinkage=0.3), (0.2, 0.7, 0.1)),
    **{name: HARD[name] for name in ("far", "tiny", "two points", "constant feature")},
}
for_every_model = pytest.mark.parametrize("key", QUADRATIC)


def values_of(scene, key):
    analysis = Analysis(scene.with_view(selected=key))
    return analysis, Values(analysis, key, analysis.fit(key))


def points_of(scene):
    return scene.points.plane(scene.axes).values


def evaluated(form, u):
    return np.einsum("ni,ij,nj->n", u, form.A, u) + u @ form.w + form.w0


def numbers(formulas):
    """Return the decimals that a reader sees, in order."""
    matches = DECIMAL.findall(" ".join(map(plain, formulas)))
    return [float(f"{sign}{digits}e{power or 0}") for sign, digits, power in matches]


def shown(analysis, page, note):
    page = page_of(page, analysis, LIGHT)
    step = next(step for step in page.steps if step.note.startswith(note))
    return numbers(map(step.per_class, sorted(page.classes)) if step.per_class else step.formulas)


def rounds(displayed, exact):
    """Return whether each displayed number is the exact one to three or four digits."""
    pairs = zip(displayed, np.ravel(exact), strict=True)
    return all(s in (float(f"{e:.2e}"), float(f"{e:.3e}")) for s, e in pairs)


@for_every_model
@pytest.mark.parametrize("name", SCENES)
def test_the_values_behind_the_equations_rebuild_the_posterior(name, key):
    analysis, values = values_of(SCENES[name], key)
    x = points_of(analysis.scene)
    u, posterior = x - np.array(values.origin, float), values.fit.posterior(x)
    scores = np.column_stack([evaluated(values.score(k), u) for k in analysis.present])
    assert softmax(scores, axis=1) == pytest.approx(posterior, abs=1e-9)
    share = posterior[:, 0] / posterior[:, :2].sum(axis=1)
    assert expit(evaluated(values.log_odds(0, 1), u)) == pytest.approx(share, abs=1e-9)
    assert values.centred == (name == "far")


@pytest.mark.parametrize("key", ["lda", "qda", "nb", "rda"])
@pytest.mark.parametrize("name", ["two", "three", "far", "tiny"])
def test_the_estimates_on_show_are_rounded_values_that_give_the_posterior(name, key):
    from scipy.stats import multivariate_normal

    analysis, values = values_of(SCENES[name], key)
    x, priors = points_of(analysis.scene), values.fit.priors
    u = x - np.array(values.origin, float)
    gaussians = map(multivariate_normal, values.means, values.covariances)
    joint = np.column_stack([gaussian.pdf(u) for gaussian in gaussians]) * priors
    assert joint / joint.sum(axis=1, keepdims=True) == pytest.approx(values.fit.posterior(x))

    assert rounds(shown(analysis, "estimates", "Priors"), priors)
    assert rounds(shown(analysis, "estimates", "Means"), values.means)
    entries = values.covariances[:1] if key == "lda" else values.covariances
    displayed = shown(analysis, "estimates", "One covariance" if key == "lda" else "Covariances")
    assert rounds(displayed, np.diagonal(entries, axis1=1, axis2=2) if key == "nb" else entries)


@for_every_model
@pytest.mark.parametrize("name", ["two", "three", "far"])
def test_the_scores_and_the_log_odds_on_show_are_those_values_rounded(name, key):
    analysis, values = values_of(SCENES[name], key)
    scores, odds = [values.score(k) for k in analysis.present], values.log_odds(0, 1)
    assert rounds(shown(analysis, "softmax", "Weights"), [score.w for score in scores])
    assert rounds(shown(analysis, "softmax", "Intercepts"), [score.w0 for score in scores])
    squares = []
    if not values.linear:
        entries = np.diag if key == "nb" else np.ravel
        assert rounds(shown(analysis, "softmax", "Quadratic"), [entries(s.A) for s in scores])
        assert rounds(shown(analysis, "boundary", "Coefficients"), [*entries(odds.A), *odds.w])
        assert rounds(shown(analysis, "boundary", "Constant"), odds.w0)
        squares = np.diag(odds.A) if key == "nb" else odds.A[[0, 0, 1], [0, 1, 1]] * (1, 2, 1)
    assert rounds(shown(analysis, "boundary", "Boundary"), [*squares, *odds.w, odds.w0])
    assert rounds(shown(analysis, "log-odds", "The rest"), [*squares, *odds.w, odds.w0])


def test_the_discriminant_is_the_textbooks():
    x, labels = blobs(n_classes=2)
    analysis, _ = values_of(with_priors(scene_of(x, labels), (0.2, 0.8)), "lda")
    means = np.array([x[labels == k].mean(axis=0) for k in (0, 1)])
    inverse = np.linalg.inv(np.cov((x - means[labels]).T, bias=True))
    squares, gap = np.diag(means @ inverse @ means.T), means[0] - means[1]
    parts = [(squares[1] - squares[0]) / 2, np.log(0.2 / 0.8)]
    direction = [*inverse.ravel(), *gap, *inverse @ gap]
    assert rounds(shown(analysis, "boundary", "Direction"), direction)
    assert rounds(shown(analysis, "boundary", "Offset"), [*parts, sum(parts)])
    assert rounds(shown(analysis, "softmax", "Intercepts"), np.log([0.2, 0.8]) - squares / 2)


@for_every_model
def test_terms_are_struck_out_only_where_they_cancel(key):
    analysis, _ = values_of(SCENES["two"], key)
    latex = page_latex(page_of("log-odds", analysis, LIGHT), analysis)
    assert latex.count(r"\cancel") == (4 if key in ("lda", "nearest") else 0)


@pytest.mark.parametrize(
    ("deviations", "mean", "prior", "name", "determinant"),
    [
        ((1, 1), (1, 2), 0.5, "a straight line", 0),
        ((1, 1), (0, 0), 0.5, "the whole plane", 0),
        ((1, 1), (0, 0), 0.6, "empty", 0),
        ((2, 3), (1, 0), 0.5, "an ellipse", 1),
        ((2, 3), (0, 0), 0.01, "empty", 1),
        ((2, 2), (0, 0), 0.2, "a single point", 1),
        ((2, 0.3), (1, 0), 0.5, "a hyperbola", -1),
        ((2, 0.5), (0, 0), 0.5, "two crossing lines", -1),
        ((2, 1), (0, 1), 0.5, "a parabola", 0),
        ((2, 1), (1, 0), 0.5, "two parallel lines", 0),
        ((2, 3), (1, 0), 0.0, "empty", 1),
    ],
)
def test_conics_are_named_at_any_angle_and_scale(deviations, mean, prior, name, determinant):
    square = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1.0]])
    x = np.vstack([square, square * deviations + mean]) @ [[3e-4, 1e3], [-1e-4, 2e3]] + (0, 1e5)
    scene = with_priors(scene_of(x, [0] * 4 + [1] * 4, is_canvas=False), (prior, 1 - prior))
    fit = Analysis(scene).fit("qda")
    assert conic(fit.gaussians, fit.priors, 0, 1) == (name, determinant)


def test_the_pair_survives_classes_that_have_gone():
    def pair(scene, wanted):
        return Analysis(scene.with_tabs(pair=wanted)).pair

    assert pair(SCENES["three"], (2, 0)) == (2, 0)
    assert pair(SCENES["three"], (2, 2)) == pair(SCENES["three"], (-4, 2)) == (0, 2)
    assert pair(HARD["an empty class"], (0, 1)) == (0, 2)
    assert pair(HARD["one class"], (0, 1)) == (0,)


@pytest.mark.parametrize("name", HARD)
@pytest.mark.parametrize(("key", "canvas"), [("lda", SLIDE), ("qda", TAB), ("logistic", TAB)])
def test_every_page_fits_or_says_what_it_needs(name, key, canvas):
    analysis = Analysis(HARD[name].with_view(selected=key))
    for page in offered_pages(Scene()):
        figure = lay_out(CHARTS[f"equations-{page}"].build(analysis, canvas), canvas)
        assert_nothing_is_clipped(figure)
        needed = 2 if page in ("log-odds", "boundary") else 1
        assert (figure.plots[0].key == "notice") == (len(analysis.present) < needed)


def test_a_prior_of_zero_leaves_no_boundary():
    for key in QUADRATIC:
        analysis, _ = values_of(with_priors(SCENES["two"], (0.0, 1.0)), key)
        page = page_of("boundary", analysis, LIGHT)
        assert page.title.endswith("the boundary is empty")
        assert r"- \infty" in page_latex(page, analysis)
        assert "undefined" not in page_latex(page, analysis)


def test_a_threshold_moves_the_level_of_the_boundary():
    scene = SCENES["two"]
    analysis, _ = values_of(scene.with_decision(threshold=0.9), "lda")
    assert rounds(shown(analysis, "boundary", "Boundary")[-1:], np.log(0.9 / 0.1))


def test_a_taller_sheet_shows_more_classes_and_the_chosen_ones_always():
    analysis = Analysis(HARD["32 classes"].with_view(selected="qda").with_tabs(pair=(20, 9)))

    def named(canvas):
        marks = (
            lay_out(CHARTS["equations-estimates"].build(analysis, canvas), canvas).plots[0].marks
        )
        return {m.text.split()[1] for m in marks if isinstance(m, Text) and m.text[1] in "₁₂₃₄₅₆₇₈"}

    assert {"c20", "c9"} <= named(TAB) < named(replace(TAB, height=500))


def test_copied_latex_is_plain_and_escapes_names():
    assert escaped("a\\b {c}\n100% ~^") == (
        r"a\textbackslash{}b \{c\} 100\% \textasciitilde{}\textasciicircum{}"
    )
    assert plain(f"{live(-1.5e-12)}{live(1200)}") == r"-1.50 \times 10^{-12}1{,}200"
    scene = scene_of(*blobs(n_classes=5), names=[AWKWARD_NAME, *"bcde"])
    for key in QUADRATIC:
        analysis, _ = values_of(scene, key)
        for page in offered_pages(Scene()):
            lines = page_latex(page_of(page, analysis, LIGHT), analysis).splitlines()
            latex = "\n".join(line for line in lines if not line.startswith("%"))
            assert r"\text{\_\textless{}b\textgreater{}\$5 \& \$6}" in latex
            assert latex.isascii()
            assert latex.count("{") == latex.count("}")
            assert not re.search(r"\\live|\\color", latex)
            assert ("C_{5}" in latex) == (page in ("estimates", "softmax"))


@for_every_model
def test_a_models_equation_fits_under_a_pane(key):
    analysis, values = values_of(SCENES["two"], key)
    equation = model_equation(analysis, key, SLIDE, 270)
    assert equation.width <= 270
    assert len(equation.lines) == (1 if values.linear else 2)
    text = "".join(slot_text(piece) for line in equation.lines for piece in line)
    assert f"{abs(values.log_odds(0, 1).w0):#.3g}" in text
    assert model_equation(Analysis(HARD["one class"]), key, SLIDE) is None

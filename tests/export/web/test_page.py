"""The exported page in a real browser, under a mouse, a finger and the keyboard."""

from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver.support.wait import WebDriverWait

from pgm_explorer.base.formatting import number, percent
from pgm_explorer.export.pages import compose
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.figures.panes.layers.line import two_class_line
from pgm_explorer.models.evaluation.metrics import accuracy
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.edits.classes import set_prior
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.edits.points import add_points, move_class, move_point, remove_points
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.settings import Layers, Slide
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds
from tests.browser import DESKTOP, PHONE, Student
from tests.scenes import blobs, scene_of

VALUES, LABELS = blobs(n=40, n_classes=2, spread=1)
VALUES[0] = APART = np.array([4.0, 4.0])
EMPTY, PROBE = np.array([-4.0, 3.5]), np.array([0.5, -0.5])
SCENE = scene_of(VALUES, LABELS, ["A", "B"]).with_view(bounds=Bounds(-5, 5, -5, 5))
MEAN = VALUES[LABELS == 1].mean(axis=0)
NOTE = Annotation("the mean", mean=1, offset=(-2, -3), arrow=True, plot="pane-lda")
HOSTILE = "</script><img src=x onerror=alert(1)>"
LECTURE = Lecture(
    (
        Scene(slide=Slide(charts=("text",), title=f"<!--{HOSTILE}", text="$title ${deck}")),
        set_slide(replace(SCENE, layers=Layers(means=False, ellipses=False)), steps=True),
        replace(set_models(SCENE, ["lda", "logistic"]), annotations=(NOTE,)),
        scene_of(VALUES, LABELS, [HOSTILE, "\"&'\u2028"], models=("qda",)),
    )
)
SCREENS = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["mouse", "finger"])


def assert_shows(student, scene):
    """Check the posteriors where the student last pointed, and the numbers under the panes."""
    analysis, captions = Analysis(scene), " ".join(student.texts(".caption"))
    place, posteriors = student.readings()
    for key in scene.panes:
        expected = analysis.fit(key).posterior(place[None])[0]
        np.testing.assert_allclose(posteriors[key], expected, 0, 1e-9)
        assert percent(accuracy(analysis.confusion(key))) in captions
    if line := two_class_line(analysis, analysis.fit("lda")):
        assert f"w = ({number(line.w[0])}, {number(line.w[1])})" in captions
        assert f"w₀ = {number(line.constant)}" in captions


def test_pointing_fills_each_models_output_with_three_decimals(visit):
    student = visit(SCENE)
    student.point_at("qda", PROBE)
    place = student.place
    assert place == pytest.approx(PROBE, abs=0.01)
    for key in SCENE.panes:
        expected = Analysis(SCENE).fit(key).posterior(place[None])[0]
        (text,) = student.texts(f"output[data-for={key}]")
        assert text.split() == [f"{posterior:.3f}" for posterior in expected]
    assert_shows(student, SCENE)


@SCREENS
def test_a_point_and_a_mean_are_dragged_and_reset(visit, size):
    student = visit(SCENE, size=size)
    scene = move_point(SCENE, 0, APART + student.drag("qda", APART, EMPTY))
    assert_shows(student, scene)
    scene = move_class(scene, 1, student.drag("nb", MEAN, MEAN - (2, 1)))
    assert_shows(student, scene)
    assert student.run("return [scrollY, document.documentElement.scrollWidth]") == [0, size[0]]
    student.use("#reset")
    student.use("[value=probe]")
    student.click("nb", PROBE)
    assert_shows(student, SCENE)


@SCREENS
def test_points_are_added_and_erased_and_a_prior_is_moved(visit, size):
    student = visit(SCENE, size=size)
    student.use("#classes button:last-child")
    student.click("nb", EMPTY)
    scene = add_points(SCENE, student.place[None], 1)
    assert_shows(student, scene)
    student.use("#prior", across=0.2)
    prior = student.run("return document.getElementById('prior').valueAsNumber")
    assert 0.1 < prior < 0.3
    student.use("[value=erase]")
    student.click("nb", APART)
    assert_shows(student, remove_points(set_prior(scene, 1, prior, [20, 21]), np.array([0])))


def test_the_first_clicks_on_an_empty_canvas(visit):
    scene = Scene()
    student = visit(scene)
    assert student.texts(".caption") == []
    for label, place in [(0, (-2, 1)), (1, (2, -1)), (1, (3, 2))]:
        student.type(str(label + 1))
        student.click("lda", place)
        scene = add_points(scene, student.place[None], label)
        assert_shows(student, scene)
    assert "singular" in student.texts("#hints p")[0]
    student.click("lda", (-2, 1), button="right")
    assert_shows(student, remove_points(scene, np.array([0])))
    assert "5 parameters" in student.texts(".caption")[0]
    assert "w₀" not in "".join(student.texts(".caption"))


def test_the_keyboard_alone_drags_deletes_and_adds(visit):
    student = visit(SCENE)
    student.type("Tab", "n", "n")
    start = student.place
    assert start == pytest.approx(MEAN)
    student.type(*["ArrowLeft"] * 4, "ArrowUp", shift=True)
    shift = student.place - start
    assert shift[0] == pytest.approx(-4 * shift[1]) and shift[1] > 0
    scene = move_class(SCENE, 1, shift)
    assert_shows(student, scene)
    student.type("n")
    (row,) = np.flatnonzero(np.isclose(scene.points.rows().values, student.place).all(1))
    student.type("Delete", "ArrowDown", "Enter")
    scene = add_points(remove_points(scene, np.array([row])), student.place[None], 0)
    assert_shows(student, scene)


def test_keys_buttons_and_the_address_move_through_slides_and_steps(visit):
    student = visit(LECTURE, "#3")
    assert student.texts("#place") == ["3 / 4"]
    student.type("ArrowLeft")
    assert student.texts("#place") == ["2.3 / 4"] and student.texts(".caption")
    student.click("lda", EMPTY)
    scene = add_points(SCENE, student.place[None], 0)
    student.use("#back")
    assert student.run("return location.hash") == "#2.2" and not student.texts(".caption")
    student.type("Home")
    assert student.run("return document.querySelectorAll('[data-model], output').length") == 0
    student.run("location.hash = '#2.3'; await new Promise(done => onhashchange = done)")
    student.point_at("lda", PROBE)
    assert_shows(student, scene)
    student.use("#next")
    student.type("ArrowRight", "ArrowRight")
    assert student.texts("#place") == ["4 / 4"]


def test_a_swipe_turns_the_slide_but_a_drag_does_not(visit):
    student = visit(LECTURE, "#3", size=PHONE)
    start, end = student.pixels("lda", APART, EMPTY)
    student.stroke(np.linspace(start, end, 4))
    assert student.texts("#place") == ["3 / 4"]
    student.stroke(np.linspace(start, start - (120, 5), 4))
    assert student.texts("#place") == ["4 / 4"]
    student = visit(LECTURE, "#1", size=PHONE)
    student.stroke(np.linspace((300, 350), (150, 360), 4))
    assert student.texts("#place") == ["2.1 / 4"]


def test_a_note_follows_its_mean_and_another_models_pane_says_that_it_is_stale(visit):
    student = visit(LECTURE, "#3")
    corner = """const {x, y} = document.querySelector('.note-0-0 text').getBoundingClientRect();
        return [x, y]"""
    before = student.run(corner)
    assert student.texts(".original") and not student.texts(".notice")
    assert student.run("return document.querySelectorAll('[data-model]').length") == 1
    shift = student.drag("lda", MEAN, MEAN + 1)
    start, end = student.pixels("lda", MEAN, MEAN + shift)
    assert np.subtract(student.run(corner), before) == pytest.approx(end - start, abs=0.5)
    assert "cannot refit logistic regression" in " ".join(student.texts(".notice"))
    assert not student.texts(".original")
    student.type("r")
    assert student.run(corner) == pytest.approx(before) and not student.texts(".notice")


def test_a_users_text_stays_text(visit):
    student = visit(LECTURE)
    assert student.driver.title == f"<!--{HOSTILE}"
    assert "$title ${deck}" in student.texts("text")
    student.type("End")
    assert student.texts("bdi") == [HOSTILE, "\"&' "]
    assert student.run("return [document.images.length, document.scripts.length]") == [0, 2]
    assert student.run("return performance.getEntriesByType('resource').length") == 0


def test_it_works_inside_a_sandboxed_frame_that_starts_hidden(browser, page_of, tmp_path):
    (tmp_path / "page.html").write_bytes(page_of(LECTURE).read_bytes())
    (tmp_path / "course.html").write_text(
        '<body style="margin:0"><iframe src="page.html#3" sandbox="allow-scripts" hidden '
        'width="700" height="450" style="border:0"></iframe>'
    )
    student = Student(browser, tmp_path / "course.html")
    student.run("document.querySelector('iframe').hidden = false")
    browser.switch_to.frame(0)
    student.run("")

    def pointer_arrives(_):
        # The browser may go on sending the mouse to the outer page for a few frames.
        student.point_at("lda", PROBE)
        return student.run("return document.querySelector('output').dataset.at")

    WebDriverWait(browser, 10).until(pointer_arrives)
    place, posteriors = student.readings()
    assert posteriors["lda"] == pytest.approx(Analysis(SCENE).fit("lda").posterior(place[None])[0])
    assert student.run("return document.documentElement.scrollHeight") == 450
    student.use("#next")
    assert student.texts("#place") == ["4 / 4"]


@pytest.mark.parametrize(
    ("mode", "theme", "reject"),
    [
        ("blend", "dark", 0.8),
        ("posterior", "light", 0),
        ("regions", "print", 0),
        ("density", "light", 0),
        ("disagreement", "light", 0),
    ],
)
def test_a_pane_looks_like_the_slides(visit, mode, theme, reject):
    scene = scene_of(*blobs(), models=("lda", "qda"), layers=Layers(heatmap_mode=mode))
    scene = set_slide(scene.with_decision(reject=reject), theme=theme, captions=False)
    student, figure = visit(scene), compose(scene, "png").pages[0].draw()
    box, limits = student.pane("qda")
    assert limits == pytest.approx(figure.plots[1].viewport.bounds)
    screen = Image.open(BytesIO(student.driver.get_screenshot_as_png())).convert("RGB")
    slide = Printer(transparent=False).bitmap(figure)
    ours, theirs = (
        np.array(image.resize((50, 50), box=(x, y, x + width, y + height)), float)
        for image, (x, y, width, height) in [
            (screen, box),
            (slide, 2 * np.array(figure.plots[1].box)),
        ]
    )
    differences = np.abs(ours - theirs).max(axis=2)
    assert np.median(differences) <= 2 and np.quantile(differences, 0.9) < 10

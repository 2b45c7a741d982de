from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.examples import FIRST_EXAMPLE, example
from tests.scenes import blobs, hard_scenes, scene_of


def test_logistic_regression_has_no_ellipses_and_the_window_says_why(open_window):
    app = open_window(example(FIRST_EXAMPLE))
    app.run("model-logistic")
    assert app.marks("boundary", "logistic")
    assert not app.marks("ellipse", "logistic")
    assert "no ellipses and nothing to sample from" in app.message


def test_every_pane_draws_the_hard_scenes(open_window):
    app = open_window()
    for scene in hard_scenes().values():
        app.window.document.open(set_models(scene, MODELS))
        app.settle()
        assert bool(app.marks("heatmap", "logistic")) == bool(scene.points.count)


def test_on_large_data_logistic_regression_waits_for_a_pause(open_window):
    app = open_window(scene_of(*blobs(n=30_000, spread=1)))
    app.settle()
    app.run("model-logistic")
    assert not app.marks("boundary", "logistic")
    app.settle()
    assert app.marks("boundary", "logistic")


def test_six_panes_keep_their_accuracy_whole(open_window):
    app = open_window(set_models(scene_of(*blobs()), tuple(MODELS)))
    app.settle()
    assert not [caption for caption in app.captions() if "…" in caption]


def test_the_last_model_cannot_be_switched_off(open_window):
    app = open_window(scene_of(*blobs()))
    for name in ("lda", "qda", "nb"):
        app.run(f"model-{name}")
    assert app.scene.models == ("nb",) and app.window.commands.actions["model-nb"].isChecked()
    assert "at least one model" in app.message


def test_one_command_adds_the_squares_and_the_product(open_window):
    app = open_window(scene_of(*blobs()))
    app.run("squares")
    app.settle()
    assert app.scene.dataset.variable_names == ("x₁", "x₂", "x₁²", "x₂²", "x₁ × x₂")
    assert app.marks("boundary", "lda") and not app.marks("ellipse", "lda")
    app.run("squares")
    app.settle()
    assert app.marks("ellipse", "lda")

import numpy as np

from pgm_explorer import QDA
from pgm_explorer.scene.state import Scene


def test_parameters_are_typed_with_no_points_and_then_sampled(open_window):
    app = open_window(Scene())
    app.run("given")
    app.enter("True mean of x", "1/3")
    app.tick("Priors")
    app.enter("Typed prior of A", "1/4")
    assert app.control("True mean of x").text() == "1/3" and app.marks("boundary")[0].paths
    a, b = (info.truth for info in app.scene.classes)
    wanted = QDA.from_parameters([(1 / 3, a.mean[1]), b.mean], [a.matrix, b.matrix], [0.25, 0.75])
    place = np.array([[0.7, 0.2]])
    np.testing.assert_allclose(
        app.session.analysis.fit("qda").posterior(place), wanted.predict_proba(place)
    )
    assert any("Bayes error" in caption for caption in app.captions())

    app.enter("True covariance", "9")
    assert "not positive definite" in app.message and app.scene.classes[0].truth == a
    app.click((-4, 4))
    assert not app.scene.points.count and "draw a sample" in app.message
    app.tick("Draw a sample")
    assert app.scene.points.count == 60 and app.marks("bayes-boundary")


def test_typing_gaussians_brings_their_fields_into_view(open_window):
    app = open_window()
    app.keys("F9")
    app.run("given")
    assert app.control("True mean of x").text()

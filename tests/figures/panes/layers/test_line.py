from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from pgm_explorer.figures.panes.layers.line import two_class_line
from pgm_explorer.models.evaluation.decision import shown_weights
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.errors import set_threshold
from tests.figures.charts import pane_marks, slide_of, table_scene
from tests.scenes import blobs, scene_of


def test_logistic_regression_shows_the_textbooks_coefficients_of_the_positive_class():
    values, labels = blobs(n=300, n_classes=2, spread=0.7)
    oracle = LogisticRegression(C=np.inf, tol=1e-12).fit(values, labels)
    analysis = Analysis(scene_of(values, labels, ["No", "Yes"]))
    fit = analysis.fit("logistic")
    line, (w, w0) = two_class_line(analysis, fit), shown_weights(fit, analysis.sides)
    np.testing.assert_allclose([line.w, w[1]], [oracle.coef_[0]] * 2, atol=1e-6)
    assert [line.constant, w0[1]] == pytest.approx([oracle.intercept_[0]] * 2, abs=1e-6)
    assert not w[0].any() and w0[0] == 0
    np.testing.assert_allclose(fit.weights[0].sum(axis=0), 0, atol=1e-12)


def test_the_threshold_applies_to_the_positive_class():
    analysis = Analysis(
        set_threshold(scene_of(*blobs(n_classes=2, spread=0.5), ["No", "Yes"]), 0.2)
    )
    posterior = analysis.fit("lda").posterior(analysis.cloud.values)
    np.testing.assert_array_equal(analysis.predicted("lda"), posterior[:, 1] >= 0.2)


def test_what_rounding_leaves_of_a_zero_is_shown_as_zero():
    square = np.array([[0.1, 0.7], [0.1, -0.7], [0.3, 0.7], [0.3, -0.7]]) / 3
    analysis = Analysis(scene_of([*square, *-square], [0] * 4 + [1] * 4))
    line = two_class_line(analysis, analysis.fit("lda"))
    assert line.w[1] == line.constant == 0 and line.w[0] > 0


def test_w_has_an_arrow_only_on_equal_scales():
    scene = table_scene(*blobs(n_classes=2))
    assert not pane_marks(slide_of(scene), "w") and pane_marks(
        slide_of(replace(scene, equal_scales=True)), "w"
    )

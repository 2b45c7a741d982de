import numpy as np

from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.probe import pick_value
from pgm_explorer.scene.readouts.factors import factors, naive_bayes_on_chosen
from tests.figures.charts import slide_of, words
from tests.scenes import WEATHER, mixed_table, opened_text


def test_the_factors_multiply_out_to_the_exact_posterior():
    scene = opened_text(WEATHER).with_options(smoothing=0.0)
    for j, level in enumerate(("sun", "cool", "damp", "gale")):
        scene = pick_value(scene, j, scene.dataset.variables[j].levels.index(level))
    assert "486/611 = 0.795" in words(slide_of(scene, "factors"))
    assert "sky cloud" not in words(slide_of(scene)) and "0/5 4/9" in words(
        slide_of(scene, "equations-tables")
    )


def test_the_factors_of_numbers_multiply_out_to_the_fit():
    analysis = Analysis(opened_text(mixed_table()))
    training, fit = naive_bayes_on_chosen(analysis)
    row = np.array([31.0, 2.5, 1])
    joints = np.exp(sum(factor.logs for factor in factors(analysis.scene, training, fit, row)))
    np.testing.assert_allclose(joints / joints.sum(), fit.posterior(row[None])[0])

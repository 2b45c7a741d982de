"""The message's posterior, multiplied out in fractions."""

from functools import partial

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.plotting.text import notice
from pgm_explorer.figures.probe.factors import factor_table
from pgm_explorer.figures.words.drawing import with_model
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.words.explanation import explain_message
from pgm_explorer.scene.words.factors import word_factors
from pgm_explorer.scene.words.model import WordModel


@with_model
def word_fractions(analysis: Analysis, model: WordModel, canvas: Canvas) -> Chart:
    try:
        factors = word_factors(analysis, model)
    except InputError as error:
        return notice(str(error), canvas)
    posterior, present = explain_message(analysis, model).posterior, np.array(model.present)
    rule = "(documents + λ) / (Nₖ + 2λ)" if model.bernoulli else "(count + λ) / (nₖ + λV)"
    panel = Panel(
        "words-fractions",
        partial(factor_table, analysis.scene, factors, posterior, present, "", "word", canvas),
        title="" if canvas.style.live else f"θ = {rule}",
        subtitle=f"λ = {model.fit.smoothing:g}, V = {model.fit.vocabulary_size}",
    )
    return Chart([panel])

"""The model of words in fractions, for documents few enough to count by hand."""

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated
from pgm_explorer.base.limits import MAX_SMOOTHING
from pgm_explorer.models.fit import log_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.factors import Factor, prior_factor
from pgm_explorer.scene.words.explanation import explain_message
from pgm_explorer.scene.words.model import WordModel

MOST_WORDS = 40  # in the vocabulary, and in the message


def theta_fractions(model: WordModel, column: int, absent: bool = False) -> tuple[str, ...]:
    """For each class, as it is counted and not reduced. `absent` gives 1 − θ."""
    fit = model.fit
    above = fit.totals[:, column] + fit.smoothing
    below = fit.lengths + fit.smoothing * fit.vocabulary_size
    if model.bernoulli:
        below = model.corpus.sizes + 2 * fit.smoothing
    alike = 2 if model.bernoulli else fit.vocabulary_size
    above, below = np.where(below, above, 1), np.where(below, below, alike)
    pairs = zip(below - above if absent else above, below, strict=True)
    return tuple(f"{a:.10g}/{b:.10g}" for a, b in pairs)


def word_factors(analysis: Analysis, model: WordModel) -> list[Factor]:
    """The prior, and each of the message's words as often as it counts."""
    explanation, vocabulary = explain_message(analysis, model), model.corpus.bags.vocabulary
    if (
        max(len(vocabulary), explanation.counts.sum()) > MOST_WORDS
        or model.fit.smoothing > MAX_SMOOTHING
    ):
        raise InputError(
            f"This is too large for fractions, which stop at {MOST_WORDS} words in the vocabulary "
            "and in the message."
        )
    found, every = (
        [prior_factor(analysis.scene, model.corpus.sizes)],
        list(range(len(model.fit.priors))),
    )
    for column in explanation.columns.repeat(explanation.counts).tolist():
        logs = model.fit.log_theta(every, [column])[:, 0]
        found.append(Factor(isolated(vocabulary[column]), logs, theta_fractions(model, column)))
    for column in np.setdiff1d(
        range(len(vocabulary) * model.bernoulli), explanation.columns
    ).tolist():
        logs = log_of(-np.expm1(model.fit.log_theta(every, [column])[:, 0]))
        name = f"no {isolated(vocabulary[column])}"
        found.append(Factor(name, logs, theta_fractions(model, column, absent=True)))
    return found

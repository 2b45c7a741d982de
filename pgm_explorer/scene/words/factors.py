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
    """Return a word's θ in each class as an unreduced fraction, or 1 − θ if `absent`."""
    fit = model.fit
    numerators = fit.totals[:, column] + fit.smoothing
    denominators = fit.lengths + fit.smoothing * fit.vocabulary_size
    if model.bernoulli:
        denominators = model.corpus.sizes + 2 * fit.smoothing
    outcomes = 2 if model.bernoulli else fit.vocabulary_size
    # A class with nothing to count gives every outcome the same probability.
    numerators = np.where(denominators, numerators, 1)
    denominators = np.where(denominators, denominators, outcomes)
    pairs = zip(denominators - numerators if absent else numerators, denominators, strict=True)
    return tuple(f"{a:.10g}/{b:.10g}" for a, b in pairs)


def word_factors(analysis: Analysis, model: WordModel) -> list[Factor]:
    """Return the prior's factor, followed by one factor each time a word counts."""
    explanation, vocabulary = explain_message(analysis, model), model.corpus.bags.vocabulary
    if (
        max(len(vocabulary), explanation.counts.sum()) > MOST_WORDS
        or model.fit.smoothing > MAX_SMOOTHING
    ):
        raise InputError(
            f"This is too large for fractions, which stop at {MOST_WORDS} words in the vocabulary "
            "and in the message."
        )
    factors = [prior_factor(analysis.scene, model.corpus.sizes)]
    classes = list(range(len(model.fit.priors)))
    for column in explanation.columns.repeat(explanation.counts).tolist():
        logs = model.fit.log_theta(classes, [column])[:, 0]
        factors.append(Factor(isolated(vocabulary[column]), logs, theta_fractions(model, column)))
    if not model.bernoulli:
        return factors
    for column in np.setdiff1d(range(len(vocabulary)), explanation.columns).tolist():
        logs = log_of(-np.expm1(model.fit.log_theta(classes, [column])[:, 0]))
        name = f"no {isolated(vocabulary[column])}"
        factors.append(Factor(name, logs, theta_fractions(model, column, absent=True)))
    return factors

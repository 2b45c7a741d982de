"""The model's equations, with the numbers of one word and of the message."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.marks import Mark
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.figures.typesetting.formulas import PENDING, Typeset, formula_size, typeset
from pgm_explorer.figures.typesetting.latex import align_block, live, plain, term, tinted
from pgm_explorer.figures.words.drawing import pair_names, with_model
from pgm_explorer.models.fit import log_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.words.explanation import Explanation, explain_message
from pgm_explorer.scene.words.model import WordModel

_GAP = 0.45  # between lines, in text sizes


@with_model
def word_equations(analysis: Analysis, model: WordModel, canvas: Canvas) -> Chart:
    scene, explanation = analysis.scene, explain_message(analysis, model)
    colours = [canvas.theme.strong(scene.classes)[k] for k in model.pair]
    column = _shown_word(explanation)
    model_latex = model_formulas(model, column, colours)
    message_latex = message_formulas(explanation, colours)
    if (lines := typeset(analysis, [*model_latex, *message_latex], canvas)) is None:
        return notice(PENDING, canvas)
    first, second = pair_names(scene, model)
    word = elided(model.corpus.bags.vocabulary[column], 1, 10)
    sheets = (
        ("model", "The model", f"at w = “{word}”", lines[: len(model_latex)]),
        ("message", "The message", f"+ is {first}, − is {second}", lines[len(model_latex) :]),
    )
    weights = (1.6 if canvas.style.live else 1.0, 1.0)
    panels = [
        Panel(
            key, partial(_sheet, sheet_lines, canvas), title=title, subtitle=subtitle, weight=weight
        )
        for (key, title, subtitle, sheet_lines), weight in zip(sheets, weights, strict=True)
    ]
    return Chart(panels, columns=2)


def words_latex(analysis: Analysis, model: WordModel) -> str:
    explanation, black = explain_message(analysis, model), ["#000000"] * 2
    column, classes = _shown_word(explanation), analysis.scene.classes
    formulas = [*model_formulas(model, column, black), *message_formulas(explanation, black)]
    names = {f"C_{{{sign}}}": classes[k].name for sign, k in zip("+-", model.pair, strict=True)}
    names["w"] = model.corpus.bags.vocabulary[column]
    return align_block(
        "Naive Bayes on words", names, [f"& {plain(formula)}" for formula in formulas]
    )


def model_formulas(model: WordModel, column: int, colours: Sequence[str]) -> list[str]:
    fit, size, n_classes = model.fit, model.fit.vocabulary_size, len(model.present)
    smoothing, thetas = live(f"{fit.smoothing:g}"), []
    for k, sign, colour in zip(model.pair, "+-", colours, strict=True):
        value = live(math.exp(fit.log_theta([k], [column])[0, 0]), signed=False)
        numerator = f"{live(int(fit.totals[k, column]))} + {smoothing}"
        denominator = rf"{live(int(fit.lengths[k]))} + {smoothing} \cdot {live(size)}"
        fraction = rf"\frac{{{numerator}}}{{{denominator}}}" if fit.lengths[k] else r"\frac{1}{V}"
        if model.bernoulli:
            fraction = (
                rf"\frac{{{numerator}}}{{{live(int(model.corpus.sizes[k]))} + 2 \cdot {smoothing}}}"
            )
        thetas.append(tinted(rf"\theta^{{{sign}}}_w", colour) + f" = {fraction} = {value}")
    ratio = live(round(float(model.log_ratios([column])[0]), 12))
    count = (
        rf"{live(n_classes)} \cdot {live(fit.parameters(1))} = {live(fit.parameters(n_classes))}"
    )
    estimate, free = r"\frac{n_k(w) + \lambda}{n_k + \lambda V}", "K(V - 1)"
    if model.bernoulli:
        estimate, free = r"\frac{N_k(w) + \lambda}{N_k + 2\lambda}", "KV"
    return [
        rf"\theta_{{kw}} = {estimate}",
        *thetas,
        rf"\beta_w = \ln(\theta^{{+}}_w / \theta^{{-}}_w) = {ratio}",
        rf"{free} = {count} \;\; \text{{parameters}}",
        rf"K - 1 = {live(n_classes - 1)} \;\; \text{{more for the priors}}",
    ]


def message_formulas(explanation: Explanation, colours: Sequence[str]) -> list[str]:
    model, scores = explanation.model, []
    for k, sign, colour in zip(model.pair, "+-", colours, strict=True):
        likelihood = float(explanation.log_likelihoods[k])
        prior = float(log_of(model.fit.priors)[k])
        total = f"{live(likelihood)} {term(prior)} = {live(likelihood + prior)}"
        scores.append(f"{tinted(f'a_{{{sign}}}', colour)} = {total}")
    evidence, odds = (
        live(round(value, 12)) for value in (explanation.evidence, explanation.log_odds)
    )
    words, summed = r"{\textstyle\sum_w} \Phi_w(D) \ln \theta_{kw}", r"\Phi(D)^{\top} \beta"
    if model.bernoulli:
        words = r"{\textstyle\sum_{w \in D}} \ln \theta_{kw}"
        words += r" + {\textstyle\sum_{w \notin D}} \ln(1 - \theta_{kw})"
        summed = r"{\textstyle\sum_{w \in D}} \beta_w + \text{absent words}"
    return [
        rf"a_k = {words} + \ln \pi_k",
        *scores,
        rf"\beta_0 = \ln(\pi_{{+}} / \pi_{{-}}) = {live(model.prior_log_odds)}",
        rf"a_{{+}} - a_{{-}} = {summed} + \beta_0",
        rf"= {evidence} {term(model.prior_log_odds)} = {odds}",
    ]


def _shown_word(explanation: Explanation) -> int:
    """Return the column of the message's strongest word, or else of the commonest word."""
    if not explanation.words:
        return int(explanation.model.fit.totals.sum(axis=0).argmax())
    return int(explanation.columns[np.nan_to_num(np.abs(explanation.terms)).argmax()])


def _sheet(lines: Sequence[Typeset], canvas: Canvas, sheet: Viewport) -> list[Mark]:
    """Lay out the formulas in one column or two, whichever lets them be larger."""

    def largest(columns: list[Sequence[Typeset]]) -> float:
        width = sum(max(line.width for line in column) + 1 for column in columns)
        height = max(sum(t.ascent + t.descent + _GAP for t in column) for column in columns)
        return min(sheet.width / width, sheet.height / height, formula_size(canvas))

    columns = max([[lines[:3], lines[3:]], [lines]], key=largest)
    size, x = max(math.floor(largest(columns)), 1), 0.0
    marks: list[Mark] = []
    for column in columns:
        used = sum(line.ascent + line.descent for line in column) * size
        gap, y = min((sheet.height - used) / len(column), 1.5 * size), 0.0
        for line in column:
            y += gap / 2 + line.ascent * size
            marks += line.marks(x, y, size, canvas.theme.ink)
            y += gap / 2 + line.descent * size
        x += (max(line.width for line in column) + 1) * size
    return marks

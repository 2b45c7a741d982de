"""The documents and the vocabulary, as slides. Each shows as much as there is room for."""

from functools import partial

import numpy as np

from pgm_explorer.base.formatting import counted, number
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.marks import Mark, Shapes, Text, rectangle
from pgm_explorer.figures.plotting.table import TableCell, TableColumn, rows_that_fit, table_marks
from pgm_explorer.figures.plotting.text import folded
from pgm_explorer.figures.words.drawing import short_name, with_model
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.words.factors import theta_fractions
from pgm_explorer.scene.words.model import WordModel

_MAX_CLASSES = 4


@with_model
def document_listing(analysis: Analysis, model: WordModel, canvas: Canvas) -> Chart:
    classes, em = analysis.scene.classes, canvas.text

    def marks(label: int, sheet: Viewport) -> list[Mark]:
        texts, colour = classes[label].documents, canvas.theme.colours(classes)[label]
        listing, y = list[Mark](), 0.0
        for index, text in enumerate(texts):
            lines = folded(text, em, sheet.width - em, 3)
            height = 1.3 * em * max(len(lines), 1)
            if y + height + 2 * em * (index < len(texts) - 1) > sheet.height:
                return [
                    *listing,
                    Text(
                        0.7 * em,
                        y + 0.65 * em,
                        f"and {len(texts) - index:,} more",
                        canvas.theme.muted,
                        em,
                    ),
                ]
            listing.append(Shapes([rectangle(0, 0.2 * em, y, y + height)], colour))
            listing += [
                Text(0.7 * em, y + (i + 0.5) * 1.3 * em, line, canvas.theme.ink, em)
                for i, line in enumerate(lines)
            ]
            y += height + 0.7 * em
        return listing

    panels = [
        Panel(
            f"documents-{k}",
            partial(marks, k),
            title=short_name(analysis.scene, k),
            subtitle=counted(len(classes[k].documents), "document"),
        )
        for k in model.present[:_MAX_CLASSES]
    ]
    return Chart(panels, columns=len(panels))


@with_model
def vocabulary_listing(analysis: Analysis, model: WordModel, canvas: Canvas) -> Chart:
    scene, shown, size = analysis.scene, model.present[:_MAX_CLASSES], model.fit.vocabulary_size
    colours = canvas.theme.colours(scene.classes)
    commonest = np.argsort(-model.fit.totals.sum(axis=0), kind="stable")

    def marks(sheet: Viewport) -> list[Mark]:
        words = commonest[: rows_that_fit(sheet, canvas)]
        thetas, rows = np.exp(model.fit.log_theta(shown, words)), []
        for j, word_thetas in zip(words.tolist(), thetas.T.tolist(), strict=True):
            fractions = theta_fractions(model, j)
            cells = (
                TableCell(
                    f"{fractions[k]} = {number(theta)}", theta / (thetas.max() or 1), colours[k]
                )
                for k, theta in zip(shown, word_thetas, strict=True)
            )
            rows.append([TableCell(model.corpus.bags.vocabulary[j]), *cells])
        columns = [
            TableColumn("word", 0.6, align=0),
            *(TableColumn(f"θ in {short_name(scene, k)}") for k in shown),
        ]
        return table_marks(columns, rows, sheet, canvas)

    subtitle = f"the commonest first, with λ = {model.fit.smoothing:g}"
    return Chart([Panel("vocabulary", marks, title=counted(size, "word"), subtitle=subtitle)])

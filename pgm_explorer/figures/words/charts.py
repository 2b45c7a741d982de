"""This package's rows in the table of charts."""

from pgm_explorer.figures.kinds import ChartKind
from pgm_explorer.figures.words.equations import word_equations
from pgm_explorer.figures.words.errors import word_confusions
from pgm_explorer.figures.words.generation import generated_document
from pgm_explorer.figures.words.plot import document_plot
from pgm_explorer.figures.words.telling import telling_words
from pgm_explorer.figures.words.waterfall import waterfall

CHARTS: dict[str, ChartKind] = {
    "words-waterfall": ChartKind("Waterfall", waterfall, workspace="words"),
    "words-telling": ChartKind("Telling words", telling_words, workspace="words"),
    "words-plot": ChartKind("Documents as points", document_plot, workspace="words"),
    "words-equations": ChartKind("Equations", word_equations, workspace="words"),
    "words-generated": ChartKind("A generated document", generated_document, workspace="words"),
    "words-errors": ChartKind("Confusion matrices", word_confusions, workspace="words"),
}

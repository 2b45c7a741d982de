"""This package's rows in the table of charts."""

from pgm_explorer.figures.kinds import ChartKind
from pgm_explorer.figures.words.waterfall import waterfall

CHARTS: dict[str, ChartKind] = {
    "words-waterfall": ChartKind("Waterfall", waterfall, workspace="words"),
}

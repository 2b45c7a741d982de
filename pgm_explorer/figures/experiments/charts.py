"""This package's rows in the table of charts."""

from pgm_explorer.figures.experiments.curves import learning_chart
from pgm_explorer.figures.experiments.spread import spread_chart
from pgm_explorer.figures.kinds import ChartKind

CHARTS: dict[str, ChartKind] = {
    "variance": ChartKind("Variance of the fits", spread_chart),
    "learning-curves": ChartKind("Learning curves", learning_chart),
}

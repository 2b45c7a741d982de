"""This package's rows in the table of charts."""

from pgm_explorer.figures.equations.parameters import parameter_counts
from pgm_explorer.figures.kinds import ChartKind

CHARTS: dict[str, ChartKind] = {"parameters": ChartKind("Parameter counts", parameter_counts)}

"""This package's rows in the table of charts."""

from pgm_explorer.figures.kinds import ChartKind

CHARTS: dict[str, ChartKind] = {}

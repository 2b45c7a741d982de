"""The table of charts. Whatever is in it can be exported. Saved scenes hold its keys."""

from pgm_explorer.figures.equations import charts as equations
from pgm_explorer.figures.experiments import charts as experiments
from pgm_explorer.figures.kinds import ChartKind
from pgm_explorer.figures.panes import model_panes
from pgm_explorer.figures.study import charts as study
from pgm_explorer.figures.words import charts as words

CHARTS: dict[str, ChartKind] = {
    "panes": ChartKind("Model panes", model_panes),
    **equations.CHARTS,
    **study.CHARTS,
    **experiments.CHARTS,
    **words.CHARTS,
}

"""This package's rows in the table of charts."""

from pgm_explorer.figures.kinds import ChartKind
from pgm_explorer.figures.study.columns import all_columns
from pgm_explorer.figures.study.errors import confusion_matrices
from pgm_explorer.figures.study.roc import roc_curves
from pgm_explorer.figures.study.rule import bayes_rule
from pgm_explorer.figures.study.slice import slice_chart

CHARTS: dict[str, ChartKind] = {
    "probe": ChartKind("Bayes' rule at the probe", bayes_rule),
    "slice": ChartKind("Slice", slice_chart),
    "confusion": ChartKind("Confusion matrices", confusion_matrices),
    "roc": ChartKind("ROC curves", roc_curves),
    "columns": ChartKind("Two columns against all", all_columns),
}

"""The table of charts. Any chart in it can be exported, and saved scenes store its keys."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Builder, Chart
from pgm_explorer.figures.equations.contents import PAGES, TABLE_PAGES, offered_pages
from pgm_explorer.figures.equations.sheet import equation_page, equation_steps
from pgm_explorer.figures.errors.columns import all_columns
from pgm_explorer.figures.errors.confusion import confusion_matrices
from pgm_explorer.figures.errors.curves import threshold_curves
from pgm_explorer.figures.errors.flexibility import extreme_panes, flexibility_curves
from pgm_explorer.figures.errors.rates import rate_table
from pgm_explorer.figures.errors.roc import roc_curves
from pgm_explorer.figures.experiments.curves import learning_chart
from pgm_explorer.figures.experiments.variance import variance_chart
from pgm_explorer.figures.panes.chart import model_panes
from pgm_explorer.figures.panes.em import em_chart, em_step_names
from pgm_explorer.figures.parameters.counts import parameter_counts
from pgm_explorer.figures.parameters.growth import parameter_growth
from pgm_explorer.figures.plotting.text import notice
from pgm_explorer.figures.probe.factors import factor_chart
from pgm_explorer.figures.probe.rule import bayes_rule
from pgm_explorer.figures.probe.slice import slice_chart
from pgm_explorer.figures.text_slide import text_slide, text_steps
from pgm_explorer.figures.views import VIEWS, view_chart
from pgm_explorer.figures.words.by_hand import word_fractions
from pgm_explorer.figures.words.equations import word_equations
from pgm_explorer.figures.words.errors import word_confusions, word_roc
from pgm_explorer.figures.words.generation import generated_document
from pgm_explorer.figures.words.listings import document_listing, vocabulary_listing
from pgm_explorer.figures.words.plot import document_plot
from pgm_explorer.figures.words.top_words import top_words_chart
from pgm_explorer.figures.words.waterfall import waterfall, waterfall_steps
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.plane import PlaneKind
from pgm_explorer.scene.settings import Layers
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.steps import build_up

_ANY_PLANE: tuple[PlaneKind, ...] = get_args(PlaneKind)
_NUMERIC_PLANES: tuple[PlaneKind, ...] = ("line", "plane")


@dataclass(frozen=True)
class ChartKind:
    name: str
    builder: Builder
    workspace: str = "points"
    condition: Callable[[Scene], bool] = lambda scene: True  # anything else that it needs
    # The names of its lines, if it can appear a line at a time.
    lines: Callable[[Analysis, Canvas], list[str]] | None = None
    planes: tuple[PlaneKind, ...] = _ANY_PLANE  # those that it supports

    def applies(self, scene: Scene) -> bool:
        return scene.plane.kind in self.planes and self.condition(scene)

    def build(self, analysis: Analysis, canvas: Canvas) -> Chart:
        """Return the chart, or a notice if it does not support the scene's plane."""
        reason = analysis.scene.plane.why_not(*self.planes)
        return notice(reason, canvas) if reason else self.builder(analysis, canvas)


def _offers(page: str, scene: Scene) -> bool:
    return page in offered_pages(scene)


def _has_two_topics(scene: Scene) -> bool:
    return sum(bool(info.documents) for info in scene.classes) == 2


CHARTS: dict[str, ChartKind] = {
    "panes": ChartKind("Model panes", model_panes),
    **{
        kind: ChartKind(name, partial(view_chart, kind), planes=("plane",))
        for kind, (name, _) in VIEWS.items()
        if kind != "flat"
    },
    "parameters": ChartKind("Parameter counts", parameter_counts),
    "parameter-growth": ChartKind("Parameters against dimension", parameter_growth),
    **{
        f"equations-{key}": ChartKind(
            f"Equations: {name}",
            partial(equation_page, key),
            condition=partial(_offers, key),
            lines=partial(equation_steps, key),
            planes=_ANY_PLANE if key in TABLE_PAGES else _NUMERIC_PLANES,
        )
        for key, (name, _) in PAGES.items()
    },
    "probe": ChartKind("Bayes' rule at the probe", bayes_rule, planes=_NUMERIC_PLANES),
    "factors": ChartKind(
        "Naive Bayes, factor by factor",
        factor_chart,
        condition=lambda scene: not scene.dataset.is_canvas,
    ),
    "slice": ChartKind("Slice", slice_chart, planes=("plane",)),
    "confusion": ChartKind("Confusion matrices", confusion_matrices),
    "roc": ChartKind("ROC curves", roc_curves),
    "rates": ChartKind("Sensitivity and precision", rate_table),
    "thresholds": ChartKind("Errors against the threshold", threshold_curves),
    "pooling": ChartKind("Errors against flexibility", flexibility_curves),
    "extremes": ChartKind("The most and least flexible fits", extreme_panes),
    "columns": ChartKind("Two columns against all", all_columns),
    "variance": ChartKind("Variance of the fits", variance_chart, planes=_NUMERIC_PLANES),
    "em": ChartKind("The steps of EM", em_chart, lines=em_step_names, planes=("plane",)),
    "learning-curves": ChartKind("Learning curves", learning_chart),
    "text": ChartKind("Text", text_slide, condition=lambda scene: scene.is_text, lines=text_steps),
    "words-waterfall": ChartKind("Waterfall", waterfall, "words", lines=waterfall_steps),
    "words-telling": ChartKind("Telling words", top_words_chart, "words"),
    "words-plot": ChartKind("Documents as points", document_plot, "words"),
    "words-equations": ChartKind("Equations", word_equations, "words"),
    "words-fractions": ChartKind(
        "The message in fractions", word_fractions, "words", lambda scene: scene.equations.fractions
    ),
    "words-generated": ChartKind("A generated document", generated_document, "words"),
    "words-errors": ChartKind("Confusion matrices", word_confusions, "words"),
    "words-roc": ChartKind("ROC curves", word_roc, "words", _has_two_topics),
    "words-documents": ChartKind("The documents", document_listing, "words"),
    "words-vocabulary": ChartKind("The vocabulary", vocabulary_listing, "words"),
}


def chart_steps(key: str, analysis: Analysis, canvas: Canvas) -> list[tuple[str, Layers]]:
    """Return the name and layers of each step of a build-up. The last has the scene's layers."""
    layers, kind = analysis.scene.layers, CHARTS[key]
    if key == "panes" and not analysis.scene.shows_em:
        return build_up(layers)
    supported = analysis.scene.plane.kind in kind.planes
    names = kind.lines(analysis, canvas) if kind.lines and supported else []
    early = [(name, replace(layers, step=index)) for index, name in enumerate(names[:-1])]
    return [*early, (names[-1] if names else "", layers)]

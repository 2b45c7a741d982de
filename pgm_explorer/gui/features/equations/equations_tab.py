"""The Equations tab: a list of pages, the pair of classes that they compare, and the open page."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar

from pgm_explorer.base.errors import InputError
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.equations.contents import PAGES, TABLE_PAGES, offered_pages, open_page
from pgm_explorer.figures.equations.estimates import (
    estimates_chart,
    rows_in_view,
    selected_estimates,
)
from pgm_explorer.figures.equations.pages import EquationPage, page_latex
from pgm_explorer.figures.equations.sheet import equation_page, page_of, typeset_ahead
from pgm_explorer.figures.equations.tables import tables_latex
from pgm_explorer.figures.typesetting.latex import priors_written
from pgm_explorer.figures.words.equations import words_latex
from pgm_explorer.gui.controls.copying import copy_tables
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.controls.live import (
    FRACTIONS_TIP,
    ClassPair,
    ColumnsButton,
    FittedColumnsBox,
    Live,
    model_box,
    set_fractions,
)
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import aid, check_box, described, fill, push_button
from pgm_explorer.gui.widgets.layouts import TAB_MARGINS, beside, column, holder
from pgm_explorer.gui.widgets.page_list import PageList
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.words.model import word_model


def copy_latex(session: Session) -> None:
    try:
        latex = _latex(session.analysis, session.canvas)
        QApplication.clipboard().setText(priors_written(latex, session.scene.priors_as_p))
    except InputError as error:
        session.refuse(f"There are no equations to copy yet. {error}")
    else:
        session.say("Copied the equations as LaTeX.")


def _latex(analysis: Analysis, canvas: Canvas) -> str:
    key, of_words = open_page(analysis.scene), analysis.scene.view.workspace == "words"
    if key in TABLE_PAGES and not of_words:
        return tables_latex(equation_page(key, analysis, canvas))
    shown = word_model(analysis) if of_words else page_of(key, analysis, canvas.theme)
    if isinstance(shown, str):
        raise InputError(shown)
    return (
        page_latex(shown, analysis)
        if isinstance(shown, EquationPage)
        else words_latex(analysis, shown)
    )


def _open_page(analysis: Analysis, canvas: Canvas) -> Chart:
    scene = analysis.scene
    chart = equation_page(open_page(scene), analysis, canvas)
    if not analysis.pending:
        inputs = (scene.view.selected, min(len(analysis.present), 3), offered_pages(scene))
        analysis.deferred("typeset ahead", inputs, lambda a: typeset_ahead(a, canvas), slow=True)
    return chart


class _PageView(FigureView):
    """The open page. The table of estimates scrolls, since it has a row for each feature."""

    def __init__(self, session: Session) -> None:
        self.bar = described(QScrollBar(), "Estimate rows", "Scroll through the features")
        super().__init__(session, self._chart, "Equations")
        self.bar.hide()
        self.bar.valueChanged.connect(lambda _: self.refresh())
        self.laid_out.connect(self._measure)
        session.changed.connect(self._measure)

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self.bar, event)

    def _chart(self, analysis: Analysis, canvas: Canvas) -> Chart:
        if open_page(analysis.scene) == "numbers":
            return estimates_chart(analysis, canvas, self.bar.value())
        return _open_page(analysis, canvas)

    def _measure(self) -> None:
        """Set the scroll bar's range, once the figure is complete."""
        QTimer.singleShot(0, self, self._set_range)

    def _set_range(self) -> None:
        spare, figure = 0, self.figure
        if figure and self.isVisible() and open_page(self.session.scene) == "numbers":
            estimates = selected_estimates(self.session.analysis)
            room = rows_in_view(figure.plots[0].box.height, figure.canvas)
            spare = 0 if isinstance(estimates, str) else estimates.row_count - room
            self.bar.setPageStep(room)
        self.bar.setMaximum(max(spare, 0))
        self.bar.setVisible(spare > 0)


class EquationsTab(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = _PageView(session)
        self._pages = PageList(PAGES, lambda page: session.set_tab(equations=page))
        self._pair = ClassPair(session, lambda pair: session.set_tab(pair=pair))
        tip = "Copy this page, with its current numbers"
        self._copy_latex = push_button("Copy as LaTeX", tip, lambda: copy_latex(session))
        tip = "Copy the whole table, for a report or a spreadsheet"
        self._copy = push_button("Copy table", tip, partial(copy_tables, session, self.view.tables))
        self._source = FittedColumnsBox(session, "Fitted columns")
        self._model = model_box(session, "Derived model")
        side = column(self._pages, None, self._copy_latex, self._copy)
        self._columns = ColumnsButton(session)
        self._fractions = check_box("Fractions", FRACTIONS_TIP, partial(set_fractions, session))
        self._classes = holder(
            column("Compare", self._pair.first, "with", self._pair.second, spacing=2)
        )
        choices = column(
            self._model, self._fractions, self._source, self._columns, self._classes, None
        )
        self._model.setMinimumContentsLength(9)
        choices.setContentsMargins(6, 6, 6, 6)
        side.setContentsMargins(*TAB_MARGINS)
        side.setSpacing(1)
        layout = beside(side, self.view, 21)
        aid(self._pages.parentWidget() or self._pages)  # a clicker turns the pages
        layout.addWidget(self.view.bar)
        layout.addWidget(aid(holder(choices)))
        self.setLayout(layout)

    def watched(self) -> object:
        session, scene = self.session, self.session.scene
        choices = scene.classes, session.canvas.theme, scene.models, scene.view.selected
        return (
            scene.view.tabs.equations,
            scene.view.tabs.pair,
            offered_pages(scene),
            choices,
            (scene.study.features, scene.study.chosen_columns, scene.plane),
            session.analysis.present.tolist(),
        )

    def refresh(self) -> None:
        analysis = self.session.analysis
        tables, numbers = (open_page(analysis.scene) == key for key in ("tables", "numbers"))
        self._copy_latex.setVisible(not numbers)
        self._copy.setVisible(numbers)
        self._source.present()
        self._source.setVisible(numbers)
        self._pages.offer(offered_pages(analysis.scene))
        self._pages.present(open_page(analysis.scene))
        of_model = open_page(analysis.scene) not in ("tables", "em")
        self._model.setVisible(of_model)
        self._fractions.setVisible(of_model and not numbers)
        self._fractions.setChecked(analysis.scene.equations.fractions)
        self._columns.setVisible(tables or (numbers and analysis.scene.study.assess_chosen))
        models = analysis.scene.models
        fill(
            self._model,
            [MODELS[key].name for key in models],
            models.index(analysis.scene.view.selected),
        )
        present = analysis.present.tolist()
        self._classes.setVisible(len(present) > 2 and of_model)
        if len(present) > 2:
            self._pair.present(analysis.pair, present)

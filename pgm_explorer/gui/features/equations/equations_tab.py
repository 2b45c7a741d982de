"""The Equations tab: a list of pages, the pair of classes that they compare, and the open page."""

from functools import partial

from PySide6.QtWidgets import QApplication

from pgm_explorer.base.errors import InputError
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.equations.contents import PAGES, offered_pages, open_page
from pgm_explorer.figures.equations.pages import EquationPage, page_latex
from pgm_explorer.figures.equations.sheet import equation_page, page_of, typeset_ahead
from pgm_explorer.figures.equations.tables import tables_latex
from pgm_explorer.figures.theme import Theme
from pgm_explorer.figures.typesetting.latex import priors_written
from pgm_explorer.figures.words.equations import words_latex
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.controls.live import (
    FRACTIONS_TIP,
    ClassPair,
    ColumnsButton,
    Live,
    model_box,
    set_fractions,
)
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import aid, check_box, fill, push_button
from pgm_explorer.gui.widgets.layouts import TAB_MARGINS, beside, column, holder
from pgm_explorer.gui.widgets.page_list import PageList
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.words.model import word_model


def copy_latex(session: Session) -> None:
    try:
        latex = _latex(session.analysis, session.canvas.theme)
        QApplication.clipboard().setText(priors_written(latex, session.scene.priors_as_p))
    except InputError as error:
        session.refuse(f"There are no equations to copy yet. {error}")
    else:
        session.say("Copied the equations as LaTeX.")


def _latex(analysis: Analysis, theme: Theme) -> str:
    key, of_words = open_page(analysis.scene), analysis.scene.view.workspace == "words"
    if key == "tables" and not of_words:
        return tables_latex(analysis)
    shown = word_model(analysis) if of_words else page_of(key, analysis, theme)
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


class EquationsTab(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = FigureView(session, _open_page, "Equations")
        self._pages = PageList(PAGES, lambda page: session.set_tab(equations=page))
        self._pair = ClassPair(session, lambda pair: session.set_tab(pair=pair))
        tip = "Copy this page, with its current numbers"
        copy = push_button("Copy as LaTeX", tip, lambda: copy_latex(session))
        self._model = model_box(session, "Derived model")
        side = column(self._pages, None, copy)
        self._columns = ColumnsButton(session)
        self._fractions = check_box("Fractions", FRACTIONS_TIP, partial(set_fractions, session))
        self._classes = holder(
            column("Compare", self._pair.first, "with", self._pair.second, spacing=2)
        )
        choices = column(self._model, self._fractions, self._columns, self._classes, None)
        self._model.setMinimumContentsLength(9)
        choices.setContentsMargins(6, 6, 6, 6)
        side.setContentsMargins(*TAB_MARGINS)
        side.setSpacing(1)
        layout = beside(side, self.view, 21)
        aid(self._pages.parentWidget() or self._pages)  # a clicker turns the pages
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
            session.analysis.present.tolist(),
        )

    def refresh(self) -> None:
        analysis = self.session.analysis
        tables = open_page(analysis.scene) == "tables"
        self._pages.offer(offered_pages(analysis.scene))
        self._pages.present(open_page(analysis.scene))
        of_model = open_page(analysis.scene) not in ("tables", "em")
        self._model.setVisible(of_model)
        self._fractions.setVisible(of_model)
        self._fractions.setChecked(analysis.scene.equations.fractions)
        self._columns.setVisible(tables)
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

"""The tabs that are a chart, with a few controls beside it."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Builder, Chart
from pgm_explorer.figures.words.by_hand import word_fractions
from pgm_explorer.figures.words.equations import word_equations
from pgm_explorer.figures.words.generation import generated_document
from pgm_explorer.figures.words.plot import document_plot, scatters
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.controls.live import FRACTIONS_TIP, ClassBox, Live, set_fractions
from pgm_explorer.gui.features.words.controls import (
    Actions,
    action_button,
    ready_model,
    setting_box,
)
from pgm_explorer.gui.features.words.documents import DocumentReader
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import aid, check_box, literal_tip
from pgm_explorer.gui.widgets.layouts import column, holder, row
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.words import set_words
from pgm_explorer.scene.words.generation import MOST_GENERATED, generated, generated_class
from pgm_explorer.scene.words.model import WordModel, word_model

_REACH = 12  # pixels from a click to the dot that it picks


class WordView(FigureView):
    """A chart that redraws only when the model, the classes or the value of `also` changes."""

    def __init__(
        self,
        session: Session,
        build: Builder,
        name: str,
        also: Callable[[WordModel], object] = lambda model: None,
    ) -> None:
        self._also = also
        super().__init__(session, build, name)

    def watched(self) -> object:
        model = word_model(self.session.analysis)
        return model, self.session.scene.classes, isinstance(model, str) or self._also(model)


class _DocumentPlot(WordView):
    def __init__(self, session: Session) -> None:
        def marked(model: WordModel) -> object:
            return session.scene.words.message, session.scene.view.tabs.document

        super().__init__(session, document_plot, "Document plot", marked)
        self.setToolTip(literal_tip("Each dot is a document. Click one to read it"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        session, position = self.session, event.position()
        model, plot = ready_model(session), self.plot_at(position)
        if not model or not plot or event.button() != Qt.MouseButton.LeftButton:
            return
        if scatter := scatters(session.analysis, model).get(plot.key):
            pixels = plot.viewport.to_pixels(scatter.positions) + plot.box[:2]
            distances = np.hypot(*(pixels - (position.x(), position.y())).T)
            if distances.min() <= _REACH * session.canvas.stroke:
                picked = model.corpus.place(int(scatter.rows[distances.argmin()]))
                session.set_tab(document=picked)


def plot_tab(session: Session, actions: Actions) -> QWidget:
    reader = DocumentReader(session, actions, "Click a dot to read its document.")
    reader.setContentsMargins(4, 6, 10, 4)
    return holder(row((_DocumentPlot(session), 2), (reader, 1)))


class WordEquationsTab(Live):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._fractions = check_box("Fractions", FRACTIONS_TIP, partial(set_fractions, session))
        copy = aid(action_button(actions["copy-latex"], "Copy as LaTeX"))
        side = column(self._fractions, None, copy, margins=(0, 6, 10, 6))
        self.setLayout(row((FigureView(session, _equations, "Word equations"), 1), side))

    def refresh(self) -> None:
        self._fractions.setChecked(self.session.scene.equations.fractions)


def _equations(analysis: Analysis, canvas: Canvas) -> Chart:
    build = word_fractions if analysis.scene.equations.fractions else word_equations
    return build(analysis, canvas)


class GenerateTab(Live):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._class = ClassBox(
            session,
            "Class to generate from",
            "Words are drawn from this class's distribution",
            lambda k: session.edit("Generate", lambda s: set_words(s, generated_class=k)),
        )
        self._length = setting_box(
            session, "generated_length", "Length", "How many words to draw", (1, MOST_GENERATED)
        )
        view = WordView(
            session,
            generated_document,
            "Generated document",
            lambda model: generated(model, session.scene.words),
        )
        controls = row(
            "Draw",
            self._length,
            "words from",
            self._class,
            action_button(actions["words-generate"], "Draw again"),
            action_button(actions["words-classify-generated"], "Classify it"),
            None,
            margins=(10, 5, 10, 0),
        )
        self.setLayout(column(controls, (view, 1)))

    def refresh(self) -> None:
        settings, model = self.session.scene.words, ready_model(self.session)
        self._length.present(settings.generated_length)
        self._length.setEnabled(not settings.bernoulli)
        self._class.present(
            generated_class(model, settings) if model else None, model.present if model else ()
        )

"""The Equations tab: a list of pages, the pair of classes that they compare, and the open page."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QListWidget,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.equations.charts import PAGES, open_page
from pgm_explorer.figures.equations.pages import chosen_pair, page_latex
from pgm_explorer.figures.equations.sheet import equation_page, page_of, typeset_ahead
from pgm_explorer.gui.figure_view import FigureView
from pgm_explorer.gui.session import Session
from pgm_explorer.gui.widgets import Live, combo_box, described, fill, literal_tip, plain_label
from pgm_explorer.scene.analysis import Analysis


def copy_latex(session: Session) -> None:
    analysis = session.analysis
    page = page_of(open_page(session.scene), analysis, session.style.theme)
    if isinstance(page, str):
        session.refuse(f"There are no equations to copy yet. {page}")
        return
    QApplication.clipboard().setText(page_latex(page, analysis))
    session.say(f"Copied “{page.title}” as LaTeX.")


class EquationsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.view = FigureView(session, _open_page, "Equations")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(_Contents(session))
        layout.addWidget(self.view, 1)


def _open_page(analysis: Analysis, canvas: Canvas) -> Chart:
    scene = analysis.scene
    chart = equation_page(open_page(scene), analysis, canvas)
    if not analysis.pending:
        inputs = (scene.selected, min(len(analysis.present), 3))
        analysis.awaited("typeset ahead", inputs, lambda a: typeset_ahead(a, canvas), slow=True)
    return chart


class _Contents(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pages = described(QListWidget(), "Step", "The steps from the points to the decision")
        self._pages.setFrameShape(QFrame.Shape.NoFrame)
        self._pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._pages.setStyleSheet("QListWidget { background: transparent; }")
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._pages.setMinimumHeight(2 * self.fontMetrics().height())
        for row, (name, tip) in enumerate(PAGES.values()):
            self._pages.addItem(f"{row + 1}  {name}")
            self._pages.item(row).setToolTip(literal_tip(tip))
        self._pages.currentRowChanged.connect(self._turn)
        self._caption = plain_label("Compare", muted=True)
        self._pair = [
            combo_box(name, tip, partial(self._choose, side))
            for side, (name, tip) in enumerate(
                [
                    ("First class", "The class that positive log-odds favour"),
                    ("Second class", "The class that it is compared with"),
                ]
            )
        ]
        copy = QPushButton("Copy as LaTeX")
        described(copy, "Copy as LaTeX", "Copy this page, with its present numbers")
        copy.clicked.connect(lambda: copy_latex(session))

        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 5, 6, 5)
        layout.setSpacing(2)
        for widget in (self._pages, self._caption, *self._pair, copy):
            layout.addWidget(widget)

    def watched(self) -> object:
        scene = self.session.scene
        present = self.session.analysis.present.tolist()
        return scene.what_if.page, scene.what_if.pair, scene.class_names, present

    def refresh(self) -> None:
        analysis, scene = self.session.analysis, self.session.scene
        self._pages.blockSignals(True)
        self._pages.setCurrentRow(list(PAGES).index(open_page(scene)))
        self._pages.blockSignals(False)
        present = analysis.present.tolist()
        names = [scene.classes[k].name for k in present]
        for widget in (self._caption, *self._pair):
            widget.setVisible(len(present) > 2)
        for box, k in zip(self._pair, chosen_pair(analysis), strict=False):
            fill(box, names, present.index(k))

    def _turn(self, row: int) -> None:
        scene = self.session.scene
        self.session.amend(replace(scene, what_if=replace(scene.what_if, page=list(PAGES)[row])))

    def _choose(self, side: int, index: int) -> None:
        """Choosing the other class of the pair swaps the two."""
        analysis, scene = self.session.analysis, self.session.scene
        pair, chosen = list(chosen_pair(analysis)), int(analysis.present[index])
        if pair[1 - side] == chosen:
            pair.reverse()
        pair[side] = chosen
        what_if = replace(scene.what_if, pair=(pair[0], pair[1]))
        self.session.amend(replace(scene, what_if=what_if))

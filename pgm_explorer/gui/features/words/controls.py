"""Small controls that the workspace's panels share."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QToolButton

from pgm_explorer.gui.controls.live import NumberBox
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import described
from pgm_explorer.scene.edits.words import set_words
from pgm_explorer.scene.words.model import WordModel, word_model

Actions = Mapping[str, QAction]


def ready_model(session: Session) -> WordModel | None:
    model = word_model(session.analysis)
    return None if isinstance(model, str) else model


def action_button(action: QAction, text: str) -> QToolButton:
    """Return a button that triggers a menu's command and follows its state."""
    button = QToolButton()
    action.setIconText(text)
    button.setDefaultAction(action)
    button.setAccessibleName(action.text().replace("&", "").rstrip("…"))
    return button


def setting_box(
    session: Session, field: str, name: str, tip: str, span: tuple[int, int]
) -> NumberBox:
    """Make a spin box for one of the integer settings of Words."""
    return NumberBox(session, name, tip, name, lambda s, n: set_words(s, **{field: n}), span)


def plain_table(name: str, tip: str) -> QTableView:
    """Make a table with rows of equal height, so that it reads only the visible ones."""
    table = described(QTableView(showGrid=False, wordWrap=False), name, tip)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    table.setTabKeyNavigation(False)
    table.setTextElideMode(Qt.TextElideMode.ElideRight)
    table.horizontalHeader().setHighlightSections(False)
    rows = table.verticalHeader()
    rows.hide()
    rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    rows.setMinimumSectionSize(1)
    rows.setDefaultSectionSize(round(1.45 * table.fontMetrics().height()))
    return table

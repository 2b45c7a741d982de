"""Copying tables of results, both as tab-separated text and as HTML."""

from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.gui.state.session import Session
from pgm_explorer.scene.readouts.text_table import TextTable, as_html, as_tab_separated


@runtime_checkable
class ShowsTables(Protocol):
    def tables(self) -> Sequence[TextTable]:
        """Return the tables that the widget shows, whole, even if it has room for only a part."""


def copy_tables(session: Session, source: Callable[[], Sequence[TextTable]]) -> None:
    try:
        tables = source()
    except InputError as error:
        session.refuse(str(error))
        return
    if not tables:
        session.refuse("No table is showing. Open one in the tabs under the plots, such as Errors.")
        return
    contents = QMimeData()
    contents.setText(as_tab_separated(tables))
    contents.setHtml(as_html(tables))
    QApplication.clipboard().setMimeData(contents)
    size = counted(len(tables[0].rows) - 1, "row") if len(tables) == 1 else f"{len(tables)} tables"
    session.say(f"Copied {size}. Paste into a report or a spreadsheet.")


def tables_in(parent: QWidget) -> list[TextTable]:
    widgets = (widget for widget in parent.findChildren(QWidget) if widget.isVisible())
    return [table for w in widgets if isinstance(w, ShowsTables) for table in w.tables()]


def offer_copy(
    session: Session, parent: QWidget, source: Callable[[], Sequence[TextTable]], place: QPoint
) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.addAction("Copy table", lambda: copy_tables(session, source))
    menu.popup(place)

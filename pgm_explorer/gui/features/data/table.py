"""The table view of the Data tab, whose cells are edited as in a spreadsheet."""

from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget

from pgm_explorer.gui.state.editors import is_accepted
from pgm_explorer.gui.state.session import Session

_Hint = QAbstractItemDelegate.EndEditHint


class CellTable(QTableView):
    """A cell's editor stays open when its text is refused, so that the user can correct it."""

    copy_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._accepted = session, True
        triggers = QTableView.EditTrigger
        self.setEditTriggers(
            triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
        )

    def event(self, event: QEvent) -> bool:
        """Take Ctrl+C for several selected rows. Within one row it copies the cell."""
        is_copy = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy)
        if not (is_copy and len(self._session.selection) > 1):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self.copy_requested.emit()
        event.accept()
        return True

    def commitData(self, editor: QWidget) -> None:
        self._accepted = is_accepted(self._session, partial(super().commitData, editor))

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        accepted, self._accepted = self._accepted, True
        # An editor that outlived its focus could end up over another row, after a sort.
        if accepted or not editor.hasFocus():
            super().closeEditor(editor, hint)

    def keyboardSearch(self, search: str) -> None:
        """Do nothing, because Qt's search would compute every row of a model's column."""

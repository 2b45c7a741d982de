"""The table view of the Data tab, whose cells are edited as in a spreadsheet."""

from functools import partial

from PySide6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget

from pgm_explorer.gui.state.editors import is_accepted
from pgm_explorer.gui.state.session import Session

_Hint = QAbstractItemDelegate.EndEditHint


class CellTable(QTableView):
    """A cell's editor stays open when its text is refused, so that the user can correct it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._accepted = session, True
        triggers = QTableView.EditTrigger
        self.setEditTriggers(
            triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
        )

    def commitData(self, editor: QWidget) -> None:
        self._accepted = is_accepted(self._session, partial(super().commitData, editor))

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        accepted, self._accepted = self._accepted, True
        # An editor that outlived its focus could end up over another row, after a sort.
        if accepted or not editor.hasFocus():
            super().closeEditor(editor, hint)

    def keyboardSearch(self, search: str) -> None:
        """Do nothing, because Qt's search would compute every row of a model's column."""

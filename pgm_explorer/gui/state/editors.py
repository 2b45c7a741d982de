"""Committing text that has been typed but not yet confirmed with Enter."""

from collections.abc import Callable

from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QAbstractSpinBox,
    QLineEdit,
    QWidget,
)

from pgm_explorer.gui.state.session import Session


def commit_editors(window: QWidget, session: Session) -> bool:
    """Apply what is typed in the window's fields and cells. Return False if any is refused."""

    def commit_all() -> None:
        for editor in window.findChildren(QLineEdit):
            if editor.isModified() and editor.isVisible():
                _commit(editor)

    return is_accepted(session, commit_all)


def is_accepted(session: Session, action: Callable[[], object]) -> bool:
    """Run `action`, and return whether the session refused nothing in the meantime."""
    refusals: list[bool] = []

    def record(_: str, refusal: bool) -> None:
        refusals.append(refusal)

    session.said.connect(record)
    try:
        action()
    finally:
        session.said.disconnect(record)
    return not any(refusals)


def _commit(editor: QLineEdit) -> None:
    parent = editor.parent()
    if isinstance(parent, QAbstractSpinBox):
        parent.interpretText()
    elif parent and isinstance(view := parent.parent(), QAbstractItemView):
        # A cell's editor is a child of its view's viewport.
        view.itemDelegate().commitData.emit(editor)
        view.itemDelegate().closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.NoHint)
    else:
        editor.editingFinished.emit()

"""The Documents tab: adding documents, the list of them, and the one being read."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    QTimer,
)
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLineEdit

from pgm_explorer.gui.controls.live import ClassBox, Live, class_icons
from pgm_explorer.gui.features.words.controls import (
    Actions,
    action_button,
    plain_table,
    ready_model,
)
from pgm_explorer.gui.features.words.editor import TintedEditor
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import described, tool_button
from pgm_explorer.gui.widgets.layouts import TAB_MARGINS, column, row
from pgm_explorer.scene.data.classes import ClassInfo
from pgm_explorer.scene.edits.words import add_document, move_document, rewrite_document
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.model import picked_document

Index = QModelIndex | QPersistentModelIndex
_PREVIEW = 300  # characters


class DocumentReader(Live):
    """The picked document, to read, edit, move to another class or remove."""

    def __init__(self, session: Session, actions: Actions, invitation: str) -> None:
        super().__init__(session)
        self._invitation = invitation
        self.editor = described(
            TintedEditor(session, "Edit document", _rewritten),
            "Document",
            "The chosen document. Typing here changes it",
        )
        self._class = ClassBox(
            session, "Class of the document", "Move the document to another class", self._move
        )
        buttons = [
            action_button(actions[f"words-{key}"], text)
            for key, text in (
                ("previous", "◂"),
                ("next", "▸"),
                ("classify", "Classify"),
                ("remove", "Remove"),
            )
        ]
        top = row((self._class, 1), *buttons)
        self.setLayout(column(top, (self.editor, 1)))

    def refresh(self) -> None:
        session, picked = self.session, picked_document(self.session.scene)
        text = session.scene.classes[picked[0]].documents[picked[1]] if picked else ""
        self.editor.present(text, ready_model(session), session.canvas.text)
        self.editor.setPlaceholderText("This document is empty." if picked else self._invitation)
        self._class.present(picked[0] if picked else None)
        for widget in (self.editor, self._class):
            widget.setEnabled(picked is not None)

    def _move(self, target: int) -> None:
        if picked := picked_document(self.session.scene):
            self.session.edit("Move document", lambda scene: move_document(scene, *picked, target))


def _rewritten(scene: Scene, text: str) -> Scene:
    picked = picked_document(scene)
    return rewrite_document(scene, *picked, text) if picked else scene


class _DocumentsModel(QAbstractTableModel):
    """A table of every document, grouped by class."""

    def __init__(self) -> None:
        super().__init__()
        self._classes: tuple[ClassInfo, ...] = ()
        self._icons: list[QIcon] = []
        self.starts = [0]

    def present(self, classes: tuple[ClassInfo, ...], icons: list[QIcon]) -> None:
        starts = list(accumulate((len(info.documents) for info in classes), initial=0))
        if resized := starts != self.starts:
            self.beginResetModel()
        self._classes, self._icons, self.starts = classes, icons, starts
        if resized:
            self.endResetModel()
        elif starts[-1]:
            self.dataChanged.emit(self.index(0, 0), self.index(starts[-1] - 1, 1))

    def place(self, index: int) -> tuple[int, int]:
        label = bisect_right(self.starts, index) - 1
        return label, index - self.starts[label]

    def rowCount(self, parent: Index | None = None) -> int:
        return self.starts[-1]

    def columnCount(self, parent: Index | None = None) -> int:
        return 2

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DecorationRole and not index.column():
            return self._icons[self.place(index.row())[0]]
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        label, place = self.place(index.row())
        info = self._classes[label]
        if not index.column():
            return info.name
        return " ".join(info.documents[place].lstrip()[:_PREVIEW].split()) or "(empty)"


class DocumentsTab(Live):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._class = ClassBox(
            session, "Class of the new document", "The active class", session.activate_class
        )
        self.entry = described(QLineEdit(), "New document", "Enter adds it to the active class")
        self.entry.setObjectName("document-entry")
        self.entry.setMaxLength(2**31 - 1)  # Qt would cut a pasted text at 32,767 characters
        self.entry.setPlaceholderText("Type a new document and press Enter")
        self.entry.returnPressed.connect(self._add)
        session.drafts_wanted.connect(self._add_draft)
        add = tool_button("Add", "Add document", "Add it to the active class (Enter)", self._add)

        self._rows, self._presenting = _DocumentsModel(), False
        self.table = plain_table("Documents", "Choose a document to read or edit it")
        self.table.setModel(self._rows)
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.setColumnWidth(0, self.fontMetrics().averageCharWidth() * 18)
        self.table.selectionModel().currentRowChanged.connect(self._pick)
        self.table.clicked.connect(self._pick)

        top = row(self._class, (self.entry, 1), add)
        reader = DocumentReader(session, actions, "Choose a document to read or edit it.")
        parts = (column(top, self.table), 3), (reader, 2)
        self.setLayout(row(*parts, spacing=12, margins=TAB_MARGINS))

    def watched(self) -> object:
        session = self.session
        scene = session.scene
        return scene.classes, scene.view.tabs.document, session.active_class, session.canvas.theme

    def refresh(self) -> None:
        scene = self.session.scene
        self._class.present(self.session.active_class)
        self._presenting = True
        self._rows.present(scene.classes, class_icons(self.session))
        if picked := picked_document(scene):
            self.table.selectRow(self._rows.starts[picked[0]] + picked[1])
            # The table has no height to scroll in until its first layout is done.
            QTimer.singleShot(0, self, lambda: self.table.scrollTo(self.table.currentIndex()))
        else:
            self.table.clearSelection()
        self._presenting = False

    def _add(self) -> None:
        label, text = self.session.active_class, self.entry.text()
        if self.session.edit("Add document", lambda s: add_document(s, label, text)):
            self.entry.clear()

    def _add_draft(self) -> None:
        if self.entry.text().strip():
            self._add()

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid() and not self._presenting:
            self.session.set_tab(document=self._rows.place(index.row()))


class UndoPicker(QObject):
    """Selects the document that Undo or Redo brings back, since they do not move the selection."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._classes = session, session.scene.classes
        self._place = session.lecture.place
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        scene = self._session.scene
        before, self._classes = self._classes, scene.classes
        if self._place != self._session.lecture.place:  # another slide's documents are no edit
            self._place = self._session.lecture.place
        elif (
            place := _changed_document(before, scene.classes)
        ) and place != scene.view.tabs.document:
            self._session.set_tab(document=place)


def _changed_document(
    before: tuple[ClassInfo, ...], after: tuple[ClassInfo, ...]
) -> tuple[int, int] | None:
    """Return the class and index of the only new or changed document, if there is just one."""
    if len(before) != len(after):
        return None
    for label, (was, now) in enumerate(zip(before, after, strict=True)):
        old, new = was.documents, now.documents
        if old is new or len(new) - len(old) not in (0, 1):
            continue
        pairs = enumerate(zip(old, new, strict=False))
        place = next((i for i, (a, b) in pairs if a != b), len(old))
        if place < len(new) and old[place + (len(old) == len(new)) :] == new[place + 1 :]:
            return label, place
    return None

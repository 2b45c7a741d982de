"""One class in the list: its marker, name, count and prior, and a menu of what can be done."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from pgm_explorer.base.formatting import isolated
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.gui.controls.prior import PriorRow
from pgm_explorer.gui.render.sprites import symbol_icon
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import (
    described,
    flat,
    literal_caption,
    menu_button,
    plain_label,
)
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.scene.data.classes import COLOURS, MARKERS
from pgm_explorer.scene.edits.classes import change_class, rename_class, reorder_class


class ClassRow(QWidget):
    def __init__(
        self, session: Session, label: int, recolour: Callable[[], None], remove: Callable[[], None]
    ) -> None:
        super().__init__()
        self._session, self._label = session, label
        self._recolour, self._remove = recolour, remove
        self.button = QPushButton(flat=True)
        self.button.setCheckable(True)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.button.clicked.connect(self._activate)
        self.editor = described(
            QLineEdit(), "Class name", "Press Enter to rename, or Escape to cancel"
        )
        self.editor.editingFinished.connect(self._finish_renaming)
        self.count = plain_label(muted=True)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        tip = "Rename, recolour or remove this class"
        more = flat(menu_button("⋮", "Class menu", tip, self.menu))
        # Only the active class shows the button. The others keep its space, so that counts line up.
        policy = more.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        more.setSizePolicy(policy)
        self._more = more
        self.prior = PriorRow(session, label)
        self._appearance: object = None
        self._place = label  # of the class that a drag from this row carries
        top = row((self.button, 1), (self.editor, 1), self.count, more, spacing=3)
        self.setLayout(column(top, self.prior, spacing=0))
        self.editor.hide()
        self.button.installEventFilter(self)
        self.editor.installEventFilter(self)

    def present(self, count: int | None, prior: float, adjustable: bool) -> None:
        info, theme = self._session.scene.classes[self._label], self._session.canvas.theme
        self.button.setChecked(self._label == self._session.active_class)
        self._more.setVisible(self._label == self._session.active_class)
        self.count.setText("given" if count is None else f"{count:,}")
        self.prior.present(prior)
        self.prior.setEnabled(adjustable)
        # This runs in every frame of a prior's drag, so icons and style sheets are set only if
        # needed.
        appearance = (info.name, info.colour, info.marker, theme)
        if appearance == self._appearance:
            return
        self._appearance = appearance
        (colour,) = theme.colours([info])
        self.prior.set_class(info.name, colour, theme)
        self.button.setIcon(symbol_icon(Symbol(info.marker, 10, colour)))
        key = f" ({self._label + 1})" if self._label < 9 else ""
        described(
            self.button,
            info.name,
            f"Make {isolated(info.name)} the active class{key}. Double-click renames, "
            "and dragging reorders.",
        )
        self._show_name()

    def rename(self) -> None:
        self.editor.setText(self._session.scene.classes[self._label].name)
        self.button.hide()
        self.editor.show()
        self.editor.selectAll()
        self.editor.setFocus()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu.popup(event.globalPos())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if watched is self.button and kind == QEvent.Type.Resize:
            self._show_name()
        elif watched is self.button and kind == QEvent.Type.MouseButtonDblClick:
            self.rename()
            return True
        elif watched is self.button and isinstance(event, QMouseEvent):
            self._drag(event)
        elif (
            isinstance(event, QKeyEvent)
            and kind == QEvent.Type.KeyPress
            and event.key() == Qt.Key.Key_Escape
        ):
            self.editor.setModified(False)
            self._finish_renaming()
        return False

    def _activate(self) -> None:
        self.button.setChecked(True)
        self._session.activate_class(self._label)

    def _drag(self, event: QMouseEvent) -> None:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._place = self._label
            self._session.history.end_gesture()
        elif event.type() == QEvent.Type.MouseMove and event.buttons() & Qt.MouseButton.LeftButton:
            place = self._label + int(event.position().y() // self.height())
            place = min(max(place, 0), len(self._session.scene.classes) - 1)
            if place != self._place:
                self._session.activate_class(self._place)
                self._move(self._place, place, self)
                self._place = place

    def _move(self, label: int, place: int, gesture: Hashable = None) -> None:
        self._session.edit("Reorder classes", lambda s: reorder_class(s, label, place), gesture)

    def _show_name(self) -> None:
        name, room = self.button.accessibleName(), self.button.width() - 36
        self.button.setText(
            literal_caption(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room))
        )

    def _finish_renaming(self) -> None:
        name, changed = self.editor.text(), self.editor.isModified()
        self.editor.setModified(False)
        self.button.show()
        if self.editor.hasFocus():
            self.button.setFocus()
        self.editor.hide()
        if changed and self._label < len(self._session.scene.classes):
            self._session.edit("Rename class", lambda s: rename_class(s, self._label, name))

    def _fill_menu(self) -> None:
        self._activate()
        info = self._session.scene.classes[self._label]
        for submenu in self.menu.findChildren(QMenu):
            submenu.deleteLater()
        self.menu.clear()
        self.menu.addAction("Rename", self.rename)
        colours, markers = self.menu.addMenu("Colour"), self.menu.addMenu("Marker")
        for name, colour in COLOURS.items():
            icon = symbol_icon(Symbol(info.marker, 10, colour))
            colours.addAction(icon, name, partial(self._change, "Recolour class", colour=colour))
        colours.addAction("Other…", self._recolour)
        for marker in MARKERS:
            icon = symbol_icon(Symbol(marker, 10, info.colour))
            markers.addAction(icon, marker, partial(self._change, "Change marker", marker=marker))
        for text, step in (("Move up", -1), ("Move down", 1)):
            action = self.menu.addAction(text, partial(self._move, self._label, self._label + step))
            action.setEnabled(0 <= self._label + step < len(self._session.scene.classes))
        self.menu.addSeparator()
        self.menu.addAction("Remove", self._remove)

    def _change(self, step: str, **changes: str) -> None:
        self._session.edit(step, lambda scene: change_class(scene, self._label, **changes))

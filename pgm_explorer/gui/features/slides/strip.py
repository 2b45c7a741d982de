"""The column of thumbnails."""

from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QWidget,
)

from pgm_explorer.base.formatting import plain_maths
from pgm_explorer.export.settings import as_slide, slide_title
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.slides.thumbnails import HEIGHT, WIDTH, Thumbnails
from pgm_explorer.gui.widgets.basic import described, literal_tip, menu_button
from pgm_explorer.gui.widgets.layouts import column
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.lecture import move_slide, set_slide

_PAD = 6
_PICTURE = Qt.ItemDataRole.DecorationRole


class SlideStrip(Live):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(session := window.session)
        self.thumbnails = Thumbnails(session, self)
        self.list = described(
            _SlideList(window), "Slides", "Drag to reorder, and double-click to rename"
        )
        self.list.currentRowChanged.connect(session.go_to)
        self.list.itemChanged.connect(self._rename)
        self.thumbnails.changed.connect(self.refresh)
        window.closed.connect(self.thumbnails.stop)
        menu = window.commands.menu("Slides")
        more = menu_button("Slides ▾", "Slide commands", "Add, move or delete slides", menu)
        self.setLayout(column(more, self.list, spacing=0, margins=(0, 4, 0, 0)))
        bar = self.list.verticalScrollBar().sizeHint().width()
        self.setFixedWidth(WIDTH + 2 * _PAD + bar)

    def watched(self) -> object:
        lecture = self.session.lecture
        return lecture.place, [
            (scene.slide, scene.title, scene.models, scene.view.workspace)
            for scene in lecture.scenes
        ]

    def refresh(self) -> None:
        lecture = self.session.lecture
        with QSignalBlocker(self.list):
            while self.list.count() > len(lecture.scenes):
                self.list.takeItem(self.list.count() - 1)
            for place, scene in enumerate(lecture.scenes):
                item = self.list.item(place) or QListWidgetItem(self.list)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                item.setText(title := slide_title(as_slide(scene)))
                item.setToolTip(literal_tip(title))
                if (picture := self.thumbnails.picture(scene)) is not None:
                    item.setData(_PICTURE, picture)
            self.list.setCurrentRow(lecture.place)

    def _rename(self, item: QListWidgetItem) -> None:
        title = item.text().strip()
        self.session.go_to(self.list.row(item))
        self.session.edit("Rename slide", lambda scene: set_slide(scene, title=title))


class _SlideList(QListWidget):
    """A list in which a dragged slide changes place as the pointer passes the others."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._session, self._commands = window.session, window.commands
        self.setItemDelegate(_ThumbnailDelegate(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        triggers = QListWidget.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed)

    def event(self, event: QEvent) -> bool:
        # Otherwise the window's shortcut would take Delete, and delete the selected rows.
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() == Qt.Key.Key_Delete
        ):
            event.accept()
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = self.indexAt(QPoint(_PAD, round(event.position().y()))).row()
        if event.buttons() & Qt.MouseButton.LeftButton and place >= 0:
            session = self._session
            session.edit("Move slide", lambda _: move_slide(session.lecture, place), self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._session.history.end_gesture()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self._commands.actions["delete-slide"].trigger()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._commands.menu("Slides").popup(event.globalPos())


class _ThumbnailDelegate(QStyledItemDelegate):
    """Paints a slide's picture above its number and title."""

    def sizeHint(self, option: Any, index: Any) -> QSize:
        return QSize(WIDTH, HEIGHT + option.fontMetrics.height() + 2 * _PAD)

    def setEditorData(self, editor: QWidget, index: Any) -> None:
        # Qt calls this again when a thumbnail arrives, which would wipe the typed name.
        if not (isinstance(editor, QLineEdit) and editor.isModified()):
            super().setEditorData(editor, index)

    def updateEditorGeometry(self, editor: QWidget, option: Any, index: Any) -> None:
        editor.setGeometry(option.rect.adjusted(0, HEIGHT + _PAD, 0, 0))

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        palette, chosen = option.palette, option.state & QStyle.StateFlag.State_Selected
        page = QRect(option.rect.topLeft() + QPoint(_PAD, _PAD), QSize(WIDTH, HEIGHT))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if picture := index.data(_PICTURE):
            painter.drawImage(page, picture)
        painter.setPen(QPen(palette.highlight(), 3) if chosen else QPen(palette.mid(), 1))
        painter.drawRect(page)
        painter.setPen(palette.text().color())
        title = option.fontMetrics.elidedText(
            f"{index.row() + 1}  {plain_maths(index.data())}", Qt.TextElideMode.ElideRight, WIDTH
        )
        painter.drawText(page.left(), page.bottom() + 4 + option.fontMetrics.ascent(), title)
        painter.restore()

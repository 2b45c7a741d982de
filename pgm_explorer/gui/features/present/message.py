"""Typing another message in front of the class."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QLineEdit

from pgm_explorer.gui.widgets.basic import described
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.words import set_words


class MessageBar(QLineEdit):
    """A field that opens with a click on a slide of words, and closes with Enter."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.panes)
        self._session, self._panes = window.session, window.panes
        described(self, "Presented message", "The text to classify. Enter closes this")
        self.textEdited.connect(self._type)
        self.returnPressed.connect(self.finish)
        window.panes.viewport().installEventFilter(self)
        self.hide()

    def finish(self) -> None:
        self.hide()
        self._panes.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() != QEvent.Type.MouseButtonPress
            or self._session.scene.view.workspace != "words"
        ):
            return False
        em = self._session.canvas.text
        self.setStyleSheet(f"QLineEdit {{ font-size: {round(1.2 * em)}px; }}")
        self.setGeometry(
            em, self._panes.height() - 2 * em - 4, self._panes.width() - 2 * em, 2 * em
        )
        self.setText(" ".join(self._session.scene.words.message.split()))
        self.show()
        self.selectAll()
        self.setFocus()
        return True

    def _type(self, text: str) -> None:
        self._session.edit("Type message", lambda scene: set_words(scene, message=text), self)

"""The speaker's view on the laptop: the live slide, the next one, notes, a clock and priors."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QElapsedTimer, QEvent, QPointF, QRectF, QSizeF, Qt, QTime, QTimer
from PySide6.QtGui import QCloseEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QPlainTextEdit,
    QScrollArea,
    QToolButton,
    QWidget,
)
from shiboken6 import isValid

from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.controls.prior import PriorRow, class_sizes
from pgm_explorer.gui.controls.slide_picture import SlidePicture
from pgm_explorer.gui.widgets.basic import contained, described, plain_label
from pgm_explorer.gui.widgets.layouts import column, holder, row
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.models.training import effective_priors

_BUTTONS = ("previous-layer", "next-layer", "blank-screen", "swap-screens", "stop-presenting")


class SpeakerView(Live):
    def __init__(
        self, window: MainWindow, elapsed: QElapsedTimer, closed: Callable[[], None]
    ) -> None:
        """Call `closed` if the user closes this window."""
        super().__init__(session := window.session)
        self._window, self._closed = window, closed
        self.setWindowTitle("Speaker view")
        self.setStyleSheet(window.styleSheet())
        self.addActions(window.actions())  # a clicker works whichever window has the focus
        self.live, self.next = _Mirror(window), SlidePicture("Next slide")
        self.notes = described(
            QPlainTextEdit(readOnly=True), "Notes for this slide", "Speaker notes"
        )
        self.notes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.notes.setPlaceholderText("This slide has no speaker notes.")
        self.notes.setStyleSheet("font-size: 20px")
        self.place, self.clock = plain_label(), plain_label()
        for label in (self.place, self.clock):
            label.setStyleSheet("font-size: 24px")
        self._elapsed = elapsed
        self._tick = QTimer(self, interval=1000)
        self._tick.timeout.connect(self._show_time)
        self._tick.start()
        self._show_time()

        self._priors: list[PriorRow] = []
        self._heading = plain_label()
        self._prior_rows = column(None, spacing=6)
        priors = QScrollArea(widgetResizable=True)
        priors.setFrameShape(QFrame.Shape.NoFrame)
        priors.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        priors.setWidget(holder(self._prior_rows))
        buttons = [_button(window, key) for key in _BUTTONS]
        left = column(
            row(self.place, None, self.clock), (self.live, 3), (self.notes, 1), row(*buttons, None)
        )
        right = column("Next slide", (self.next, 1), self._heading, (priors, 1))
        self.setLayout(row((left, 2), (right, 1), spacing=16, margins=(16, 12, 16, 12)))
        self.live.setFocus()
        session.said.connect(self.live.refresh_soon)

    def refresh(self) -> None:
        lecture, scene = self.session.lecture, self.session.scene
        self.place.setText(f"Slide {lecture.place + 1} of {len(lecture.scenes)}")
        notes = scene.slide.notes.strip() or "\n".join(filter(None, [scene.story, scene.exercise]))
        if notes != self.notes.toPlainText():
            self.notes.setPlainText(notes)
        following = next(iter(lecture.scenes[lecture.place + 1 :]), None)
        self.next.show_slide(following, "This is the last slide.")
        self._show_priors()
        self.live.refresh_soon()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():
            self._closed()

    def _show_priors(self) -> None:
        session, counts = self.session, class_sizes(self.session)
        classes, theme = session.scene.classes, session.canvas.theme
        priors = effective_priors(np.array(counts), session.scene.priors)
        self._heading.setText("Priors" if any(counts) else "")
        while len(self._priors) < len(counts):
            self._priors.append(prior := PriorRow(session, len(self._priors)))
            prior.setContentsMargins(0, 0, 0, 0)
            prior.caption.setFixedWidth(12 * self.fontMetrics().averageCharWidth())
            prior.caption.show()
            prior.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it would take the clicker's keys
            self._prior_rows.insertWidget(len(self._priors) - 1, prior)
        for label, prior in enumerate(self._priors):
            prior.setVisible(label < len(counts) and counts[label] > 0)
            if label < len(counts):
                prior.caption.setText(name := classes[label].name)
                prior.set_class(name, theme.colours(classes)[label], theme)
                prior.present(float(priors[label]))

    def _show_time(self) -> None:
        minutes, seconds = divmod(self._elapsed.elapsed() // 1000, 60)
        self.clock.setText(
            f"{minutes}:{seconds:02} elapsed     {QTime.currentTime().toString('HH:mm')}"
        )


class _Mirror(QWidget):
    """A copy of what the class sees. The mouse works on it as on the slide itself."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        described(self, "Live slide", "This is what the class sees. Points can be dragged here")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._window, self.picture = window, QPixmap()
        self._target: QWidget | None = None  # the widget that took the press
        self._due = QTimer(self, singleShot=True, interval=40)
        self._due.timeout.connect(self._copy)

    def refresh_soon(self) -> None:
        if not self._due.isActive():
            self._due.start()

    @property
    def page(self) -> QRectF:
        size = QSizeF(self._window.size()).scaled(
            QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio
        )
        page = QRectF(QPointF(), size)
        page.moveCenter(QRectF(self.rect()).center())
        return page

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(self.page, self.picture, QRectF(self.picture.rect()))
            painter.setPen(self.palette().mid().color())
            painter.drawRect(self.page.adjusted(0, 0, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = (event.position() - self.page.topLeft()) * self._window.width() / self.page.width()
        if event.type() == QEvent.Type.MouseButtonPress:
            self._target = self._window.childAt(place.toPoint())
        if self._target and isValid(self._target):
            local = self._target.mapFrom(self._window, place)
            buttons = event.button(), event.buttons(), event.modifiers()
            forwarded = QMouseEvent(event.type(), local, self._target.mapToGlobal(local), *buttons)
            QApplication.sendEvent(self._target, forwarded)

    mouseMoveEvent = mouseReleaseEvent = mousePressEvent

    def _copy(self) -> None:
        self.picture = self._window.grab()
        self.update()


def _button(window: MainWindow, key: str) -> QToolButton:
    action = window.commands.actions[key]
    button = described(QToolButton(), action.iconText(), "")
    button.setDefaultAction(action)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button

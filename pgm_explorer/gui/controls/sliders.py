"""Sliders that edit the scene. A drag, or a run of key presses, is one undo step."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle, QStyleOptionSlider, QWidget

from pgm_explorer.base.formatting import typed_number
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import TextField, described, plain_label
from pgm_explorer.gui.widgets.layouts import row
from pgm_explorer.scene.state import Scene

Change = Callable[[Scene, float], Scene]


class SceneSlider(QSlider):
    """A slider that covers `span` in equal `steps`, and reaches both ends exactly.

    `change` gets the scene from the start of the drag, so dragging back loses nothing.
    """

    def __init__(
        self,
        session: Session,
        step_label: str,
        change: Change,
        span: tuple[float, float] = (0.0, 1.0),
        steps: int = 100,
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._session, self._step_label, self._change = session, step_label, change
        self._span = span
        self._before = session.scene
        self._after: Scene | None = None  # as this slider left it
        self.setRange(0, steps)
        self.setPageStep(max(steps // 10, 1))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(self._edit)
        self.sliderReleased.connect(self._end_step)

    def present(self, value: float) -> None:
        """Show a value without making an edit."""
        low, high = self._span
        share = min(max((value - low) / (high - low), 0.0), 1.0)
        self.blockSignals(True)
        self.setValue(round(share * self.maximum()))
        self.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Move the handle to a press on the groove. Qt would only step toward it."""
        self._end_step()
        option = QStyleOptionSlider()
        self.initStyleOption(option)
        handle = self.style().subControlRect(
            QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, self
        )
        x = round(event.position().x())
        if event.button() == Qt.MouseButton.LeftButton and not handle.left() <= x <= handle.right():
            along, length = x - handle.width() // 2, self.width() - handle.width()
            self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), along, length))
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():  # false after Escape, even while the button is held
            super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isSliderDown():
            self._session.abandon(self)
            self.setSliderDown(False)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignore the wheel unless focused, so that scrolling a panel does not move its sliders."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_step()
        super().focusOutEvent(event)

    def _edit(self, position: int) -> None:
        if self._session.scene is not self._after:
            if (
                self._after
                and self.isSliderDown()
                and not self._after.same_work(self._session.scene)
            ):
                # Something else has replaced the scene, such as a file that finished opening.
                self.setSliderDown(False)
                self._session.redraw()
                return
            self._before = self._session.scene
        (low, high), steps = self._span, self.maximum()
        value = (low * (steps - position) + high * position) / steps
        self._session.edit(self._step_label, lambda _: self._change(self._before, value), self)
        self._after = self._session.scene

    def _end_step(self) -> None:
        if self._session.scene is self._after:
            self._session.history.end_gesture()
        self._after = None


class LabelledSlider(QWidget):
    """A caption, a `SceneSlider` and its value in one row. Call `present` from a `refresh`.

    `name` is the slider's accessible name, and its caption unless another is given.
    """

    def __init__(
        self,
        session: Session,
        name: str,
        tip: str,
        step_label: str,
        change: Change,
        *,
        span: tuple[float, float] = (0.0, 1.0),
        steps: int = 100,
        text: Callable[[float], str] = "{:.2f}".format,
        caption: str | None = None,
        prefix: str = "",
    ) -> None:
        super().__init__()
        self._text = text

        def typed(entry: str) -> None:
            value = typed_number(entry.strip().lstrip(prefix))
            if value is None or not span[0] <= value <= span[1]:
                session.refuse(f"{name} must be a number from {span[0]:g} to {span[1]:g}.")
            else:
                session.edit(step_label, lambda scene: change(scene, value))

        self.caption = plain_label(name if caption is None else caption)
        self.slider = described(SceneSlider(session, step_label, change, span, steps), name, tip)
        self.readout = TextField(
            f"Typed {name.lower()}", "Type a number, such as 0.2 or 1/3", typed
        )
        self.readout.setFrame(False)
        self.readout.setStyleSheet("QLineEdit { background: transparent; }")
        self.readout.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        # A width that followed the number would move the slider under the pointer.
        widths = (self.fontMetrics().horizontalAdvance(text(v)) for v in (*span, sum(span) / 2))
        self.readout.setFixedWidth(max(widths) + 8)
        self.setLayout(row(self.caption, (self.slider, 1), self.readout, spacing=4))
        if caption == "":
            self.caption.hide()

    def present(self, value: float, text: str | None = None) -> None:
        self.slider.present(value)
        self.readout.present(self._text(value) if text is None else text)

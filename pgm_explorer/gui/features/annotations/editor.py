"""A note's text and settings, in a bar over the panes."""

from collections.abc import Hashable
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QStackedWidget

from pgm_explorer.figures.panes.layers.annotations import note_anchor, pane_plot
from pgm_explorer.gui.controls.live import TYPESET_TIP
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import ComboBox, check_box, described, tool_button
from pgm_explorer.gui.widgets.layouts import row
from pgm_explorer.scene.annotations import MOST_LETTERS, STEP_NAMES
from pgm_explorer.scene.data.axes import as_pair
from pgm_explorer.scene.edits.annotations import change_annotation, remove_annotation


class NoteEditor(QFrame):
    """It closes on Enter or Escape, and when anything else changes the notes."""

    def __init__(self, session: Session, stack: QStackedWidget) -> None:
        super().__init__(stack)
        self._session, self._stack = session, stack
        self._index, self._notes, self._place = 0, session.scene.annotations, 0
        self._gesture: Hashable = None
        self._plot = ""  # the one that the note returns to when it leaves the others
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        self.text = described(QLineEdit(maxLength=MOST_LETTERS), "Note text", "Enter closes this")
        self.text.setPlaceholderText("Type the note")
        self.text.textEdited.connect(lambda text: self._change(text=text))
        self._typeset = check_box("$…$", TYPESET_TIP, lambda on: self._change(typeset=on))
        self._arrow = check_box(
            "Arrow", "From the text to what it is about", lambda on: self._change(arrow=on)
        )
        tip = "The step of the build-up at which the note appears"
        self._step = ComboBox(
            "Note appears", tip, lambda index: self._change(step=STEP_NAMES[index])
        )
        self._step.addItems([f"with the {name}" for name in STEP_NAMES])
        self._step.setMinimumContentsLength(15)
        tip = "Print the note on every pane, not only on the one where it was made"
        self._all_panes = check_box("All panes", tip, self._set_all_panes)
        tip = "The note follows its point or mean. Untick this to leave it where you clicked"
        self._follows = check_box("Follows", tip, lambda _: self._release())
        done = tool_button("Done", "Close the note", "Or press Enter", self.finish)
        switches = self._typeset, self._arrow, self._all_panes, self._follows
        self.setLayout(row((self.text, 1), *switches, self._step, done, margins=(6, 4, 6, 4)))
        session.changed.connect(self._follow)
        self.hide()

    def edit(self, index: int, gesture: Hashable) -> None:
        """Typing joins the undo step of `gesture`."""
        session = self._session
        self._index, self._gesture = index, gesture
        self._notes, self._place = session.scene.annotations, session.lecture.place
        note = self._notes[index]
        self.text.setText(note.text)
        self._typeset.setChecked(note.typeset)
        self._arrow.setChecked(note.arrow)
        self._arrow.setEnabled(any(note.offset))
        self._step.setCurrentIndex(STEP_NAMES.index(note.step))
        self._all_panes.setChecked(not note.plot)
        self._plot = note.plot or pane_plot(session.scene, session.scene.view.selected)
        self._follows.setChecked(True)
        self._follows.setVisible(note.point is not None or note.mean is not None)
        for widget in (self._all_panes, self._step):
            widget.setVisible(not note.chart)
        width, height = (
            min(self._stack.width() - 16, 5 * self.sizeHint().width() // 4),
            self.sizeHint().height(),
        )
        self.setGeometry(
            (self._stack.width() - width) // 2, self._stack.height() - height - 4, width, height
        )
        self.show()
        self.raise_()
        self.text.setFocus()

    def finish(self) -> None:
        """Close the editor, and delete the note if it has neither text nor arrow."""
        if self.isHidden():
            return
        self.hide()
        if picture := self._stack.currentWidget():
            picture.setFocus()
        note = self._notes[self._index]
        if self._current and not (note.text.strip() or note.arrow):
            self._session.edit(
                "Delete note", lambda s: remove_annotation(s, self._index), self._gesture
            )

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
            Qt.Key.Key_Escape,
        ):
            event.accept()  # before any shortcut takes it
            if event.type() == QEvent.Type.KeyPress:
                self.finish()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Keep the press from reaching the panes underneath."""

    @property
    def _current(self) -> bool:
        return (
            self._session.scene.annotations is self._notes
            and self._session.lecture.place == self._place
        )

    def _change(self, **changes: Any) -> None:
        if self._current:
            self._session.edit(
                "Edit note", lambda s: change_annotation(s, self._index, **changes), self._gesture
            )
            self._notes = self._session.scene.annotations

    def _set_all_panes(self, on: bool) -> None:
        self._change(plot="" if on else self._plot)

    def _release(self) -> None:
        note = self._notes[self._index]
        anchor = note_anchor(self._session.analysis, note)
        at = note.at if any(note.at) or anchor is None else as_pair(anchor)
        self._change(point=None, mean=None, at=at)
        self._follows.hide()

    def _follow(self) -> None:
        on_chart = self._current and self._notes[self._index :] and self._notes[self._index].chart
        if not (on_chart or (self._current and self._session.tool == "note")):
            self.finish()

"""The strip under the panes: messages, the pointer's position, and the progress of slow work."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenu, QProgressBar, QSizePolicy, QWidget

from pgm_explorer.base.formatting import MINUS, number
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.panes.captions import sample_statement
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.figures.views import VIEWS
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import (
    described,
    literal_tip,
    plain_label,
    push_button,
    tool_button,
)
from pgm_explorer.gui.widgets.layouts import row
from pgm_explorer.gui.widgets.tasks import Task, Tasks
from pgm_explorer.gui.window.tools import Pointer, Tool
from pgm_explorer.tables.options import ENCODING_ADVICE, ENCODINGS

_WORDS_HINT = "Type a message to classify it. Hover over a word to see its counts."
_CATEGORY_HINT = "The Equations tab shows the count tables, and Probe classifies one row with them."
_GIVEN_HINT = (
    "Drag the handles to move and shape each Gaussian, or type its numbers under True Gaussians."
)
_QUICK_SECONDS = 0.25  # work that ends sooner shows no bar
_NAMES_ROOM = 13.5  # ems, which the readout's class names share


class StatusStrip(Live):
    """The status strip. It is always two lines high, so that a note never moves the panes."""

    def __init__(self, session: Session, tools: dict[str, Tool]) -> None:
        super().__init__(session)
        self._tools = tools
        self._last_message, self._refusal = "", False
        self.message = plain_label(wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.readout = plain_label(muted=True)
        self.readout.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        # Without a fixed size, each new text makes Qt lay out the whole window again.
        height = 2 * self.fontMetrics().lineSpacing() + 4
        self.readout.setFixedSize(self.fontMetrics().averageCharWidth() * 44, height)
        self.progress = _TaskBar(session.tasks)
        tip = "Read the file again in another encoding, if its letters look wrong"
        self.encoding = tool_button("Encoding ▾", "Choose the encoding", tip, self._show_encodings)
        self.encoding.hide()
        self._encodings = QMenu(self)
        self._offered: Callable[[], object] = lambda: None
        self._offer = push_button("", "", lambda: self._offered(), "Offer")
        self._offer.hide()
        parts = (self.message, 1), self._offer, self.encoding, self.progress, self.readout
        self.setLayout(row(*parts, spacing=6, margins=(10, 2, 10, 2)))
        self.setFixedHeight(height + 4)
        session.said.connect(self._show_message)
        self._pointer: Pointer | None = None
        self._axes = session.scene.plane.names  # the axes that the pointer's position refers to
        session.hovered.connect(self._track_pointer)
        session.changed.connect(self._show_pointer)

    def watched(self) -> tuple[str, str]:
        """Return the message and its colour: the latest message, or else a note, or the hint."""
        session, theme = self.session, self.session.canvas.theme
        if self._last_message:
            return self._last_message, theme.refusal if self._refusal else theme.ink
        if session.hint:
            return session.hint, theme.muted
        if session.scene.view.workspace != "points":
            started = any(info.documents for info in session.scene.classes)
            return _WORDS_HINT if started else "", theme.muted
        sample = sample_statement(session.analysis)
        if notes := session.analysis.notes:
            # How categories become numbers is a fact about the fit, and nothing to put right.
            warns = {*notes} - {*session.analysis.training.coding.notes}
            return " ".join([*notes, sample]).strip(), theme.note if warns else theme.muted
        if session.scene.plane.has_categories:
            return f"{_CATEGORY_HINT} {sample}".strip(), theme.muted
        if (kind := session.scene.shown_as) != "flat":
            return f"{VIEWS[kind][1]}. {sample}".strip(), theme.muted
        if session.analysis.given and session.tool == "point":
            return _GIVEN_HINT, theme.muted
        name = elided(session.scene.classes[session.active_class].name, 1, 20)
        return f"{self._tools[session.tool].hint.format(name)} {sample}".strip(), theme.muted

    def refresh(self) -> None:
        text, colour = self.watched()
        self.message.setText(text)
        self.message.setToolTip(literal_tip(text))
        self.message.setStyleSheet(f"QLabel {{ color: {colour}; }}")
        overflows = self.message.heightForWidth(self.message.width()) > self.height()
        self.message.setAlignment(
            Qt.AlignmentFlag.AlignTop if overflows else Qt.AlignmentFlag.AlignVCenter
        )

    def offer(self, text: str, tip: str, run: Callable[[], object]) -> None:
        """Show a button beside the message that has just been said, for as long as that stays."""
        self._offered = run
        described(self._offer, text, tip).setText(text)
        self._offer.show()

    def offer_encodings(self, chosen: str | None, read_again: Callable[[str], object]) -> None:
        """Show a menu of encodings beside the notes on a file whose encoding may be wrong.

        It stays after one has been `chosen`, because finding the right one may take several tries.
        """
        if not chosen and ENCODING_ADVICE not in self._last_message:
            return
        self._encodings.clear()
        for encoding, label in ENCODINGS.items():
            action = self._encodings.addAction(label)
            action.setCheckable(encoding == chosen)
            action.setChecked(encoding == chosen)
            action.triggered.connect(lambda _=False, encoding=encoding: read_again(encoding))
        self.encoding.show()

    def _show_encodings(self) -> None:
        self._encodings.popup(self.encoding.mapToGlobal(self.encoding.rect().bottomLeft()))

    def _track_pointer(self, pointer: Pointer | None) -> None:
        self._pointer, self._axes = pointer, self.session.scene.plane.names
        if not self.session.redraw_due:
            self._show_pointer()

    def _show_pointer(self) -> None:
        pointer, scene = self._pointer, self.session.scene
        if pointer is None or scene.plane.names != self._axes or scene.view.workspace != "points":
            self.readout.clear()
            return
        position, coordinates = pointer.position.copy(), []
        for j, levels in enumerate(scene.plane.levels[: len(scene.plane.feature_names)]):
            if levels:  # a whole band stands for one level
                position[j] = level = min(max(round(position[j]), 0), len(levels) - 1)
                coordinates.append(elided(levels[level], 1, 9))
            else:
                coordinates.append(_coordinate(position[j], pointer.viewport.pixel[j]))
        lines = [f"({', '.join(coordinates)})"]
        if fit := self.session.analysis.fit(pointer.model):
            posterior = fit.posterior(position[None])[0]
            names = self.session.scene.class_names
            present = self.session.analysis.present
            best = sorted(sorted(present, key=lambda k: -posterior[k])[:3])
            names_fit = sum(text_width(names[k], 1) for k in best) <= _NAMES_ROOM
            room = _NAMES_ROOM if names_fit else _NAMES_ROOM / len(best)
            lines.append(
                "   ".join(f"{elided(names[k], 1, room)}: {posterior[k]:.0%}" for k in best)
            )
        self.readout.setText("\n".join(lines))

    def _show_message(self, message: str, refusal: bool) -> None:
        self._offer.hide()
        if not refusal:  # if one encoding fails, the user may want to try another
            self.encoding.hide()
        if (message, refusal) != (self._last_message, self._refusal):
            self._last_message, self._refusal = message, refusal
            self._follow()


def _coordinate(value: float, pixel: float) -> str:
    """Format a coordinate with as many digits as one pixel resolves."""
    decimals = -math.floor(math.log10(pixel))
    if -4 <= decimals <= 6:
        return f"{value:.{max(decimals, 0)}f}".replace("-", MINUS)
    return number(value, 4)


class _TaskBar(QWidget):
    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks = tasks
        self._shown: Task | None = None
        self._label, self._bar = plain_label(), QProgressBar(textVisible=False)
        self._bar.setMaximumWidth(140)
        self._bar.setAccessibleName("Progress")
        self.cancel = tool_button("Cancel", "Cancel", "Stop this work", self._cancel)
        self.setLayout(row(self._label, self._bar, self.cancel))
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._update)
        tasks.changed.connect(self._update)
        self.hide()

    def _update(self) -> None:
        running = self._tasks.running.values()
        if not running:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
        slow = (task for task in running if time.monotonic() - task.started > _QUICK_SECONDS)
        self._shown = next(slow, None)
        self.setVisible(self._shown is not None)
        if self._shown:
            self._label.setText(f"{self._shown.label}…")
            self._bar.setValue(round(100 * self._shown.share))

    def _cancel(self) -> None:
        if self._shown:
            self._tasks.cancel(self._shown.label)

"""The bar that offers work left by a crash."""

from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.figures.theme import mix
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.files.autosave import Autosave
from pgm_explorer.gui.features.files.slots import Slot
from pgm_explorer.gui.state.session import Session, prepared
from pgm_explorer.gui.widgets.basic import plain_label, push_button
from pgm_explorer.gui.window.document import Document
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import read_lecture

_RECOVERING = "Recovering"


class RecoveryBar(Live):
    """Offers one slot at a time, and holds its lock so that no other window offers it too."""

    def __init__(self, session: Session, document: Document, autosave: Autosave) -> None:
        super().__init__(session)
        self._document, self._autosave = document, autosave
        self.slot: Slot | None = None
        self._postponed: list[Slot] = []  # still locked, so that they are not offered again
        self.message = plain_label(wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setObjectName("recovery")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 4, 10, 4)
        layout.addWidget(self.message, 1)
        for text, tip, act in (
            ("Recover", "Open the unsaved work", self.recover),
            ("Later", "Keep it in the File menu, and ask again at the next start", self._postpone),
            ("Discard", "Delete the unsaved work for good", self._discard),
        ):
            layout.addWidget(push_button(text, tip, act))

    @property
    def has_work(self) -> bool:
        return bool(self.slot or self._postponed)

    def offer(self, slot: Slot | None) -> None:
        self.session.tasks.cancel(_RECOVERING)
        self.slot = slot
        if slot:
            time, name = slot.time, elided(slot.info.name, 1, 30)
            when = f"{time:%H:%M}" if time.date() == date.today() else f"{time:%Y-%m-%d %H:%M}"
            self.message.setText(
                f"PGM Explorer stopped with unsaved work in “{name}”. It was autosaved at {when}."
            )
        self.setVisible(slot is not None)

    def recover(self) -> None:
        if self.slot is None and self._postponed:
            self.offer(self._postponed.pop(0))
        if (slot := self.slot) is None:
            return

        def read(progress: Progress) -> Lecture:
            try:
                return prepared(read_lecture(slot.scene_path, progress))
            except InputError as error:
                raise InputError(f"The work cannot be recovered. {error}") from error

        def show(lecture: Lecture) -> None:
            info = slot.info
            if self._document.recover(lecture, info.source, info.inputs):
                self._autosave.take_over(slot)
                self.offer(Slot.abandoned())
                self.session.say("The work is recovered. Save it to keep it.")

        self.session.tasks.start(_RECOVERING, read, show)

    def release(self) -> None:
        for slot in filter(None, (self.slot, *self._postponed)):
            slot.release()

    def watched(self) -> object:
        return self.session.canvas.theme

    def refresh(self) -> None:
        theme = self.session.canvas.theme
        self.setStyleSheet(
            f"#recovery {{ background: {mix(theme.background, theme.accent, 0.16)} }}"
        )

    def _discard(self) -> None:
        if self.slot:
            self.slot.delete()
        self.offer(Slot.abandoned())

    def _postpone(self) -> None:
        self._postponed += filter(None, [self.slot])
        self.offer(Slot.abandoned())

"""Undo leaves the reader where it is, so a document that it brings back has to be picked."""

from PySide6.QtCore import QObject

from pgm_explorer.gui.window.session import Session
from pgm_explorer.scene.classes import ClassInfo


class UndoPicker(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._known = session, session.scene.classes
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        scene = self._session.scene
        before, self._known = self._known, scene.classes
        if (place := _arrival(before, scene.classes)) and place != scene.view.tabs.document:
            self._session.turn(document=place)


def _arrival(before: tuple[ClassInfo, ...], after: tuple[ClassInfo, ...]) -> tuple[int, int] | None:
    """The class and place of the one document that was put in or reworded, if there is one."""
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

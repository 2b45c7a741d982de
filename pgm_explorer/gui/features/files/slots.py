"""The storage of autosaves on the disk.

Each window has a slot: a folder, and beside it a lock that the window holds while it lives. A slot
whose lock can be taken was therefore left by a crash, and taking the lock claims it.
"""

import json
import secrets
import shutil
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from PySide6.QtCore import QLockFile, QSysInfo

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.gui.settings import state_folder
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import SUFFIX, write_scene
from pgm_explorer.scene.state import Scene

# A process on another computer cannot be checked, so its slot counts as abandoned at this age.
_REMOTE_TIMEOUT = timedelta(minutes=10)


@dataclass(frozen=True)
class SlotInfo:
    """What the window knew about the work, and the scene file does not hold."""

    name: str = "Untitled"
    source: Path | None = None  # the file that it came from or was last saved in
    inputs: frozenset[Path] = frozenset()  # the tables that must not be replaced


class Slot:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.scene_path = folder / f"scene{SUFFIX}"
        self._info_path = folder / "about.json"
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # a lock goes stale when its process ends, not with age

    @classmethod
    def new(cls) -> "Slot":
        """Return an empty slot. Nothing is created on the disk until it is written."""
        return cls(_root() / secrets.token_hex(8))

    @classmethod
    def abandoned(cls) -> "Slot | None":
        """Claim the latest slot that a crash left work in."""
        try:
            slots = [cls(folder) for folder in _root().iterdir() if folder.is_dir()]
        except OSError:
            return None
        for slot in sorted(slots, key=lambda slot: slot.time, reverse=True):
            if slot._claim():
                if slot.scene_path.is_file():
                    return slot
                slot.delete()
        return None

    @property
    def time(self) -> datetime:
        try:
            return datetime.fromtimestamp(self.scene_path.stat().st_mtime)
        except OSError:
            return datetime.min

    @property
    def info(self) -> SlotInfo:
        try:
            fields = json.loads(self._info_path.read_bytes())
            source = Path(fields["source"]) if fields["source"] else None
            inputs = frozenset(map(Path, fields.get("inputs", ())))
            return SlotInfo(str(fields["name"]), source, inputs)
        except (OSError, ValueError, TypeError, KeyError):
            return SlotInfo()

    def write(self, content: Scene | Lecture, info: SlotInfo, progress: Progress) -> None:
        try:
            self._folder.parent.mkdir(parents=True, exist_ok=True)
            if not (self._lock.isLocked() or self._lock.tryLock(0)):
                raise InputError(f"Cannot write in {self._folder.parent}.")
            self._folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot write in {self._folder.parent}: {error.strerror}.") from error
        write_scene(content, self.scene_path, progress)
        if info != self.info:
            inputs = sorted(map(str, info.inputs))
            fields = {"name": info.name, "source": str(info.source or ""), "inputs": inputs}
            with atomic_write(self._info_path) as stream:
                stream.write(json.dumps(fields).encode())

    def release(self) -> None:
        """Leave the work for another window to offer."""
        self._lock.unlock()

    def delete(self) -> None:
        if self._lock.isLocked():
            shutil.rmtree(self._folder, ignore_errors=True)
            self.release()

    def _claim(self) -> bool:
        """Try to take the lock.

        Qt frees the lock of a dead process on this computer. A damaged lock, or an old one from
        another computer, is freed here.
        """
        if self._lock.tryLock(0):
            return True
        try:
            host = Path(self._lock.fileName()).read_bytes().split(b"\n")[2:3]
        except OSError:
            return False
        # A lock is written before its folder, so only a power cut leaves one without a host.
        foreign = host != [QSysInfo.machineHostName().encode()]
        if not host or (foreign and datetime.now() - self.time > _REMOTE_TIMEOUT):
            return self._lock.removeStaleLockFile() and self._lock.tryLock(0)
        return False


def _root() -> Path:
    return state_folder() / "autosave"

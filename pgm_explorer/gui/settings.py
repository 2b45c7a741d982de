"""What the program remembers from one run to the next, outside any scene."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

# Tests and benchmarks set this variable to keep out of the user's folders, which cannot otherwise
# be redirected on Windows and macOS.
_TEST_HOME = "PGM_EXPLORER_TEST_HOME"


def settings() -> QSettings:
    place = QStandardPaths.StandardLocation.GenericConfigLocation
    folder = os.environ.get(_TEST_HOME) or QStandardPaths.writableLocation(place)
    return QSettings(f"{folder}/pgm-explorer/settings.ini", QSettings.Format.IniFormat)


def state_folder() -> Path:
    """Return the folder for autosaves and other state. It may not exist yet."""
    if home := os.environ.get(_TEST_HOME):
        return Path(home, "state")
    from platformdirs import user_state_path  # the first frame does not need it

    return user_state_path("pgm-explorer", appauthor=False)

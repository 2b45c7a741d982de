"""What the program remembers from one run to the next, outside any scene."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def settings() -> QSettings:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
    return QSettings(f"{folder}/pgm-explorer/settings.ini", QSettings.Format.IniFormat)


def state_folder() -> Path:
    """It may not exist yet."""
    from platformdirs import user_state_path  # the first frame does not need it

    return user_state_path("pgm-explorer", appauthor=False)

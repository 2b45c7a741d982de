"""What the program remembers from one run to the next, outside any scene."""

from PySide6.QtCore import QSettings, QStandardPaths


def settings() -> QSettings:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
    return QSettings(f"{folder}/pgm-explorer/settings.ini", QSettings.Format.IniFormat)

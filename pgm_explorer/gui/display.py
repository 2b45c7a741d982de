"""Check that a window can open, since Qt would abort the process and blame the wrong library."""

import ctypes
import os
import sys

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.qt_libraries import ALWAYS, FOR_X11, install_command, missing_packages

_ADVICE = "To make a slide without one, run: pgm-explorer export FILE -o slide.png"


def require_display() -> None:
    qt = sys.modules.get("PySide6.QtCore")
    if sys.platform != "linux" or (qt and qt.QCoreApplication.instance()):
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    uses_x11 = platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY"))
    if uses_x11 and not os.environ.get("DISPLAY"):
        raise InputError(f"There is no display to open the window on. {_ADVICE}")
    if missing := missing_packages(ALWAYS | (FOR_X11 if uses_x11 else {})):
        command = install_command(missing)
        raise InputError(f"Qt lacks system libraries. On Debian or Ubuntu, run: {command}")
    if uses_x11 and not _x_server_answers():
        raise InputError(f"The display {os.environ['DISPLAY']} does not answer. {_ADVICE}")


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # The connection stays open: a server that loses its only client resets, and would refuse Qt.
    return not xcb.xcb_connection_has_error(connection)

"""Load Qt for a process that runs nothing but the window."""

import builtins


def load_qt() -> None:
    """Import PySide, and remove its import hook.

    The hook reads the source of every later module to support `from __feature__ import`, which
    this program does not use. It costs about 7% of the start-up time. A user's own program may need
    the hook, so `show` leaves it in place.
    """
    plain_import = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain_import

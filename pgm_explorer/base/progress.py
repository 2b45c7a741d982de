"""Progress reports and cancellation for slow work."""

from collections.abc import Callable

# Called with the share done, from 0 to 1. It raises `Cancelled` to stop the work.
Progress = Callable[[float], None]


class Cancelled(Exception):
    """The user cancelled the work, or its result went stale."""


def unwatched(share: float) -> None:
    """Ignore a progress report. This is the default callback."""


def part(progress: Progress, start: float, stop: float) -> Progress:
    """Return a callback for one stage, which covers `start` to `stop` of the whole work."""
    return lambda share: progress(start + share * (stop - start))

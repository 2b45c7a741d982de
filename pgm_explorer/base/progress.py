"""How slow work reports its progress and learns that it is no longer wanted."""

from collections.abc import Callable

# Called with the share done, from 0 to 1. It raises `Cancelled` to stop the work.
Progress = Callable[[float], None]


class Cancelled(Exception):
    """The user cancelled the work, or its result went stale."""


def unwatched(share: float) -> None:
    """The progress of work that nobody watches."""


def part(progress: Progress, start: float, stop: float) -> Progress:
    """The progress of one stage, which runs from `start` to `stop` of the whole."""
    return lambda share: progress(start + share * (stop - start))
